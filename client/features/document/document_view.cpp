#include <algorithm>
#include <string>

#include "features/changes/changes_view.hpp"
#include "features/chapters/words.hpp"
#include "features/composer/words.hpp"
#include "features/document/document.hpp"
#include "features/document/words.hpp"
#include "features/editing/requests.hpp"
#include "features/editing/source_editor.hpp"
#include "features/editing/words.hpp"
#include "features/export/export.hpp"
#include "features/find/words.hpp"
#include "features/open_file/open_file.hpp"
#include "features/plan/plan.hpp"
#include "features/why/ask.hpp"
#include "features/why/words.hpp"
#include "gate/location.hpp"
#include "markdown/characters.hpp"
#include "markdown/sections.hpp"
#include "rules/availability.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"
#include "ui/slice.hpp"

namespace stemma::app {
namespace {

using PageStage = DocumentPaneState::PageStage;

constexpr float width_for_all_buttons = 480;

/// The text under a heading, so that the heading itself is safe; or the heading, if nothing is under it.
Excerpt excerpt_of(const EditorState& shown, const Outline& outline, const Section& section) {
    const std::string_view body = shown.text.body;
    std::string_view text = trim(section_text(body, outline, section).of(body));
    if (text.empty()) text = trim(body.substr(section.begin, section.body - section.begin));
    return {std::string(text), place_of(text, body).begin, shown.version_id};
}

class DocumentView {
public:
    DocumentView(const PaneContext& ctx, const Document& document, DocumentState& state, ChangesState& changes,
                 ReferencesState& references, bool finds)
        : ctx_{ctx, document},
          pane_(state.pane.get(ui_, document.id)),
          reading_(state.reading_places[document.id]),
          chapters_(state.chapters),
          changes_(changes),
          finds_(finds),
          references_(ctx_, document_, pane_.editor, pane_.references, references) {}

    void show(ui::Rect box) {
        pane_.shows_source &= !sync_.read_only;
        follow_shown_location();
        follow_shown_match();
        follow_shown_anchor();
        const ui::NodeId id =
            ui_.node(document_.id, {.box = box}, [&] { notes_.show(box, [&](ui::Rect rest) { contents(rest); }); });
        editor_.watch_focus(id, box);
        if (ui_.shortcut(why_key)) explain_selection();
        pick_dialog();
        pane_.comparison.show(ui_);
    }

private:
    void contents(ui::Rect box) {
        controls(box);
        if (pane_.shows_source) {
            pane_.page_stage = PageStage::hidden;
            return source(box);
        }
        source_.close();
        const std::string_view body = pane_.editor.text.body;
        if (pane_.page_stage == PageStage::hidden) {
            pane_.page_stage = PageStage::preparing;
            ui::count_whole_frame(ui_);  // The text has just been loaded or saved.
        }
        ChangesView changes(ctx_, document_, changes_, pane_.editor.version_id, body, pane_.page.reader());
        if (pane_.page_stage == PageStage::preparing && !prepare_page(changes)) return;
        if (!sync_.read_only) SourceEditor::prepare(ui_);
        changes.bar(box, finds_);
        const ui::Body reference_note = references_.reserve_note(box);
        pane_.find.show(ui_, pane_.page.reader(), {ui::words<FindWords>().in_document, box, finds_},
                        [&](ui::Rect below) { page(below, changes); });
        changes.finish();
        references_.follow_press();
        reference_note();
        if (const auto task = pane_.page.ticked()) tick(*task);
    }

    /// Returns whether the page can be shown in this frame.
    bool prepare_page(const ChangesView& changes) {
        const Redline* redline = changes.redline();
        const std::string_view text = redline == nullptr ? pane_.editor.text.body : redline->text;
        if (changes.is_comparing() || !pane_.page.reader().read_ahead(ui_, text) ||
            !ui::may_take_step(ui_, text.size()))
            return false;
        pane_.page_stage = PageStage::shown;
        return true;
    }

    void page(ui::Rect box, ChangesView& changes) {
        changes.prepare();
        const Redline* redline = changes.redline();
        const VersionId& version_id = redline == nullptr ? pane_.editor.version_id : changes_.shown.redline_id;
        constexpr std::size_t steps_to_show = 3;  // To parse a text, lay it out and draw it.
        if (!pane_.page.shows(version_id)) ui::count_whole_frame(ui_, steps_to_show * pane_.editor.text.body.size());
        const auto over = [&] { changes.over(ui::VirtualList::column_in(pane_.page.text_room(box)).x); };
        if (changes.has_changes()) pane_.page.add({.marks = &changes_.shown.marks, .over = over});
        notes_.add_to_page();
        pane_.page.add({.actions = {{std::string(ui::words<WhyWords>().why), why_icon,
                                     [this](Passage passage) { explain(passage.begin); }}}});
        pane_.page.add({.marks = &references_.for_page(pane_.page.reader())});
        const markdown::PageHome home = page_home();
        const DocumentPage::Text text{.version_id = version_id,
                                      .body = redline == nullptr ? pane_.editor.text.body : redline->text,
                                      .insertions = redline == nullptr ? nullptr : &redline->insertions,
                                      .home = &home};
        pane_.page.show(ui_, box, text, reading_, [&] { summary_card(); });
    }

    void explain(std::size_t offset) {
        actions_.push_back(ExplainSentence{document_.id, pane_.editor.version_id, offset});
    }

    void explain_selection() {
        const EditorState& editor = pane_.editor;
        if (pane_.shows_source)
            return explain(editor.selection.text.empty() ? editor.source.caret : editor.selection.start);
        const auto selection = pane_.page.reader().selection();
        selection ? explain(selection->passage.begin) : ui_.announce(std::string(ui::words<WhyWords>().select_first));
    }

    [[nodiscard]] markdown::PageHome page_home() const {
        const auto address_of = [this](std::string_view anchor) {
            return format_app_url({.session_id = ctx_.session().id,
                                   .tab = Tab::document,
                                   .artifact_id = document_.id,
                                   .anchor = std::string(anchor),
                                   .pane = Pane::document,
                                   .whole_window = ctx_.nav.whole_window});
        };
        return {ctx_.session().id, document_.id, address_of, sync_.is_export() ? "" : sync_.browser.origin,
                !sync_.read_only};
    }

    /// It is an edit by hand like any other.
    void tick(Passage box) {
        Content ticked = pane_.editor.text;
        ticked.body.replace(box.begin, 1, box.of(ticked.body) == " " ? "x" : " ");
        actions_.push_back(TypeInto{document_.id, pane_.editor.version_id, pane_.editor.text, std::move(ticked)});
        actions_.push_back(EndEditSession{});
    }

    void follow_shown_anchor() {
        // The document that it names may be yet to arrive.
        if (ctx_.nav.shown_anchor.empty() || ctx_.nav.shown_document != document_.id) return;
        pane_.shows_source = false;
        pane_.page.go_to_anchor(ctx_.nav.shown_anchor);
        actions_.push_back(ShowAnchor{});
    }

    void follow_shown_location() {
        const double now = ui_.input().time_ms;
        if (const auto& location = ctx_.nav.shown_location) {
            actions_.push_back(ShowLocation{});
            const std::string& body = pane_.editor.text.body;
            pane_.missing.reset();
            const Gate gate = ctx_.gate();
            const VersionId& reviewed = judged_version(gate.issues.empty() ? document_.last_verdict : gate);
            if (const auto line = locate(body, *location, reviewed.empty() ? body : ctx_.body_of(reviewed))) {
                pane_.page.highlight(ui_, markdown::start_of_line(body, *line));
                pane_.shows_source = false;
                ui_.announce(ui::format(words_.showing_place, {*location}));
            } else {
                pane_.missing = {*location, now + DocumentPage::mark_ms};
            }
        }
        if (pane_.missing && now >= pane_.missing->until_ms) pane_.missing.reset();
        if (pane_.missing) ui_.request_frame(pane_.missing->until_ms - now);
    }

    void follow_shown_match() {
        const auto& match = ctx_.nav.shown_match;
        if (!match || match->hit.id != document_.id) return;
        pane_.shows_source = false;
        pane_.find.open_at(match->term, "0");
        actions_.push_back(ShowMatch{});
    }

    /// Takes the top of `box`: half of it at most, however many locks and notices there are.
    void controls(ui::Rect& box) {
        const auto body = [&] {
            toolbar();
            plan_banner(ctx_);
            file_sync_warnings(ctx_, &pane_.comparison);
            foundation_notice(ctx_, pane_.foundations, pane_.comparison);
            if (pane_.missing)
                ui::banner(ui_, ui::Tone::neutral, ui::format(words_.no_such_place, {pane_.missing->location}));
            editor_.notices();
            editor_.ai_form([&] {
                if (ui::button(ui_, words_.choose_section, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"list"}}))
                    pane_.picking = DocumentPaneState::Picking::section;
            });
        };
        ui::Rect room = pane_.shows_source ? box : pane_.page.text_room(box);
        const ui::ScrollOptions look{.padding = ui::space::md, .max_width = ui::VirtualList::column_in(room).width};
        const float height = ui_.measure(look.max_width, {}, body) + 2 * look.padding;
        room.height = box.cut_top(std::min(height, box.height / 2)).height;
        ui::scroll_area(ui_, "controls", room, look, body);
    }

    void toolbar() {
        ui_.row({.gap = ui::space::xs}, [&] {
            if (!sync_.read_only &&
                ui::button(ui_, pane_.shows_source ? words_.done : words_.edit,
                           {.icon = pane_.shows_source ? ui::Icon{"check"} : ui::Icon{"pencil"}, .key = "mode"})) {
                pane_.shows_source ? leave_source() : enter_source();
                pane_.editor.selection = {};
            }
            if (!pane_.shows_source) documents_button();
            if (!pane_.shows_source) pane_.page.contents_button(ui_);
            const bool has_find = pane_.shows_source && !pane_.editor.source.has_failed;
            if (has_find && ui::icon_button(ui_, ui::words<SourceWords>().find, ui::Icon{"search"}))
                source_.open_find();
            if (has_find && ui::icon_button(ui_, ui::words<SourceWords>().add_picture, ui::Icon{"image-plus"}))
                source_.pick_pictures();
            if (!has_find || ui_.page().width >= width_for_all_buttons)
                export_button(ui_, sync_, {.part = ExportPart::document, .document_id = document_.id}, actions_);
            ui_.stretch();
            notes_.comment_button();
            why_button(ctx_, document_, pane_.editor);
            editor_.buttons(false, ui_.page().width < width_for_all_buttons);
        });
    }

    /// The list of chapters has the other documents too.
    void documents_button() {
        if (has_chapters(sync_, chapters_)) {
            if (ui::icon_button(ui_, ui::words<ChapterWords>().chapters, ui::Icon{"book-open"}))
                actions_.push_back(ShowChapters{});
        } else if (ui::icon_button(ui_, words_.documents, ui::Icon{"files"})) {
            pane_.picking = DocumentPaneState::Picking::document;
        }
    }

    /// The caret goes to what was being read.
    void enter_source() {
        const std::string_view body = pane_.editor.text.body;
        const std::size_t offset = std::min(pane_.page.reader().offset_in_sight().value_or(0), body.size());
        pane_.shows_source = true;
        pane_.version_before_editing = pane_.editor.version_id;
        source_.open_at(markdown::line_at(body, offset).begin);
    }

    /// The reader comes back to what was changed.
    void leave_source() {
        pane_.shows_source = false;
        if (pane_.editor.version_id == pane_.version_before_editing || pane_.editor.source.id == 0) return;
        const std::string_view body = pane_.editor.text.body;
        const std::size_t typed = body.substr(0, pane_.editor.source.caret).find_last_not_of(" \t\r\n");
        pane_.page.highlight(ui_, markdown::line_at(body, typed == body.npos ? 0 : typed).begin);
    }

    void source(ui::Rect box) {
        if (pane_.editor.source.has_failed) return plain_source(box);
        if (finds_ && ui_.shortcut("Mod+f")) source_.open_find();
        const ui::Body reference_note = references_.reserve_note(box, source_);
        SourceOptions options{.name = words_.source, .box = box, .picture_bytes = max_pasted_bytes};
        references_.for_source(options);
        notes_.show_source(std::move(options));
        reference_note();
    }

    void plain_source(ui::Rect box) {
        const ui::Rect column = ui::VirtualList::column_in(box);
        const auto lines =
            static_cast<std::size_t>(std::max(2.F, (box.height - ui::space::xxl) / ui::type::body.line_height));
        const std::string selected = pane_.editor.selection.text;
        ui_.column_at(column, {}, [&] {
            editor_.body_field(
                words_.source,
                {.max_lines = lines, .min_lines = lines, .submits = false, .labelled = false, .autofocus = true});
        });
        if (selected != pane_.editor.selection.text) ui_.request_frame();  // The toolbar is drawn already.
    }

    void summary_card() {
        ui::card(ui_, {.fill = ui::color::panel, .border = std::nullopt}, [&] {
            const auto buttons = [&] {
                if (!sync_.read_only && !editor_.is_title_locked() &&
                    ui::icon_button(ui_, ui::words<EditingWords>().lock_title, ui::Icon{"lock-open"})) {
                    editor_.lock_title(document_.title());
                }
                propose_cards();
                markdown::copy_button(ui_, words_.copy_source, [&] { return pane_.editor.text.body; });
            };
            document_heading(ctx_, buttons, [&] { origin(); });
            if (const Gate gate = ctx_.gate(); gate.state == GateState::unreviewed && !gate.changed_sources.empty())
                ui::text(ui_, why_unreviewed(ctx_), ui::caption_text);
            offer_review();
            chapter_line(ctx_, document_, chapters_);
            if (ctx_.session().delivered_handoff(document_) == nullptr) return;
            implementation_view(ui_, sync_, {ctx_.session().id, document_.id, document_.implementation},
                                pane_.implementation, actions_);
        });
        ui::gap(ui_, ui::space::xl);
    }

    /// A design has no bible.
    void propose_cards() {
        const bool is_story = !sync_.ends_in_feature() || document_.type == DocType::chapter;
        if (sync_.is_closed() || !is_story || !ui::icon_button(ui_, words_.propose_cards, ui::Icon{"scan-text"}))
            return;
        ctx_.submit(ProposeCards{.artifact_ids = {document_.id}});
        actions_.push_back(ShowTab{Tab::ideas});
    }

    /// Once there are findings, their panel offers it.
    void offer_review() {
        const Gate gate = ctx_.gate();
        if (sync_.is_closed() || gate.state != GateState::unreviewed || !gate.failure.empty() ||
            !document_.last_verdict.issues.empty() || !offers_review(ctx_.session()))
            return;
        if (!ctx_.press(words_.review, {.icon = ui::Icon{"list-checks"}})) return;
        ctx_.submit(Review{ctx_.as_shown()});
        actions_.push_back(ShowPane{Pane::conversation});  // The next step is there.
    }

    void origin() {
        editor_.status();
        references_.wrong_button();
        if (document_.sources.empty()) return;
        const std::string label = ui::format(words_.from_idea, {source_titles(sync_.open->state, document_.sources)});
        if (ui::button(ui_, label, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"lightbulb"}}))
            actions_.push_back(ShowLineage{document_.sources.front().artifact_id});
    }

    void pick_dialog() {
        if (pane_.picking == DocumentPaneState::Picking::nothing) return;
        const bool picks_document = pane_.picking == DocumentPaneState::Picking::document;
        const bool dismissed = ui::dialog(ui_, picks_document ? words_.documents : words_.choose_section, {}, [&] {
            ui_.column({}, [&] { picks_document ? document_choices() : section_choices(); });
        });
        if (dismissed) pane_.picking = DocumentPaneState::Picking::nothing;
    }

    void document_choices() {
        for (const Document& each : sync_.open->state.documents) {
            if (!ui::choice_button(ui_, {each.title(), each.path})) continue;
            pane_.picking = DocumentPaneState::Picking::nothing;
            actions_.push_back(ShowDocument{each.id});
        }
        if (!sync_.read_only && open_file_button(ui_, sync_, actions_, ui::ButtonKind::ghost))
            pane_.picking = DocumentPaneState::Picking::nothing;
        if (chapters_button(ctx_, ui::ButtonKind::ghost)) pane_.picking = DocumentPaneState::Picking::nothing;
    }

    void section_choices() {
        const auto choose = [&](Excerpt scope) {
            pane_.picking = DocumentPaneState::Picking::nothing;
            pane_.editor.scope = std::move(scope);
        };
        const Outline outline = outline_of(pane_.editor.text.body);
        if (ui::choice_button(ui_, {words_.whole_document})) choose({});
        for (const Section& section : outline.sections) {
            if (section.level == 1 && section.heading == document_.title()) continue;
            if (ui::choice_button(ui_, {section.heading})) choose(excerpt_of(pane_.editor, outline, section));
        }
    }

    ReviewContext ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const Document& document_ = ctx_.document;
    Actions& actions_ = ctx_.actions;
    DocumentPaneState& pane_;
    ReadingPlace& reading_;
    ChaptersState& chapters_;
    ChangesState& changes_;
    bool finds_;
    Editor editor_{ctx_, document_, pane_.editor};
    SourceEditor source_{ctx_, document_, pane_.editor};
    DocumentNotes notes_{ctx_, pane_, source_};
    ReferenceMarks references_;
    const DocumentWords& words_ = ui::words<DocumentWords>();
};

/// For when the message box, which has this button too, is out of sight.
void write_button(const PaneContext& ctx) {
    const SyncState& sync = ctx.sync;
    if (!sync.open || sync.is_closed()) return;
    const Result<> allowed = may_write_document(sync.open->state);
    if (!allowed && allowed.error().code == ErrorCode::nothing_to_write) return;
    const bool is_busy = !allowed || sync.awaits_relay();
    if (!ui::button(ctx.ui, ui::words<ComposerWords>().write_document,
                    {.kind = ui::ButtonKind::primary, .icon = ui::Icon{"file-pen-line"}, .disabled = is_busy}))
        return;
    ctx.submit(WriteDocument{});
    ctx.actions.push_back(ShowPane{Pane::conversation});
}

}  // namespace

const Document& shown_document(const SessionState& session, const Navigation& nav) {
    const Document* chosen = session.find_document(nav.shown_document);
    return chosen != nullptr ? *chosen : session.documents.back();
}

void document_view(const PaneContext& ctx, ui::Rect box, DocumentState& state, ChangesState& changes,
                   ReferencesState& references, bool finds) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    const auto& words = ui::words<DocumentWords>();
    const bool is_led_elsewhere = ctx.nav.shown_location || ctx.nav.shown_match;
    if (state.chapters.shows_list && is_led_elsewhere) ctx.actions.push_back(ShowChapters{false});
    if (sync.open && state.chapters.shows_list) return chapter_list(ctx, box, state.chapters);
    if (!sync.open || sync.open->state.documents.empty()) {
        return ui::empty_state(ui, box, ui::Icon{"file-text"}, words.none_title,
                               sync.ends_in_feature() ? words.none_sentence : words.none_sentence_for_ideas, [&] {
                                   if (sync.read_only) return;
                                   if (box.width >= ui.page().width) write_button(ctx);
                                   open_file_button(ui, sync, ctx.actions);
                                   chapters_button(ctx, ui::ButtonKind::secondary);
                               });
    }
    const Document& document = shown_document(sync.open->state, ctx.nav);
    DocumentView(ctx, document, state, changes, references, finds).show(box);
    const bool hides_blockers = state.pane.get(ui, document.id).review.hides_blockers;
    if (std::exchange(state.hides_blockers, hides_blockers) != hides_blockers) ui.request_frame();
}

}  // namespace stemma::app
