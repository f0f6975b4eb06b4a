#include "features/document/notes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "base/sort.hpp"
#include "features/comments/comment_draft.hpp"
#include "features/comments/comment_forms.hpp"
#include "features/comments/words.hpp"
#include "features/document/document.hpp"
#include "features/document/words.hpp"
#include "features/plan/plan.hpp"

namespace stemma::app {
namespace {

using Focus = CommentsState::Focus;

/// In a lower pane, or above an on-screen keyboard, the sheet takes the bar's place too.
constexpr float height_for_sheet_and_bar = 640;

markdown::MarkLook look_of_finding(Severity severity) {
    constexpr std::array tones{ui::Tone::danger, ui::Tone::warning, ui::Tone::neutral};
    return {.tone = tones.at(std::to_underlying(severity)), .underline = markdown::Underline::wavy};
}

}  // namespace

DocumentNotes::DocumentNotes(const ReviewContext& ctx, DocumentPaneState& pane, SourceEditor& source)
    : ctx_(ctx),
      pane_(pane),
      state_(pane.notes),
      comment_ctx_{ctx, ctx.document, pane.editor, pane.notes.comments},
      source_(source) {}

void DocumentNotes::refresh(ui::Rect box) {
    is_in_editor_ = pane_.shows_source;
    has_margin_ = Margin::fits(box) && !(is_in_editor_ && pane_.editor.source.has_failed);
    // Findings are placed in the head. The editor carries them to what is being typed, and the page cannot.
    shows_findings_ = has_margin_ && (is_in_editor_ || pane_.editor.version_id == ctx_.document.graph.head().id);
    follow_comments(comment_ctx_, !is_in_editor_);
    if (shows_findings_ && state_.findings.refresh(ctx_)) state_.marks_stamp.clear();
    if (!comments_.list && std::exchange(comments_.reveals, false)) reveal_active();
}

std::span<const FindingPlaces::Finding> DocumentNotes::findings() const {
    return shows_findings_ ? std::span(state_.findings.all()) : std::span<const FindingPlaces::Finding>();
}

void DocumentNotes::show(ui::Rect box, const std::function<void(ui::Rect)>& text) {
    refresh(box);
    const ThreadEntry* active = comments_.list ? nullptr : comments_.threads.find(comments_.active);
    const bool has_sheet = active != nullptr && !(has_margin_ && active->is_marked());
    FindingsElsewhere elsewhere{.show_next = [&] { step(true, true); }};
    for (const FindingPlaces::Finding& finding : findings()) elsewhere.indexes.push_back(finding.index);

    ui::Rect rest = box;
    const auto contents = [&] { text(rest); };
    const auto above_bar = [&] {
        has_sheet ? sheet(rest, *active, contents)
                  : review_panel(ctx_, rest, pane_.review, pane_.comparison, contents, elsewhere);
    };
    const BarOptions bar{.start =
                             [&] {
                                 comments_button(comment_ctx_);
                                 if (has_margin_ && comments_.threads.open_count() > 0) step_buttons();
                             },
                         .buttons =
                             [&] {
                                 if (!owes_answer(ctx_)) send_comments_button(comment_ctx_);
                             },
                         .answer = answer_in_bar(ctx_),
                         .send_drafts = [&] { return send_drafts(comment_ctx_); }};
    has_sheet && (ui_.input().touch || box.height < height_for_sheet_and_bar)
        ? above_bar()
        : sign_off_bar(ctx_, rest, state_.sign_off, bar, above_bar);
    pane_.review.hides_blockers |= has_sheet;
    is_in_editor_ ? follow_editor() : follow_page();
    follow_keys();
    comment_list(comment_ctx_);
    sign_off_dialog(ctx_, state_.sign_off);
    if (comments_.focus != Focus::text) return;
    comments_.focus = Focus::stays;
    if (!comments_.list) is_in_editor_ ? source_.focus() : ui_.focus(pane_.page.reader().node());
}

void DocumentNotes::add_to_page() {
    const Threads& threads = comments_.threads;
    std::string stamp = fmt::format("{} {}", threads.generation(), shows_findings_);
    if (stamp != state_.marks_stamp) {
        state_.marks_stamp = std::move(stamp);
        std::vector<markdown::Mark> marks;
        for (const FindingPlaces::Finding& finding : findings())
            marks.push_back({finding.passage, finding.key, look_of_finding(finding.severity), finding.name});
        for (const ThreadEntry& entry : threads.entries()) {
            if (!entry.is_marked()) continue;
            marks.push_back({entry.place.passage.value_or(Passage{}),
                             entry.key,
                             {.tone = ui::Tone::warning, .tinted = true},
                             name_of(*ctx_.sync.open, ctx_.document, entry)});
        }
        state_.marks.assign(std::move(marks));
    }
    state_.marks.active = comments_.active;
    PageLayer layer;
    if (has_notes()) {
        layer.marks = &state_.marks;
        layer.note = [this](const markdown::Mark& mark) { note(mark.key); };
    }
    if (ctx_.sync.may_comment()) {
        layer.actions.push_back({std::string(ui::words<CommentWords>().comment), ui::Icon{"message-square-plus"},
                                 [this](Passage passage) { begin_comment(comment_ctx_, passage); }});
    }
    pane_.page.add(std::move(layer));
}

void DocumentNotes::note(const std::string& key) {
    if (const ThreadEntry* entry = comments_.threads.find(key); entry != nullptr && entry->is_marked()) {
        const auto card = [&] { thread_card(comment_ctx_, *entry, ThreadSetting::margin); };
        is_note_clicked_ |= clicked_within(ui_, ui::region(ui_, "card", {}, card));
        return;
    }
    const FindingPlaces::Finding* finding = state_.findings.find(key);
    if (finding == nullptr) return;
    const bool is_active = comments_.active == key;
    const ui::CardOptions look{.fill = ui::color::panel,
                               .border = is_active ? ui::color::outline : ui::color::divider,
                               .padding = ui::space::md};
    const ui::NodeId id = ui::region(ui_, "finding", {.role = "group", .name = finding->name, .focusable = true}, [&] {
        ui::card(ui_, look, [&] { finding_note(ctx_, pane_.review, pane_.comparison, finding->index); });
    });
    if (!ui_.mirrors()) return;
    if (is_active && std::exchange(comments_.focus, Focus::stays) == Focus::thread) ui_.focus(id);
    if (!clicked_within(ui_, id)) return;
    is_note_clicked_ = true;
    if (!is_active) comments_.activate(key);
}

void DocumentNotes::show_source(SourceOptions options) {
    if (has_notes()) {
        options.add_marks = [this, others = std::move(options.add_marks)](const VersionText& head, SourceMarks& marks) {
            if (others) others(head, marks);
            for (const FindingPlaces::Finding& finding : findings())
                marks.push_back({finding.key, finding.passage, ui::SourceMark::Look::finding, finding.name});
            for (const ThreadEntry& entry : comments_.threads.entries()) {
                if (!entry.is_marked()) continue;
                marks.push_back({entry.key, entry.place.passage.value_or(Passage{}), ui::SourceMark::Look::comment,
                                 name_of(*ctx_.sync.open, ctx_.document, entry)});
            }
        };
    }
    options.marks_stamp += fmt::format(" {} {}", comments_.threads.generation(), shows_findings_);
    options.active_mark = comments_.active;
    const bool shows_margin = has_margin_ && has_notes();
    const ui::Rect margin = options.box.cut_right(shows_margin ? Margin::width : 0);
    source_.show(options);
    if (!shows_margin) return;
    ui_.paint().fill(ui::Rect(margin).cut_top(1), ui::color::divider);
    ui_.node("margin", {.box = margin, .clips = true}, [&] { source_margin(margin.inset(ui::space::sm, 0)); });
}

void DocumentNotes::source_margin(ui::Rect box) {
    const ui::SourceView& view = ui_.input().source;
    std::vector<Margin::Note> notes;
    const auto add = [&](const std::string& key, float top) {
        notes.push_back({key, top, key == comments_.active, [this, key] { note(key); }});
        if (notes.back().is_active) state_.active_top = top;
    };
    if (view.id == pane_.editor.source.id) {
        for (const ui::MarkInSight& mark : view.marks) add(mark.key, mark.box.y);
    }
    // The editor learns of a new mark later than the keys arrive, and what is being written must not lose focus.
    const bool is_wanted = comments_.focus == Focus::field || ui_.focused(ui_.id("note " + comments_.active));
    if (is_wanted && std::ranges::none_of(notes, &Margin::Note::is_active))
        add(comments_.active,
            std::clamp(state_.active_top, box.y + ui::space::sm, std::max(box.y, box.bottom()) + ui::space::sm));
    state_.source_margin.show(ui_, box, std::move(notes));
}

void DocumentNotes::sheet(ui::Rect& box, const ThreadEntry& entry, const ui::BodyRef& before) {
    const auto& words = ui::words<CommentWords>();
    const ui::Rect column = ui::VirtualList::column_in(box);
    const auto thread = [&] {
        ui::region(ui_, entry.key, {}, [&] { thread_card(comment_ctx_, entry, ThreadSetting::sheet); });
    };
    // A new comment has its own way out, and needs the room that an on-screen keyboard leaves.
    const float head_height = entry.comment ? ui_.control_height() + ui::space::xs : 0;
    const float wanted = ui_.measure(column.width, {}, thread) + 2 * ui::space::md + head_height;
    constexpr float least_room = 240;
    ui::Rect area = box.cut_bottom(std::min({wanted, std::max(box.height / 2, least_room), box.height}));
    before();

    ui_.paint().fill(area, ui::color::raised);
    ui_.paint().fill(ui::Rect(area).cut_top(1), ui::color::outline.faded(0.45F));
    const auto head = [&] {
        const std::vector<Stop> all = stops();
        const auto at = std::ranges::find(all, &entry.key, &Stop::key);
        if (at != all.end())
            ui::text(ui_, ui::format(words.position, {at - all.begin() + 1, all.size()}), ui::caption_text);
        ui_.stretch();
        if (all.size() > (at == all.end() ? 0U : 1U)) step_buttons();
        if (ui::icon_button(ui_, words.close, ui::Icon{"x"})) comments_.activate({}, Focus::text);
    };
    ui_.node("sheet", {.role = "region", .name = std::string(words.sheet), .box = area}, [&] {
        const ui::Rect strip = area.cut_top(head_height);
        if (head_height > 0) {
            ui_.column_at({column.x, strip.y + ui::space::xs, column.width, strip.height}, {},
                          [&] { ui_.row({.gap = 0}, head); });
        }
        ui::scroll_area(ui_, entry.key, area, {.padding = ui::space::md, .max_width = column.width}, thread);
    });
}

void DocumentNotes::follow_page() {
    if (const auto pressed = std::exchange(state_.marks.pressed, std::nullopt))
        return comments_.activate(*pressed, Focus::thread);
    // A click on the text lets go of the active note, unless that click has just chosen it.
    const markdown::Reader& reader = pane_.page.reader();
    if (comments_.active == active_at_start_ && !is_note_clicked_ && comments_.focus == Focus::stays &&
        clicked_within(ui_, reader.node()))
        comments_.activate({});
}

void DocumentNotes::follow_editor() {
    const auto is_note = [&](const std::string& key) {
        return comments_.threads.find(key) != nullptr || state_.findings.find(key) != nullptr;
    };
    if (const std::string& clicked = source_.events().clicked_mark; is_note(clicked))
        return comments_.activate(clicked);
    const ui::SourceView* view = source_.view();
    if (view == nullptr || std::exchange(state_.caret_mark, view->caret_mark) == view->caret_mark) return;
    if (!has_margin_ || comments_.focus != Focus::stays || !ui_.focused(view->id)) return;
    comments_.activate(is_note(view->caret_mark) ? view->caret_mark : "");
    ui_.request_frame();
}

void DocumentNotes::follow_keys() {
    if (ui_.shortcut(next_comment_key)) step(true);
    if (ui_.shortcut(previous_comment_key)) step(false);
    if (!ctx_.sync.may_comment()) return;
    for (const std::string_view key : comment_keys) {
        if (ui_.shortcut(key)) comment_on_selection();
    }
}

void DocumentNotes::comment_button() {
    if (!pane_.editor.selection.text.empty() &&
        ui::icon_button(ui_, ui::words<CommentWords>().comment, ui::Icon{"message-square-plus"}))
        comment_on_selection();
}

void DocumentNotes::comment_on_selection() {
    const Excerpt& typed = pane_.editor.selection;
    Passage passage{typed.start, typed.start + typed.text.size()};
    if (is_in_editor_) {
        state_.active_top = ui_.input().source.selection_box.value_or(ui::Rect{}).y;
    } else {
        passage = pane_.page.reader().selection().value_or(markdown::SourceSelection{}).passage;
        pane_.page.reader().select({});
    }
    if (passage.begin == passage.end) return ui_.announce(std::string(ui::words<CommentWords>().select_first));
    begin_comment(comment_ctx_, passage);
    comments_.reveals &= !(is_in_editor_ && has_margin_);  // No sheet will come to hide it.
    pane_.editor.selection = {};
}

std::vector<DocumentNotes::Stop> DocumentNotes::stops() const {
    std::vector<Stop> all;
    for (const ThreadEntry& entry : comments_.threads.entries()) {
        if (!entry.is_resolved) all.push_back({entry.place.passage.value_or(Passage{}).begin, &entry.key});
    }
    for (const FindingPlaces::Finding& finding : findings()) all.push_back({finding.passage.begin, &finding.key});
    sort_by(all, &Stop::offset);
    return all;
}

/// With none active, it goes on from what is being read.
void DocumentNotes::step(bool forwards, bool among_findings) {
    std::vector<Stop> all = stops();
    if (among_findings)
        std::erase_if(all, [&](const Stop& stop) { return state_.findings.find(*stop.key) == nullptr; });
    if (all.empty()) return;
    auto at = std::ranges::find_if(all, [&](const Stop& stop) { return *stop.key == comments_.active; });
    if (at == all.end()) {
        const std::size_t reading =
            is_in_editor_ ? pane_.editor.source.caret : pane_.page.reader().offset_in_sight().value_or(0);
        at = std::ranges::lower_bound(all, reading, {}, &Stop::offset);
    } else if (forwards) {
        ++at;
    }
    const auto index = static_cast<std::size_t>(at - all.begin()) + (forwards ? 0 : all.size() - 1);
    // The arrows keep focus, so that they can be pressed again.
    comments_.activate(*all[index % all.size()].key, ui_.events().clicked == 0 ? Focus::thread : Focus::stays);
    comments_.reveals = true;
}

void DocumentNotes::step_buttons() {
    const auto& words = ui::words<CommentWords>();
    if (ui::icon_button(ui_, words.previous, ui::Icon{"chevron-up"})) step(false);
    if (ui::icon_button(ui_, words.next, ui::Icon{"chevron-down"})) step(true);
}

void DocumentNotes::reveal_active() {
    const ThreadEntry* entry = comments_.threads.find(comments_.active);
    const FindingPlaces::Finding* finding = state_.findings.find(comments_.active);
    std::optional<Passage> passage = entry == nullptr ? std::nullopt : entry->place.passage;
    if (finding != nullptr) passage = finding->passage;
    if (!passage) return;
    is_in_editor_ ? source_.reveal_in_head(*passage) : pane_.page.reader().reveal(*passage);
}

}  // namespace stemma::app
