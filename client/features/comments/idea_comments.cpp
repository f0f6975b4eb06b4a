#include "features/comments/idea_comments.hpp"

#include <algorithm>

#include "features/comments/comment_draft.hpp"
#include "features/comments/words.hpp"
#include "text/plain.hpp"

namespace stemma::app {

void comment_on_idea(const CommentContext& ctx) {
    const Content& text = ctx.editor.text;
    const Excerpt& selected = ctx.editor.selection;
    if (is_blank(text.title) && is_blank(text.body)) return;
    const Passage whole{0, is_blank(text.title) ? text.body.size() : 0};
    begin_comment(ctx, selected.text.empty() ? whole : Passage{selected.start, selected.start + selected.text.size()});
    if (!ctx.state.list) ctx.state.list.emplace();
}

void idea_comment_button(const CommentContext& ctx, bool quiet) {
    const auto& words = ui::words<CommentWords>();
    const auto& comments = ctx.artifact.comments;
    const std::size_t open = static_cast<std::size_t>(std::ranges::count(comments, false, &Comment::is_resolved)) +
                             draft_keys(ctx.drafts, ctx.artifact.id).size();
    if (!ctx.editor.selection.text.empty() || (comments.empty() && open == 0)) {
        const ui::ButtonOptions look{.kind = ui::ButtonKind::ghost,
                                     .icon = ui::Icon{"message-square-plus"},
                                     .icon_only = true,
                                     .quiet = quiet,
                                     .key = "comments"};
        if (ctx.sync.may_comment() && ui::button(ctx.ui, words.comment, look)) comment_on_idea(ctx);
        return;
    }
    const std::string name = count_comments(open);
    const ui::ButtonOptions look{.kind = ui::ButtonKind::ghost,
                                 .icon = ui::Icon{"message-square"},
                                 .icon_only = open == 0,
                                 .quiet = quiet && open == 0,
                                 .key = "comments",
                                 .name = name};
    if (ui::button(ctx.ui, open == 0 ? name : std::to_string(open), look))
        ctx.state.list.emplace().shows_resolved = open == 0;
}

void idea_comment_keys(const CommentContext& ctx) {
    if (!ctx.sync.may_comment()) return;
    for (const std::string_view key : comment_keys) {
        if (ctx.ui.shortcut(key)) comment_on_idea(ctx);
    }
}

void idea_comment_dialog(const PaneContext& ctx, const Artifact& idea, EditorState& editor, CommentsState& state) {
    const Editor in_step(ctx, idea, editor);  // Its card may not have been drawn.
    const CommentContext comments{ctx, idea, editor, state};
    follow_comments(comments);
    comment_list(comments);
    if (!state.list) follow_comments(comments);  // An empty form goes with the dialog.
}

}  // namespace stemma::app
