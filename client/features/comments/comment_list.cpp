#include <algorithm>
#include <utility>

#include "features/comments/idea_comments.hpp"
#include "features/comments/words.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

constexpr float list_width = 560;
/// What the dialog needs around the list.
constexpr float list_surround = 260;

std::vector<const ThreadEntry*> listed_threads(const CommentsState& state, bool resolved) {
    std::vector<const ThreadEntry*> listed;
    for (const ThreadEntry& entry : state.threads.entries()) {
        if (entry.is_resolved == resolved) listed.push_back(&entry);
    }
    return listed;
}

/// As tall as its threads, up to the room that there is.
void thread_rows(const CommentContext& ctx, CommentList& list, const std::vector<const ThreadEntry*>& listed) {
    ui::Ui& ui = ctx.ui;
    const std::function<void(std::size_t)> row = [&](std::size_t index) {
        thread_card(ctx, *listed[index], ThreadSetting::list);
        ui::gap(ui, ui::space::sm);
    };
    const float room = std::max(ui.page().height - list_surround, ui.page().height / 2);
    const ui::Rect box = ui::place_list(ui, listed.size(), room, row);
    if (ui.measuring()) return;
    list.rows.show(ui, {.node = {.role = "group", .name = std::string(ui::words<CommentWords>().comments), .box = box}},
                   {.count = listed.size(), .key = [&](std::size_t index) { return listed[index]->key; }, .show = row});
}

/// An idea has no bar, and someone who cannot edit it cannot select in it.
void idea_buttons(const CommentContext& ctx) {
    ui::dialog_buttons(ctx.ui, [&] {
        send_comments_button(ctx);
        if (ui::button(ctx.ui, ui::words<CommentWords>().comment, {.icon = ui::Icon{"message-square-plus"}}))
            comment_on_idea(ctx);
    });
}

}  // namespace

void comment_list(const CommentContext& ctx) {
    CommentsState& state = ctx.state;
    if (!state.list) return;
    // A draft that was begun in this pass is not among the entries yet.
    if (state.threads.entries().empty() && !ctx.drafts.contains(state.active)) return state.list.reset();
    ui::Ui& ui = ctx.ui;
    CommentList& list = *state.list;
    const auto& words = ui::words<CommentWords>();
    const ThreadEntry* active = state.threads.find(state.active);
    if (active != nullptr && std::exchange(state.reveals, false)) {
        list.shows_resolved = active->is_resolved;
        list.rows.go_to(active->key);
    }
    const std::size_t open = state.threads.open_count();
    const std::size_t resolved = state.threads.entries().size() - open;
    const std::string open_label = ui::format(words.open_ones, {open});
    const std::string resolved_label = ui::format(words.resolved_ones, {resolved});
    list.shows_resolved &= resolved > 0;
    const std::vector<const ThreadEntry*> listed = listed_threads(state, list.shows_resolved);

    const bool is_on_idea = ctx.is_on_idea();
    const bool is_writing = active != nullptr && !active->comment;
    ui::DialogOptions options{.width = list_width};
    if (is_on_idea && ctx.sync.may_comment() && !is_writing) options.footer = [&] { idea_buttons(ctx); };
    const bool dismissed = ui::dialog(ui, words.comments, options, [&] {
        const auto picked =
            resolved == 0 ? std::nullopt
                          : ui::segments(ui, words.which, {open_label, resolved_label}, list.shows_resolved ? 1 : 0);
        if (picked) list.shows_resolved = *picked == 1;
        listed.empty() ? ui::text(ui, words.none_open, ui::muted_text) : thread_rows(ctx, list, listed);
    });
    if (dismissed) state.activate({});
    // A thread's "Show in the text" leaves it active, to be revealed.
    if (dismissed || (state.reveals && !is_on_idea)) state.list.reset();
}

}  // namespace stemma::app
