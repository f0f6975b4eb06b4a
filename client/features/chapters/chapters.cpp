#include "features/chapters/chapters.hpp"

#include "chapters/word_count.hpp"
#include "features/chapters/words.hpp"
#include "rules/availability.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

void update(ChaptersState& state, UpdateContext& /*ctx*/, const Action& action) {
    action.on([&](const ShowChapters& show) { state.shows_list = show.open; });
    if (action.is<ShowDocument, ShowComment, GoTo>()) state.shows_list = false;
    if (action.is<SessionChanged>()) state = {};
}

bool may_have_chapters(const SyncState& sync) {
    return sync.open && (!sync.ends_in_feature() || !sync.open->state.chapter_order.empty());
}

bool has_chapters(const SyncState& sync, ChaptersState& state) {
    return std::ranges::contains(sync.open->state.documents, DocType::chapter, &Document::type) ||
           (may_have_chapters(sync) && !plan_of(*sync.open, state).planned.empty());
}

const ChapterPlan& plan_of(const OpenSession& open, ChaptersState& state) {
    if (state.plan_revision != open.revision) state.plan = chapter_plan(open.state, open.reader());
    state.plan_revision = open.revision;
    return state.plan;
}

std::size_t word_count_of(const OpenSession& open, const Document& chapter, ChaptersState& state) {
    const Version& head = chapter.graph.head();
    const auto [known, is_new] = state.word_counts.try_emplace(head.fingerprint);
    if (is_new) known->second = count_words(open.content_of(chapter, head).body);
    return known->second;
}

std::string spell_words(std::size_t count) {
    const auto& words = ui::words<ChapterWords>();
    return ui::format(count == 1 ? words.one_word : words.total, {ui::format_count(count)});
}

bool may_write_chapter(const SyncState& sync) { return may_write_document(sync.open->state) && !sync.awaits_relay(); }

// It is written in the conversation, where it can be stopped and retried.
void write_chapter(const PaneContext& ctx, std::size_t planned) {
    ctx.submit(WriteChapter{.planned = planned});
    ctx.actions.push_back(ShowPane{Pane::conversation});
}

void write_next_button(const PaneContext& ctx, bool is_primary) {
    if (!ctx.sync.is_closed() && ui::button(ctx.ui, ui::words<ChapterWords>().write_next,
                                            {.kind = is_primary ? ui::ButtonKind::primary : ui::ButtonKind::secondary,
                                             .icon = ui::Icon{"file-pen-line"},
                                             .disabled = !may_write_chapter(ctx.sync)}))
        write_chapter(ctx, 0);
}

bool chapters_button(const PaneContext& ctx, ui::ButtonKind kind) {
    const bool is_pressed =
        may_have_chapters(ctx.sync) && !ctx.sync.is_closed() &&
        ui::button(ctx.ui, ui::words<ChapterWords>().chapters, {.kind = kind, .icon = ui::Icon{"book-open"}});
    if (is_pressed) ctx.actions.push_back(ShowChapters{});
    return is_pressed;
}

void chapter_line(const PaneContext& ctx, const Document& document, ChaptersState& state) {
    if (!may_have_chapters(ctx.sync)) return;
    const OpenSession& open = *ctx.sync.open;
    const auto& words = ui::words<ChapterWords>();
    const std::vector<const Document*> chapters = chapters_of(open.state);
    const std::size_t before = chapters_before(open.state, document.id);
    if (before == chapters.size()) {
        const ChapterPlan& plan = plan_of(open, state);
        if (plan.outline.artifact_id == document.id && plan.next() > 0) write_next_button(ctx, chapters.empty());
        if (document.type == DocType::chapter) ui::text(ctx.ui, words.taken_out, ui::muted_text);
        return;
    }
    const auto step = [&](Phrase name, ui::Icon icon, std::size_t index) {
        const bool is_there = index < chapters.size();
        if (ui::icon_button(ctx.ui, name, icon, !is_there)) ctx.actions.push_back(ShowDocument{chapters.at(index)->id});
    };
    ctx.ui.row({.wraps = true}, [&] {
        if (chapters.size() > 1) {
            step(words.previous, ui::Icon{"chevron-left"}, before == 0 ? chapters.size() : before - 1);
            step(words.next, ui::Icon{"chevron-right"}, before + 1);
        }
        const std::string count = spell_words(word_count_of(open, document, state));
        ui::text(ctx.ui, ui::format(words.place, {before + 1, chapters.size(), count}), ui::muted_line);
        if (before + 1 == chapters.size()) write_next_button(ctx, false);
    });
}

}  // namespace stemma::app
