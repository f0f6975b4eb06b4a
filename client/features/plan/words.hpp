#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct PlanWords {
    Phrase an_agent{"The agent", "智能体"};
    Phrase waits_for_you{"{0} is waiting for your answer.", "{0} 正在等你答复。"};
    Phrase will_ask{"{0} will ask for your answer.", "{0} 稍后会来取你的答复。"};
    Phrase waits_for_other{"{0} is waiting for {1} to answer. Your comments go with that answer.",
                           "{0} 正在等 {1} 答复。你的评论会随答复一起送出。"};
    Phrase edits_go_back{"{0} cannot take edits with an approval, so Approve will send yours as a request for changes.",
                         "{0} 无法在获得批准的同时接收修改，所以“批准”会把你的修改作为修改要求送回。"};
    Phrase comments_need_request{"{0} is waiting for your answer. It gets the comments only if you request changes.",
                                 "{0} 正在等你答复。只有要求修改时，它才会收到评论。"};
    Phrase comments_left_out{"Approved. {0} goes on without the comments. You can copy them and give them by hand.",
                             "已批准，{0} 将继续，但没有收到评论。你可以复制评论，手动交给它。"};
    Phrase taken_back{"The approval was taken back before {0} had it.", "批准在送达 {0} 之前已被撤回。"};
    Phrase has_gone{"{0} has stopped waiting. You can copy the feedback and give it by hand.",
                    "{0} 已不再等待。你可以复制反馈，手动交给它。"};
    Phrase has_left{"{0} has stopped waiting.", "{0} 已不再等待。"};
    Phrase missed_answer{"{0} stopped waiting before it got the answer. You can copy the feedback and give it by hand.",
                         "{0} 在收到答复前已不再等待。你可以复制反馈，手动交给它。"};
    Phrase sending{"The answer is ready for {0}.", "答复已就绪，等待 {0} 取走。"};
    Phrase revising{"{0} has the feedback. Its next round will appear here.", "{0} 已收到反馈，下一轮会出现在这里。"};
    Phrase goes_on{"Approved. {0} goes on with this plan.", "已批准，{0} 将按这份计划继续。"};
    Phrase edited_since{"Approved. {0} does not have the edits that were made since.",
                        "已批准。此后的修改不会送给 {0}。"};
    Phrase no_relay{"There is no connection to the server, so {0} cannot be reached. You can copy the feedback.",
                    "未连接到服务器，暂时联系不上 {0}。你可以复制反馈。"};
    Phrase copy_feedback{"Copy the feedback", "复制反馈"};
    Phrase keep_as_feature{"Keep as a feature", "保留为功能"};
    Phrase request_means{"It goes to {0} with the open comments, your edits and the ticked findings.",
                         "它会连同未解决的评论、你的修改和勾选的评审意见一起发给 {0}。"};
};

}  // namespace stemma::app
