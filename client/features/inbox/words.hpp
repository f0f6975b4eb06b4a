#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct InboxWords : ui::CommonWords {
    Phrase title{"What needs me", "待我处理"};
    Phrase with_count{"What needs me, {0} unread", "待我处理，{0} 条未读"};
    Phrase loading{"Loading…", "加载中…"};
    Phrase offline{"The list will be here once you are connected.", "连接恢复后即可看到列表。"};
    Phrase empty{"Nothing needs you. Requests for a review, comments, mentions and replies will be listed here.",
                 "暂时没有需要你处理的事。审阅请求、评论、提及和回复会列在这里。"};
    Phrase mark_all_read{"Mark all as read", "全部标为已读"};
    Phrase unread{"Unread: {0}", "未读：{0}"};
    /// By NoticeKind.
    std::array<Phrase, 5> kinds{{
        {"{0} asks you to review {1}", "{0} 请你审阅《{1}》"},
        {"{0} mentioned you in {1}", "{0} 在《{1}》中提到了你"},
        {"{0} replied in {1}", "{0} 在《{1}》中回复了你"},
        {"{0} requests changes to {1}", "{0} 要求修改《{1}》"},
        {"{0} commented in {1}", "{0} 在《{1}》中发表了评论"},
    }};
};

}  // namespace stemma::app
