#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct ComposerWords : ui::CommonWords {
    Phrase message{"Message", "消息"};
    Phrase placeholder{"Write a reply, or type @ for a file…", "输入消息，或用 @ 引用文件…"};
    Phrase completed_placeholder{"This session is finished. Reopen it to go on.", "这个会话已完成，重新打开后可继续。"};
    Phrase send{"Send", "发送"};
    Phrase write_document{"Write the document", "写成文档"};

    Phrase attach{"Attach files or pictures", "添加文件或图片"};
    Phrase remove{"Remove {0}", "移除 {0}"};
    Phrase too_large{"{0} is larger than the {1} that a message can hold. Attach a part of it.",
                     "{0} 超过了一条消息所能容纳的 {1}。请只添加其中一部分。"};
    Phrase paste_too_large{"Nothing was pasted, since no text here can be larger than {0}. Paste a part of it.",
                           "未粘贴任何内容，因为这里的文本不能超过 {0}。请只粘贴其中一部分。"};
    Phrase not_text{"{0} is not UTF-8 text, nor a PNG, JPEG, GIF or WebP picture. Save it as one of those.",
                    "{0} 不是 UTF-8 文本，也不是 PNG、JPEG、GIF 或 WebP 图片。请另存为其中一种格式。"};
    Phrase files{"Files", "文件"};

    Phrase whole_project{"Whole project", "整个项目"};
    Phrase focus{"Focus: {0}", "侧重：{0}"};
    Phrase focus_title{"Focus on a folder", "侧重某个文件夹"};
    Phrase focus_help{"The model starts its searches there, and can still read the rest.",
                      "模型会先从这里查找，仍可读取项目的其余部分。"};
    Phrase find_folder{"Find a folder", "查找文件夹"};
    Phrase folders{"Folders", "文件夹"};
    Phrase no_folder{"No folder fits.", "没有匹配的文件夹。"};
    Phrase model{"Model: {0}", "模型：{0}"};
    Phrase no_model{"No model", "未选择模型"};
    Phrase session_tokens{"{0} tokens", "{0} token"};

    Phrase viewing{"You can read this project. To write in it, ask one of its owners.",
                   "你可以阅读此项目。如需撰写，请联系项目所有者。"};
    Phrase commenting{"You can read, comment and sign off here. To write, ask one of the project's owners.",
                      "你可以在此阅读、评论和签核。如需撰写，请联系项目所有者。"};
    Phrase draft_kept{"You were writing this, and cannot send it here now.",
                      "这是你正在写的内容，现在无法在这里发送。"};
    Phrase copy_draft{"Copy what you were writing", "复制你正在写的内容"};
};

}  // namespace stemma::app
