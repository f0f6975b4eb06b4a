#pragma once

#include "features/comments/comment_draft.hpp"
#include "features/comments/comments.hpp"

// Writing a comment or a reply. Each form takes the next places in the column.
namespace stemma::app {

void draft_form(const CommentContext& ctx, const ThreadEntry& entry, bool takes_focus);
void reply_form(const CommentContext& ctx, const Comment& comment, bool takes_focus);

/// Sends every comment and reply that is written and not sent. False if one was refused, which then shows why.
[[nodiscard]] bool send_drafts(const CommentContext& ctx);

/// Asks first, if anything was written.
void cancel_draft(const CommentContext& ctx, const std::string& key);

}  // namespace stemma::app
