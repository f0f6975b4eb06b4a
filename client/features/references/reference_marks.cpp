#include "features/references/reference_marks.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "features/references/explanation.hpp"
#include "features/references/words.hpp"
#include "references/finder.hpp"
#include "references/mending.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"
#include "ui/slice.hpp"

namespace stemma::app {
namespace {

std::string mark_key(std::size_t index) { return fmt::format("reference {}", index); }

markdown::MarkLook look_of(const ResolvedReference& reference) {
    using markdown::Underline;
    if (looks_wrong(reference)) return {.tone = ui::Tone::danger, .underline = Underline::wavy};
    if (reference.status == ReferenceStatus::absent) return {.tone = ui::Tone::neutral, .underline = Underline::dotted};
    if (reference.status == ReferenceStatus::changed) return {.tone = ui::Tone::warning, .underline = Underline::plain};
    return {.underline = Underline::faint};
}

}  // namespace

ReferenceMarks::ReferenceMarks(const PaneContext& ctx, const Document& document, const EditorState& editor,
                               ReferenceMarksState& state, ReferencesState& references)
    : ctx_(ctx), document_(document), editor_(editor), state_(state), references_(references) {}

std::string ReferenceMarks::stamp() const {
    // A document that was made here is unknown to the relay at first.
    const bool is_known = document_.graph.versions().front().seq <= ctx_.sync.open->confirmed_seq();
    return fmt::format("{} {} {} {}", editor_.version_id, known_.revision, references_.epoch, is_known);
}

void ReferenceMarks::refresh() {
    const SyncState& sync = ctx_.sync;
    if (ui_.measuring() || sync.is_export()) return;
    if (std::string now = stamp(); std::exchange(state_.stamp, now) == now) return;
    if (std::exchange(state_.version_id, editor_.version_id) != editor_.version_id) {
        state_.written = find_references(editor_.text.body, document_.path).references;
        state_.claims.clear();
        for (const Reference& each : state_.written) state_.claims.insert(claim_key(each));
    }
    ask_if_due();
    make_marks();
}

// An edit that makes no new claim needs no new answer.
void ReferenceMarks::ask_if_due() {
    const bool is_answered =
        state_.is_fresh && known_.asked_in == references_.epoch && std::ranges::includes(known_.asked, state_.claims);
    const Seq confirmed = ctx_.sync.open->confirmed_seq();
    if (is_answered || state_.claims.empty() || !known_.request_id.empty() ||
        document_.graph.versions().front().seq > confirmed)
        return;
    state_.is_fresh = true;
    const Version& head = document_.graph.head();
    const bool is_relays =
        ctx_.sync.read_only || (head.id == editor_.version_id && confirmed == ctx_.sync.open->state.seq);
    ctx_.actions.push_back(
        AskReferences{document_.id, state_.claims, is_relays ? std::nullopt : std::optional(editor_.text.body)});
}

void ReferenceMarks::make_marks() {
    state_.marked = with_answers(state_.written, known_);
    state_.wrong_count = static_cast<std::size_t>(std::ranges::count_if(state_.marked, looks_wrong));
    std::vector<markdown::Mark> marks;
    for (std::size_t index = 0; index < state_.marked.size(); ++index) {
        const ResolvedReference& each = state_.marked[index];
        // For someone who cannot open the code, one that is in order leads nowhere.
        if (!is_wrong(each, true) && each.status != ReferenceStatus::changed && !ctx_.sync.may_edit()) continue;
        const std::string said = explain_reference(each);
        marks.push_back({each.place, mark_key(index), look_of(each), said, said});
    }
    state_.marks.assign(std::move(marks));
}

const ResolvedReference* ReferenceMarks::marked_as(std::string_view key) const {
    std::size_t index = state_.marked.size();
    if (skip_prefix(key, {"reference "})) std::from_chars(key.data(), key.data() + key.size(), index);
    return index < state_.marked.size() ? &state_.marked[index] : nullptr;
}

OpenedReference* ReferenceMarks::opened() const {
    auto& opened = references_.opened;
    return opened && opened->artifact_id == document_.id ? &*opened : nullptr;
}

void ReferenceMarks::open(const ResolvedReference& reference) {
    ctx_.actions.push_back(OpenReference{ctx_.sync.open->id, document_.id, reference, known_.base.value_or(""), false,
                                         ui_.events().clicked});
}

markdown::MarkSet& ReferenceMarks::for_page(markdown::Reader& reader) {
    const bool is_new = state_.version_id != editor_.version_id && !ui_.measuring() && !ctx_.sync.is_export();
    if (is_new && !ui::may_take_step(ui_, editor_.text.body.size())) {
        state_.stamp.clear();
        state_.marked.clear();
        state_.marks.assign({});
    } else {
        refresh();
    }
    state_.marks.active.clear();
    OpenedReference* shown = opened();
    const ResolvedReference* active = shown == nullptr ? nullptr : nearest_like(state_.marked, shown->reference);
    if (active == nullptr) return state_.marks;
    shown->wrong_count = state_.wrong_count;
    state_.marks.active = mark_key(static_cast<std::size_t>(active - state_.marked.data()));
    if (!std::exchange(shown->is_revealed, true)) {
        reader.reveal(active->place);
        ui_.announce(explain_reference(*active));
    }
    return state_.marks;
}

void ReferenceMarks::follow_press() {
    if (const ResolvedReference* pressed = marked_as(std::exchange(state_.marks.pressed, {}).value_or("")))
        open(*pressed);
}

void ReferenceMarks::wrong_button() {
    if (state_.wrong_count == 0) return;
    const auto& words = ui::words<ReferenceWords>();
    const std::string label =
        ui::format(state_.wrong_count == 1 ? words.one_wrong : words.many_wrong, {state_.wrong_count});
    if (ui::button(ui_, label, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"circle-alert"}, .key = "wrong"}))
        ctx_.actions.push_back(OpenWrongReference{document_.id, ui_.events().clicked});
}

ui::Body ReferenceMarks::reserve(ui::Rect& box, ui::Body contents, bool closes) {
    const float width = ui::VirtualList::column_in(box).width;
    const ui::Rect strip = box.cut_bottom(ui_.measure(width, {}, contents) + 2 * ui::space::md);
    return [this, strip, contents = std::move(contents), closes] {
        ui_.paint().fill(strip, ui::color::panel);
        ui_.paint().fill(ui::Rect(strip).cut_top(1), ui::color::divider);
        const ui::Node node{.role = "group",
                            .name = std::string(ui::words<ReferenceWords>().reference),
                            .box = strip,
                            .keys = closes ? std::vector<std::string>{"Escape"} : std::vector<std::string>()};
        const ui::Rect column = ui::VirtualList::column_in(strip).inset(0, ui::space::md);
        const ui::NodeId id = ui_.node("reference", node, [&] { ui_.column_at(column, {}, contents); });
        if (ui_.key_pressed(id, "Escape")) close();
    };
}

void ReferenceMarks::close() {
    ctx_.actions.push_back(CloseReference{});
    if (const OpenedReference* shown = opened()) ui_.focus(shown->opener);
}

ui::Body ReferenceMarks::reserve_note(ui::Rect& box) {
    const OpenedReference* shown = opened();
    if (shown == nullptr || shows_code(ctx_.sync, references_)) return [] {};
    const auto buttons = [this, shown] {
        const auto& words = ui::words<ReferenceWords>();
        if (looks_wrong(shown->reference) && state_.wrong_count > 1 &&
            ui::button(ui_, words.next_wrong, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"arrow-down"}}))
            ctx_.actions.push_back(OpenWrongReference{document_.id, shown->opener});
        if (ui::button(ui_, words.close, {.kind = ui::ButtonKind::ghost, .autofocus = true})) close();
    };
    const auto contents = [this, shown, buttons] {
        if (!reference_explanation(ui_, shown->reference, ctx_.sync.may_edit(), buttons)) return;
        ctx_.actions.push_back(MendReference{});
        ui_.focus(shown->opener);
    };
    return reserve(box, contents, true);
}

void ReferenceMarks::for_source(SourceOptions& options) {
    options.marks_stamp += stamp();
    options.add_shown_marks = [this](SourceMarks& marks) {
        using Look = ui::SourceMark::Look;
        refresh();
        for (std::size_t index = 0; index < state_.marked.size(); ++index) {
            const ResolvedReference& each = state_.marked[index];
            if (!is_wrong(each, true)) continue;
            marks.push_back({mark_key(index), each.place,
                             looks_wrong(each) ? Look::wrong_reference : Look::planned_reference,
                             explain_reference(each)});
        }
        ui_.request_frame();  // The editor has yet to say where they are.
    };
}

void ReferenceMarks::find_near_caret(const ui::SourceView& view) {
    const std::string_view body = editor_.text.body;
    const std::size_t caret = view.selection.begin;
    const auto distance = [&](Passage place) { return std::max(caret, place.begin) - std::min(caret, place.end); };
    state_.near_caret.clear();
    for (const ui::MarkInSight& mark : view.marks) {
        const ResolvedReference* reference = marked_as(mark.key);
        if (reference == nullptr || !looks_wrong(*reference) || mark.place.end > body.size() ||
            mark.place.of(body) != reference->text)
            continue;
        const Passage between{std::min(caret, mark.place.end), std::max(caret, mark.place.begin)};
        const bool is_nearer = state_.near_caret.empty() || distance(mark.place) < distance(state_.place_near_caret);
        if (!is_nearer || between.of(body).contains('\n')) continue;
        state_.near_caret = mark.key;
        state_.place_near_caret = mark.place;
    }
}

ui::Body ReferenceMarks::reserve_note(ui::Rect& box, SourceEditor& source) {
    const ui::SourceView* view = source.view();
    if (view != nullptr) find_near_caret(*view);
    const ResolvedReference* wrong = marked_as(state_.near_caret);
    if (wrong == nullptr) return [] {};
    const auto contents = [this, &source, reference = *wrong, is_in_step = view != nullptr] {
        const auto code = [&] {
            if (ui::button(ui_, ui::words<ReferenceWords>().show_code, {.kind = ui::ButtonKind::ghost}))
                open(reference);
        };
        const bool has_code = OpenedReference{.reference = reference}.query().has_value();
        if (!reference_explanation(ui_, reference, true, has_code ? ui::BodyRef(code) : ui::BodyRef()) || !is_in_step)
            return;
        source.replace(state_.place_near_caret, mended_text(reference).value_or(reference.text));
        ui_.focus(editor_.source.id);
    };
    return reserve(box, contents, false);
}

}  // namespace stemma::app
