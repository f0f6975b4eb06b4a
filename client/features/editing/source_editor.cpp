#include "features/editing/source_editor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "compare/anchor.hpp"
#include "compare/merge.hpp"
#include "features/editing/words.hpp"
#include "features/pictures/pictures.hpp"
#include "sync/shown_text.hpp"
#include "text/plain.hpp"
#include "ui/bidi_text.hpp"
#include "ui/virtual_list.hpp"

namespace stemma::app {
namespace {

using Library = ui::SourceView::Library;

/// Work on the whole text waits this long after a keystroke.
constexpr double pause_ms = 700;
/// A shorter text is stored with its first keystroke, which nobody feels.
constexpr std::size_t long_text_bytes = 64U << 10U;
/// More than a window shows.
constexpr std::size_t stand_in_bytes = 16U << 10U;

SourceMarks lock_marks(const Locks& locks, const VersionText& head) {
    SourceMarks marks;
    for (const TextLock& lock : locks) {
        for (const Passage place : locked_passages(lock, head)) {
            marks.push_back({fmt::format("lock {}", marks.size()), place, ui::SourceMark::Look::lock,
                             std::string(ui::words<EditingWords>().locks)});
        }
    }
    return marks;
}

SourceMarks carry_marks(SourceMarks marks, std::string_view before, std::string_view after) {
    if (marks.empty() || before == after) return marks;
    const Alignment alignment(before, after);
    SourceMarks kept;
    for (ui::SourceMark& mark : marks) {
        const Carried carried = carry(alignment, mark.place);
        mark.place = carried.place;
        if (!carried.is_detached()) kept.push_back(std::move(mark));
    }
    return kept;
}

}  // namespace

void SourceEditor::prepare(ui::Ui& ui) {
    if (ui.mirrors() && ui.input().source.library == Library::absent)
        ui.source_requests().load = ui::SourceRequests::Load::when_idle;
}

const ui::SourceView* SourceEditor::view() const {
    const ui::SourceView& view = ui_.input().source;
    const bool is_in_step = state_.id != 0 && view.id == state_.id && !view.composing && !requests_.text &&
                            !state_.stale_body && !state_.is_ahead && view.selection.end <= editor_.text.body.size();
    return is_in_step ? &view : nullptr;
}

void SourceEditor::show(const SourceOptions& options) {
    if (ui_.measuring()) return;
    const ui::Rect column = ui::VirtualList::column_in(options.box);
    ui_.paint().fill(ui::Rect(options.box).cut_top(1), ui::color::divider);
    if (ui_.input().source.library != Library::ready) {
        // After a failure it is tried once more.
        if (std::exchange(state_.is_loading, true)) {
            state_.has_failed = ui_.input().source.library == Library::failed && requests_.is_empty();
            if (state_.has_failed) ui_.request_frame();
        } else {
            requests_.load = ui::SourceRequests::Load::now;
        }
        ui_.column_at(column.inset(0, ui::space::lg), {}, [&] { ui::spinner(ui_, ui::words<SourceWords>().loading); });
        return;
    }
    const ui::NodeId id = ui_.node("source", {.box = options.box});
    if (ui_.covered()) paint_stand_in(column);
    if (ui_.input().source.composing) return;

    send_text(id, options.name);
    const ui::SourceSettings settings{column.x - options.box.x, options.active_mark, options.picture_bytes};
    if (state_.settings != settings) requests_.settings = state_.settings = settings;
    send_marks(options);
    take_pictures();
    if (const ui::SourceView* now = view()) follow_caret(*now);
    take_in_others_edits();
    store_ahead();
}

void SourceEditor::reveal_in_head(Passage place) {
    const Version& head = artifact_.graph.head();
    if (head.id == editor_.version_id) return reveal(place);
    const Content before = ctx_.sync.open->content_of(artifact_, head);
    if (const Carried carried = carry(Alignment(before.body, editor_.text.body), place); !carried.is_detached())
        reveal(carried.place);
}

void SourceEditor::take_pictures() {
    std::string links;
    std::string problem;
    for (const ui::SourcePicture& file : events().pictures) {
        auto picture = take_picture(file.name, file.bytes, file.base64);
        if (!picture) {
            problem = picture.error().message;
            continue;
        }
        ui::append_item(links, "\n\n", picture_link(*picture));
        ctx_.submit(AddPicture{{}, std::move(*picture)});
    }
    if (!links.empty()) replace(ui_.input().source.selection, std::move(links));
    if (!problem.empty()) ctx_.actions.push_back(ShowNotice{std::move(problem)});
}

void SourceEditor::send_text(ui::NodeId id, std::string_view name) {
    auto stale_body = std::exchange(state_.stale_body, std::nullopt);
    if (id != state_.id) {
        state_ = {.id = id, .caret = state_.caret};
        ui::SourceOpening opening{id, std::string(name), state_.caret};
        for (const auto& [phrase, words] : ui::words<SourceWords>().of_library)
            opening.phrases.emplace_back(phrase, std::string(words));
        requests_.open = std::move(opening);
    } else if (!stale_body || stale_body == editor_.text.body) {
        return;
    } else if (!requests_.old_text) {
        requests_.old_text = std::move(stale_body);
    }
    requests_.text = editor_.text.body;
    requests_.marks.reset();
    state_.marks_stamp.clear();
    state_.selected.first.clear();
}

void SourceEditor::send_marks(const SourceOptions& options) {
    const OpenSession& open = *ctx_.sync.open;
    std::string stamp = fmt::format("{} {}", open.revision, options.marks_stamp);
    if (stamp == state_.marks_stamp || !has_paused()) return;
    state_.marks_stamp = std::move(stamp);
    SourceMarks marks;
    if (!artifact_.locks.empty() || options.add_marks) {
        const Version& version = artifact_.graph.head();
        const VersionText head{version.id,
                               version.id == editor_.version_id ? editor_.text : open.content_of(artifact_, version)};
        marks = lock_marks(artifact_.locks, head);
        if (options.add_marks) options.add_marks(head, marks);
        marks = carry_marks(std::move(marks), head.content.body, editor_.text.body);
    }
    if (options.add_shown_marks) options.add_shown_marks(marks);
    if (!marks.empty() || !state_.marks.empty()) requests_.marks = state_.marks = std::move(marks);
}

void SourceEditor::follow_caret(const ui::SourceView& view) {
    state_.caret = view.selection.begin;
    if (std::exchange(state_.caret_mark, view.caret_mark) != view.caret_mark) {
        const auto mark = std::ranges::find(state_.marks, view.caret_mark, &ui::SourceMark::key);
        if (mark != state_.marks.end()) ui_.announce(mark->title);
    }
    if (!ui_.focused(state_.id)) {
        state_.selected.first.clear();
    } else if (const std::pair selected(editor_.version_id, view.selection); selected != state_.selected) {
        state_.selected = selected;
        const bool had_selection = !editor_.selection.text.empty();
        editor_.selection = excerpt_at(editor_, view.selection);
        if (had_selection == editor_.selection.text.empty()) ui_.request_frame();  // The toolbar is drawn already.
    }
}

// Ending the edit session sends it, and the merge takes its place on screen. One that would conflict goes on, so that
// the person's words are not taken from under their hands.
void SourceEditor::take_in_others_edits() {
    const EditSession* typing = edit_session_in(ctx_.sync, artifact_);
    const VersionGraph& graph = artifact_.graph;
    if (typing == nullptr || typing->base == graph.head().id || graph.find(typing->base) == nullptr) return;
    const std::pair sides(typing->version_id, graph.head().id);
    if (sides == state_.tried_merge || !has_paused()) return;
    state_.tried_merge = sides;
    ui_.request_frame();  // The notices, which tell of a conflict, are drawn already.
    const auto body_of = [&](const Version& version) { return ctx_.sync.open->content_of(artifact_, version).body; };
    if (merge_text(body_of(graph.common_ancestor(graph.head().id, typing->base)), body_of(graph.head()),
                   typing->text.body))
        ctx_.actions.push_back(EndEditSession{});
}

// The draft's journal starts with the whole text, which the first keystroke should not have to wait for.
void SourceEditor::store_ahead() {
    const bool is_due = editor_.text.body.size() >= long_text_bytes && ui_.focused(state_.id) && ui_.mirrors() &&
                        edit_session_in(ctx_.sync, artifact_) == nullptr && !state_.is_ahead;
    if (!is_due) return state_.store_due_ms.reset();
    const double due_ms = state_.store_due_ms.value_or(ui_.input().time_ms + pause_ms);
    state_.store_due_ms = due_ms;
    if (ui_.input().time_ms < due_ms) return ui_.request_frame(due_ms - ui_.input().time_ms);
    ctx_.actions.push_back(TypeSplice{artifact_.id, VersionText{editor_.version_id, editor_.text}});
}

bool SourceEditor::has_paused() {
    const double left = state_.typed_ms ? *state_.typed_ms + pause_ms - ui_.input().time_ms : 0;
    if (left > 0) ui_.request_frame(left);
    return left <= 0;
}

// The browser draws the editor, which would show through a dialog. So under one, the canvas stands in.
void SourceEditor::paint_stand_in(ui::Rect column) {
    constexpr ui::TextStyle style = ui::type::body;
    const ui::SourceView* now = view();
    if (now == nullptr || now->top_offset > editor_.text.body.size()) return;
    const std::string_view text =
        whole_characters(std::string_view(editor_.text.body).substr(now->top_offset), stand_in_bytes);
    const auto count = static_cast<std::size_t>(std::max(1.F, (column.bottom() - now->top_y) / style.line_height + 1));
    const ui::BidiText bidi(ui_.fonts(), style, text);
    ui::Rect line_box{column.x, now->top_y, column.width, style.line_height};
    for (const std::string_view line : ui_.fonts().wrap(style, text, column.width, count)) {
        if (line_box.y >= column.y && line_box.bottom() <= column.bottom())
            bidi.paint(ui_.paint(), line_box, ui::color::text, line);
        line_box.y += style.line_height;
    }
}

}  // namespace stemma::app
