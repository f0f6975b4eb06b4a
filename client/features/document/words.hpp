#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct DocumentWords : ui::CommonWords {
    Phrase document{"Document", "文档"};
    Phrase none_title{"No document yet", "还没有文档"};
    Phrase none_sentence{"Once the design is agreed, it is written down and shown here.",
                         "方案商定后，会写成文档显示在这里。"};
    Phrase none_sentence_for_ideas{"Expand an idea into an outline, or ask for one in the conversation.",
                                   "把一个想法扩写成大纲，或在对话中请模型写一份。"};
    Phrase contents{"Contents", "目录"};
    Phrase documents{"Documents", "文档列表"};
    Phrase review{"Have it reviewed", "送去评审"};
    Phrase source = as_is("Markdown");
    Phrase choose_section{"Choose a section", "选择小节"};
    Phrase whole_document{"The whole document", "整篇文档"};
    Phrase from_idea{"From {0}", "来自{0}"};
    Phrase propose_cards{"Propose cards from this text", "从这篇正文提取卡片"};
    Phrase copy_source{"Copy as Markdown", "复制为 Markdown"};
    Phrase no_such_place{"The text has no “{0}”. It may be something to add.", "正文中没有“{0}”，可能需要补写。"};
    Phrase finding{"{0}: {1}", "{0}：{1}"};
    Phrase showing_place{"Showing “{0}”", "已定位到“{0}”"};
};

}  // namespace stemma::app
