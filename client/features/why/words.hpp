#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct WhyWords {
    Phrase why{"Why is this here?", "为什么这样写？"};
    Phrase select_first{"Select a sentence first.", "请先选中一句话。"};
    Phrase sentences{"Sentences", "句子"};
    Phrase reading{"Reading the session's history", "正在读取会话历史"};
    Phrase not_saved{"This text is not saved yet.", "这段文字尚未保存。"};
    Phrase not_recorded{"Not recorded", "没有记录"};

    /// By WhyRole.
    std::array<Phrase, 3> roles{{{"Who and when", "作者与时间"}, {"Put back", "恢复"}, {"Carried over", "沿用"}}};
    Phrase before{"Before that", "在此之前"};
    Phrase replaced{"It replaced", "替换了"};
    Phrase added{"Nothing. It was added.", "没有替换任何内容，是新加的。"};
    Phrase asked_by{"Asked for by", "起因"};
    Phrase in_turn{"Decided in that turn", "那一轮的决定"};
    Phrase standing{"Decisions that stood then", "当时已有的决定"};
    Phrase read{"The model had read", "模型读过"};
    Phrase earlier_turn{"In an earlier turn", "在更早的一轮"};
    Phrase more{"{0} more", "另外 {0} 项"};

    Phrase message{"Message", "消息"};
    Phrase request{"Request", "要求"};
    Phrase write_document{"Write the document", "写成文档"};
    Phrase comment{"Comment", "评论"};
    Phrase finding{"Finding on version {0}", "版本 {0} 的评审意见"};
    Phrase sign_off{"Request for changes", "修改请求"};
    Phrase question{"Question", "问题"};
    Phrase option_taken{"Option taken", "所选选项"};
    Phrase option_rejected{"Option not taken", "未选的选项"};
    Phrase superseded{"since superseded", "后被取代"};
    Phrase removed{"since removed", "后被删除"};

    Phrase code_name{"File or symbol", "文件或符号"};
    Phrase code_hint{"Lists the designs and decisions that name it. Private sessions are left out.",
                     "列出提到它的设计和决定，不包括私密会话。"};
    Phrase look_up{"Look up", "查找"};
    Phrase looking{"Looking", "正在查找"};
    Phrase designs{"Designs", "设计"};
    Phrase decisions{"Decisions", "决定"};
    Phrase nothing_names{"No design or decision names {0}.", "没有设计或决定提到 {0}。"};
    Phrase is_cut{"There are more. Name a narrower path or a symbol.", "还有更多结果，请输入更具体的路径或符号。"};
};

}  // namespace stemma::app
