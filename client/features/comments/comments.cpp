#include "features/comments/comments.hpp"

#include <utility>

#include "features/comments/comment_draft.hpp"
#include "features/comments/words.hpp"
#include "sync/shown_text.hpp"

namespace stemma::app {
namespace {

/// A form in which nothing was written goes when the person turns to something else.
void drop_empty_drafts(const CommentContext& ctx) {
    for (const std::string& key : draft_keys(ctx.drafts, ctx.artifact.id)) {
        const auto draft = read_draft(ctx.drafts, key);
        if (draft && !draft->has_words() && key != ctx.state.active) ctx.drafts.erase(key);
    }
}

void follow_shown_comment(const CommentContext& ctx) {
    const CommentId& wanted = ctx.nav.shown_comment;
    if (wanted.empty() || ctx.state.threads.find(wanted) == nullptr) return;
    ctx.actions.push_back(ShowComment{});
    ctx.state.activate(wanted, CommentsState::Focus::thread);
    ctx.state.reveals = true;
    ctx.state.list.reset();
    if (ctx.is_on_idea()) ctx.state.list.emplace();
}

}  // namespace

void CommentsState::activate(std::string key, Focus wanted) {
    active = std::move(key);
    focus = wanted;
    mention = {};
    problem.clear();
}

void follow_comments(const CommentContext& ctx, bool follows_typing) {
    CommentsState& state = ctx.state;
    const bool is_first = state.threads.generation() == 0;
    drop_empty_drafts(ctx);
    const VersionId& shown = ctx.editor.version_id;
    state.threads.refresh(ctx, ctx.artifact, follows_typing && !shown.empty() ? shown : ctx.artifact.graph.head().id,
                          ctx.editor.text);
    // What was being written before a reload is there again.
    if (is_first && state.active.empty() && ctx.sync.may_comment()) {
        const std::vector<std::string> keys = draft_keys(ctx.drafts, ctx.artifact.id);
        state.reveals = !keys.empty();
        if (state.reveals) state.activate(keys.front());
    }
    follow_shown_comment(ctx);
}

void begin_comment(const CommentContext& ctx, Passage passage) {
    const Content& text = ctx.editor.text;
    const Excerpt chosen = excerpt_at(ctx.editor, passage);
    const CommentDraft draft{{ctx.editor.version_id, {chosen.start, chosen.start + chosen.text.size()}},
                             chosen.text.empty() ? text.title : chosen.text};
    const std::string key = draft_key(ctx.artifact.id, draft.anchor);
    if (!ctx.drafts.contains(key)) write_draft(ctx.drafts, key, draft);
    ctx.state.activate(key, CommentsState::Focus::field);
    ctx.state.reveals = true;
    ctx.actions.push_back(EndEditSession{});  // So that the text on screen is a version.
}

std::string count_comments(std::size_t count) {
    const auto& words = ui::words<CommentWords>();
    if (count == 0) return std::string(words.comments);
    return ui::format(count == 1 ? words.one_comment : words.several_comments, {count});
}

void comments_button(const CommentContext& ctx) {
    const Threads& threads = ctx.state.threads;
    if (threads.entries().empty()) return;
    const std::size_t count = threads.open_count();
    if (!ui::button(ctx.ui, count_comments(count),
                    {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"message-square"}, .key = "comments"}))
        return;
    ctx.state.activate({});
    ctx.state.list.emplace().shows_resolved = count == 0;
}

void send_comments(const CommentContext& ctx, std::vector<CommentId> ids) {
    const auto& words = ui::words<CommentWords>();
    ctx.submit(SendComments{
        .artifact_id = ctx.artifact.id, .comment_ids = std::move(ids), .requirements = std::string(words.request)});
    ctx.ui.announce(std::string(words.with_model));
}

void send_comments_button(const CommentContext& ctx) {
    const auto& words = ui::words<CommentWords>();
    const std::vector<CommentId>& ids = ctx.state.threads.sendable();
    if (ids.empty() || ctx.sync.is_closed()) return;
    constexpr float width_for_words = 480;
    const std::string name = ui::format(ids.size() == 1 ? words.send_one : words.send_several, {ids.size()});
    const bool is_short = ctx.ui.page().width < width_for_words;
    if (ui::button(ctx.ui, is_short ? ui::format(words.send_short, {ids.size()}) : name,
                   {.icon = ui::Icon{"sparkles"},
                    .disabled = has_refused_edit(ctx.sync, ctx.artifact),
                    .key = "send",
                    .name = is_short ? std::string_view(name) : ""}))
        send_comments(ctx, ids);
}

bool clicked_within(const ui::Ui& ui, ui::NodeId id) {
    const ui::Tree& tree = ui.tree();
    for (auto at = tree.find(ui.events().clicked); at != tree.end() && at->first != 0;
         at = tree.find(at->second.parent)) {
        if (at->first == id) return true;
    }
    return false;
}

}  // namespace stemma::app
