#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct ExportWords {
    Phrase title{"Export", "导出"};
    Phrase read_only{"Read-only", "只读"};
    Phrase what{"What to export", "导出内容"};
    /// These two by ExportPart.
    std::array<Phrase, 4> buttons{{{"Export", "导出"},
                                   {"Export the ideas", "导出想法"},
                                   {"Export the document", "导出文档"},
                                   {"Export the manuscript", "导出书稿"}}};
    std::array<Phrase, 4> parts{
        {{"Whole session", "整个会话"}, {"Ideas", "想法"}, {"Document", "文档"}, {"Manuscript", "书稿"}}};

    Phrase word = as_is("Word");
    Phrase word_means{"A .docx file with any comments, to edit or to send on.",
                      ".docx 文件（含评论），便于继续编辑或发给别人。"};
    Phrase word_book_means{"One .docx file, with each chapter on a new page.", "一个 .docx 文件，每章另起一页。"};
    Phrase markdown = as_is("Markdown");
    Phrase markdown_means{"Plain text, for a project folder or a notes app.", "纯文本，适合放进项目文件夹或笔记应用。"};
    Phrase print{"Print", "打印"};
    Phrase print_means{"On paper, or as a PDF.", "打印到纸上，或存为 PDF。"};
    Phrase page{"Web page", "网页"};
    Phrase page_means{"One read-only file that opens without Stemma. You choose what it holds.",
                      "单个只读文件，不装 Stemma 也能打开。包含哪些内容由你选择。"};
    Phrase page_title{"Export a web page", "导出网页"};
    Phrase page_holds{
        "The page will hold the conversation's words, the visible ideas and the documents, with all their versions.",
        "网页将包含对话的文字、未隐藏的想法和文档，以及它们的所有版本。"};
    Phrase page_extras{"Also include", "同时包含"};
    /// By PageExtra.
    std::array<Phrase, 7> extras{{{"Attached files", "附件"},
                                  {"The model's reasoning", "模型的思考过程"},
                                  {"Tool calls, with the files they read", "工具调用及其读取的文件"},
                                  {"Hidden ideas", "已隐藏的想法"},
                                  {"Decisions and review findings", "决定和评审意见"},
                                  {"Comments and sign-offs", "评论和签核"},
                                  {"Code that review findings quote", "评审意见引用的代码"}}};
    Phrase save_page{"Save the page", "保存网页"};
    Phrase json = as_is("Stemma JSON");
    Phrase json_means{"Everything, files that were read included. To keep, or to import elsewhere.",
                      "全部内容，包括读取过的文件。可用于备份或导入到别处。"};
    Phrase preparing{"Preparing the export…", "正在准备导出…"};
    Phrase needs_relay{
        "This browser has not stored the app, so a web page can be exported only when you are back online.",
        "这个浏览器没有存下应用，要恢复连接后才能导出网页。"};
};

}  // namespace stemma::app
