#pragma once

#include <array>

#include "sync/store_keys.hpp"
#include "ui/words.hpp"

namespace stemma::app {

struct ImportWords : ui::CommonWords {
    Phrase title{"Import", "导入"};
    Phrase importing{"Importing…", "正在导入…"};
    Phrase help{"Bring work into {0}. Importing the same file twice makes no duplicates.",
                "把已有的内容导入 {0}。同一个文件导入两次也不会重复。"};
    struct Source {
        Phrase name;
        Phrase detail;
    };
    Source chats{
        {"ChatGPT or Claude.ai", "ChatGPT 或 Claude.ai"},
        {"The zip as you downloaded it, or its conversations.json", "下载得到的 zip，或其中的 conversations.json"}};
    Source session{{"A Stemma session", "Stemma 会话"},
                   {"Its JSON export, with every version", "导出的 JSON，包含所有版本"}};
    Source markdown{as_is("Markdown"), {"Becomes a document in a new session", "会成为新会话中的一篇文档"}};
    Source word{{"A manuscript in Word", "Word 书稿"},
                {"Becomes the chapters of a new story", "会成为一个新故事的各章"}};
    Source graph{as_is("script-writer"),
                 {"Its tables as JSON become ideas with their history", "JSON 格式的数据表会成为带历史的想法"}};
    Phrase choose{"Choose files", "选择文件"};
    Phrase choose_more{"Import more", "继续导入"};
    Phrase stop{"Stop importing", "停止导入"};

    Phrase file_of{"{0} ({1} of {2})", "{0}（第 {1} 个，共 {2} 个）"};
    Phrase sending{"Sending: {0}%", "正在上传：{0}%"};
    Phrase reading{"Reading: {0}%. Sessions so far: {1}", "正在读取：{0}%，已找到 {1} 个会话"};

    Phrase summary{"Imported {0}.", "已导入 {0}。"};
    Phrase summary_with{"Imported {0} with {1}.", "已导入 {0}，包含 {1}。"};
    Phrase nothing_new{"Nothing new was imported.", "没有可导入的新内容。"};
    Phrase already_here{" Already here: {0}.", "已存在：{0}。"};
    Phrase left_out{" Could not be read: {0}.", "无法读取：{0}。"};
    Phrase separator{", ", "、"};
    /// One, and any other number.
    using Counted = std::array<Phrase, 2>;
    Counted sessions{{{"1 session", "1 个会话"}, {"{0} sessions", "{0} 个会话"}}};
    Counted messages{{{"1 message", "1 条消息"}, {"{0} messages", "{0} 条消息"}}};
    Counted ideas{{{"1 idea", "1 个想法"}, {"{0} ideas", "{0} 个想法"}}};
    Counted documents{{{"1 document", "1 篇文档"}, {"{0} documents", "{0} 篇文档"}}};

    /// By Arrival.
    std::array<Phrase, 6> outcomes{{{"Imported", "已导入"},
                                    {"Extended", "已补全"},
                                    {"Copy", "副本"},
                                    {"Already here", "已存在"},
                                    {"Skipped", "已跳过"},
                                    {"Unreadable", "无法读取"}}};
    Phrase copied{"The session here has gone another way, so both are kept.",
                  "这里的会话已有不同的进展，所以两份都保留。"};
    Phrase open{"Open {0}", "打开“{0}”"};
    Phrase show_more{"Show more ({0} left)", "显示更多（还有 {0} 个）"};
};

}  // namespace stemma::app
