#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct CommentWords : ui::CommonWords {
    Phrase comment{"Comment", "评论"};
    Phrase comments{"Comments", "评论"};
    Phrase one_comment{"1 comment", "1 条评论"};
    Phrase several_comments{"{0} comments", "{0} 条评论"};
    Phrase comment_by{"Comment by {0}: {1}", "{0} 的评论：{1}"};
    Phrase suggestion_by{"Suggestion by {0}: {1}", "{0} 的修改建议：{1}"};
    Phrase unsent{"Unsent comment", "未发送的评论"};
    Phrase next{"Next comment", "下一条评论"};
    Phrase previous{"Previous comment", "上一条评论"};
    Phrase position{"{0} of {1}", "第 {0} 条，共 {1} 条"};
    Phrase sheet{"The open comment", "当前评论"};
    Phrase select_first{"Select some text to comment on it.", "请先选中要评论的文字。"};

    Phrase suggest{"Suggest", "建议修改"};
    Phrase suggest_replacement{"Suggest a replacement", "建议替换的文字"};
    Phrase replacement{"Replace with", "替换为"};
    Phrase deletes{"Nothing, to delete it", "留空表示删除"};
    Phrase write{"Write a comment", "写评论"};
    Phrase write_or_mention{"Comment, or mention with @", "写评论，用 @ 提及成员"};
    Phrase why{"Why? (optional)", "理由（可不填）"};
    Phrase members{"Members", "成员"};
    Phrase added{"Comment added", "已添加评论"};
    Phrase reply{"Reply", "回复"};
    Phrase reply_hint{"Reply…", "回复…"};

    Phrase agent_at{"Outside agent · {0}", "外部智能体 · {0}"};
    Phrase waiting{"Waiting to be sent", "等待发送"};
    Phrase read_all{"Show all", "显示全部"};
    Phrase one_more{"1 more reply", "还有 1 条回复"};
    Phrase several_more{"{0} more replies", "还有 {0} 条回复"};
    Phrase apply{"Apply", "采纳"};
    Phrase outdated{"The text has changed, so this cannot be applied.", "原文已改动，无法采纳这条建议。"};
    Phrase detached{"Its text is no longer there.", "所评论的文字已不存在。"};
    Phrase resolve{"Resolve thread", "标为已解决"};
    Phrase reopen{"Reopen thread", "重新打开评论"};
    Phrase resolved_by{"Resolved by {0}", "已由 {0} 解决"};
    Phrase applied_in{"Applied in version {0}", "已在版本 {0} 中采纳"};
    Phrase was_resolved{"Resolved", "已解决"};
    Phrase more{"More for this thread", "此评论的更多操作"};
    Phrase copy_text{"Copy the text", "复制文字"};
    Phrase copy_link{"Copy link", "复制链接"};
    Phrase send_this{"Send to the model", "发给模型"};
    Phrase show_in_text{"Show in the text", "在正文中查看"};

    Phrase send_one{"Send 1 comment", "发送 1 条评论"};
    Phrase send_several{"Send {0} comments", "发送 {0} 条评论"};
    Phrase send_short{"Send {0}", "发送 {0} 条"};
    Phrase request{"Address the comments.", "请处理这些评论。"};
    Phrase with_model{"Sent to the model", "已发给模型"};
    Phrase answered_in{"The model's change, in version {0}", "模型在版本 {0} 中的改动"};

    Phrase answered_by_agent{"The agent's change, in version {0}", "智能体在版本 {0} 中的改动"};
    Phrase which{"Which comments", "评论范围"};
    Phrase open_ones{"Open ({0})", "未解决（{0}）"};
    Phrase resolved_ones{"Resolved ({0})", "已解决（{0}）"};
    Phrase none_open{"No comment is open.", "没有未解决的评论。"};
};

}  // namespace stemma::app
