#pragma once

#include "features/comments/comments.hpp"

// A card has no margin. Its threads are read and written in the list.
namespace stemma::app {

/// For a row: how many are open, or else Comment, which is not drawn while `quiet`.
void idea_comment_button(const CommentContext& ctx, bool quiet);
/// Call it while the card has focus.
void idea_comment_keys(const CommentContext& ctx);
void idea_comment_dialog(const PaneContext& ctx, const Artifact& idea, EditorState& editor, CommentsState& state);
/// On what is selected, or else on the title, or on all the text if there is none.
void comment_on_idea(const CommentContext& ctx);

}  // namespace stemma::app
