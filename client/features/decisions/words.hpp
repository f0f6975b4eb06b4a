#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct DecisionWords : ui::CommonWords {
    Phrase decisions{"Decisions", "决定"};
    Phrase help{"The model keeps to these, and a document that drops or contradicts one is blocked.",
                "模型会遵守这些决定；文档如有遗漏或违背，就无法通过评审。"};
    Phrase none{"Nothing is decided yet. The model adds to this list as you talk, and so can you.",
                "还没有任何决定。模型会在对话中记录，你也可以自己添加。"};
    Phrase kind{"Kind", "类型"};
    /// By DecisionKind.
    std::array<Phrase, 3> kinds{{{"Chosen", "采用"}, {"Rejected", "否决"}, {"Assumed", "假设"}}};
    Phrase add{"Add a decision", "添加决定"};
    Phrase text{"What was decided?", "定下了什么？"};
    Phrase go_to_message{"Go to its message", "跳到对应消息"};
    Phrase remove{"Remove", "移除"};

    Phrase project_decisions{"Project decisions", "项目的决定"};
    Phrase scope{"Whose decisions", "决定的范围"};
    Phrase this_session{"This session", "本会话"};
    Phrase project{"Project", "整个项目"};
    Phrase project_help{"These stand for the whole project. The model and the reviewer get the relevant ones.",
                        "这些决定对整个项目都有效。模型和评审会收到其中相关的部分。"};
    Phrase none_in_project{"Nothing stands for the project yet. A session's decisions appear here when it is finished.",
                           "项目还没有任何决定。会话结束后，其中的决定会出现在这里。"};
    Phrase loading{"Loading…", "正在加载…"};
    Phrase offline{"You are offline. The project's decisions can be shown once you are connected again.",
                   "你已离线。重新连接后才能查看项目的决定。"};
    Phrase search{"Search decisions", "搜索决定"};
    Phrase no_match{"No decision matches “{0}”.", "没有与“{0}”匹配的决定。"};
    Phrase show_more{"Show more ({0} left)", "显示更多（还有 {0} 条）"};
    Phrase only_you{"Private", "私密"};
    Phrase this_feature{"This feature", "本功能"};
    Phrase back{"Back to the list", "返回列表"};
    Phrase write_adr{"Write as ADR", "写成 ADR"};
    Phrase supersede_more{"Supersede…", "取代…"};
    Phrase supersede{"Supersede", "取代"};
    Phrase why{"Why does it no longer hold?", "它为什么不再适用？"};
    Phrase successor{"Find what replaces it (optional)", "查找取代它的决定（可选）"};
    Phrase successors{"Decisions that could replace it", "可以取代它的决定"};
    Phrase supersede_help{"Everyone who can see this decision will see your name and your reason.",
                          "能看到这条决定的人都会看到你的名字和理由。"};
    Phrase superseded{"Superseded", "已被取代"};
    Phrase superseded_by{"{0} superseded it on {1}: {2}", "{0} 于 {1} 将其取代：{2}"};
    Phrase was_removed{"It was removed from its session.", "它已从所在的会话中移除。"};
    Phrase was_reworded{"It was reworded in its session.", "它已在所在的会话中被改写。"};
    Phrase was_trashed{"Its session was moved to the trash.", "它所在的会话已移入回收站。"};
    Phrase status_says{"Its file says: {0}", "文件中的状态：{0}"};
    Phrase replaced_by{"Replaced by: {0}", "改为：{0}"};
    Phrase feature_has_one{"The model starts with the decision that was made for this feature.",
                           "模型会带着为这个功能做出的 1 条决定开始。"};
    Phrase feature_has{"The model starts with the {0} decisions that were made for this feature.",
                       "模型会带着为这个功能做出的 {0} 条决定开始。"};
    Phrase show{"Show", "查看"};
};

}  // namespace stemma::app
