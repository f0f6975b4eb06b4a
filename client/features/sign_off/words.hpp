#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct SignOffWords : ui::CommonWords {
    Phrase bar{"Comments and sign-off", "评论和签核"};
    Phrase sign_offs{"Sign-offs", "签核"};
    Phrase approve{"Approve", "批准"};
    Phrase request_changes{"Request changes", "要求修改"};
    Phrase what_to_change{"What has to change?", "需要修改什么？"};
    Phrase request_means{"It cannot be handed off until you approve or withdraw.",
                         "在你批准或撤回之前，文档无法移交。"};
    Phrase withdraw{"Withdraw", "撤回"};
    Phrase withdraw_approval{"Withdraw your approval", "撤回你的批准"};
    Phrase withdraw_request{"Withdraw your request for changes", "撤回你的修改要求"};
    Phrase reviewers{"Ask for a review", "请人审阅"};

    Phrase comma{", ", "、"};
    Phrase requested_by{"Changes requested by {0}", "{0} 要求修改"};
    Phrase approved_by{"Approved by {0}", "{0} 已批准"};
    Phrase approved_earlier{"{0} approved an earlier text", "{0} 批准的是较早的正文"};
    Phrase asks_you{"{0} asks for your review", "{0} 请你审阅"};
    Phrase waiting_for{"Waiting for {0}", "等待 {0} 审阅"};
    Phrase approvals{"{0} of {1} required approvals", "需要 {1} 个批准，已有 {0} 个"};

    Phrase approved_version{"{0} approved version {1}", "{0} 批准了版本 {1}"};
    Phrase requested_on{"{0} requested changes to version {1}", "{0} 对版本 {1} 要求修改"};
    Phrase requested_elsewhere{"{0} requested changes to the same text in “{1}”", "{0} 对“{1}”中的相同正文要求修改"};
    Phrase is_outdated{"The text has changed since.", "此后正文有改动。"};
    Phrase does_not_count{"It does not count towards the required approvals.", "这不计入所需的批准数。"};
    Phrase overridden{"Overridden by {0}: {1}", "已由 {0} 驳回：{1}"};
    Phrase override_request{"Override…", "驳回…"};
    Phrase override_reason{"Why is it set aside?", "为什么驳回？"};
    Phrase override_means{"The reason is kept in the handoff's record.", "理由会保留在移交记录中。"};
    Phrase override_for_good{"Override the request", "驳回修改要求"};
    Phrase nobody{"Nobody has signed off yet.", "还没有人签核。"};

    Phrase blocked_by{"{0} has requested changes. They can approve or withdraw, or an owner can override the request.",
                      "{0} 要求修改。需要对方批准或撤回，或由项目所有者驳回。"};
    Phrase blocked_saying{
        "{0} has requested changes: “{1}” They can approve or withdraw, or an owner can override the request.",
        "{0} 要求修改：“{1}”需要对方批准或撤回，或由项目所有者驳回。"};
    Phrase needs_approvals{"This text has {0} of the {1} approvals that a handoff needs. Its author's does not count.",
                           "移交需要 {1} 个批准，这份正文已有 {0} 个。作者本人的批准不计入。"};
    Phrase one_open{"1 comment is still open.", "还有 1 条评论未解决。"};
    Phrase several_open{"{0} comments are still open.", "还有 {0} 条评论未解决。"};
    Phrase not_heard{"The review asked of {0} is still to come.", "{0} 还没有审阅。"};
};

}  // namespace stemma::app
