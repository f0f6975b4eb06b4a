#include <algorithm>
#include <array>
#include <utility>

#include "features/notes/notes.hpp"
#include "features/notes/words.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

struct NotesForm {
    const Project& project;
    std::optional<NotesDraft>& draft;
    std::string_view problem;
    bool is_saving = false;
};

struct NotesResult {
    std::optional<SaveNotes> save;
    bool discarded = false;
    bool dismissed = false;
};

/// Changes that merge cleanly are left to the relay.
void look_for_clash(NotesDraft& draft, const std::string& theirs) {
    draft.theirs = theirs;
    draft.clash.reset();
    MergeOutline outline = outline_merge(draft.base, draft.text, theirs);
    if (outline.conflicts.empty()) return;
    draft.text = draft.clash.emplace(std::move(outline)).text();
}

bool is_resolved(const NotesDraft& draft) {
    return !draft.clash || std::ranges::all_of(draft.clash->passages(), &MergeResolution::Passage::is_resolved);
}

void notes_conflicts(ui::Ui& ui, NotesDraft& draft) {
    constexpr std::array sides{Side::ours, Side::theirs, Side::both};
    const auto& words = ui::words<NotesWords>();
    const auto& passages = draft.clash->passages();
    const auto wording = [&](const std::string& text) {
        return is_blank(text) ? std::string_view(words.removed) : trim(text);
    };
    ui::banner(ui, ui::Tone::warning, words.clash);
    for (std::size_t index = 0; index < passages.size(); ++index) {
        const MergeResolution::Passage& passage = passages[index];
        if (passage.reworded) continue;
        const std::string name = ui::format(words.conflict, {index + 1, passages.size()});
        const auto current = passage.picked.transform([](Side side) { return static_cast<std::size_t>(side); });
        const std::vector<ui::Choice> choices{{words.keep_yours, wording(passage.conflict.ours)},
                                              {words.keep_theirs, wording(passage.conflict.theirs)},
                                              {words.keep_both}};
        if (const auto picked = ui::radio_cards(ui, name, choices, current, 160)) {
            draft.clash->pick(index, sides.at(*picked));
            draft.text = draft.clash->text();
        }
    }
}

void notes_field(ui::Ui& ui, const NotesForm& form) {
    const auto& words = ui::words<NotesWords>();
    auto& draft = form.draft;
    const auto max_lines = static_cast<std::size_t>(std::max(3.F, ui.page().height / 2 / ui::type::body.line_height));
    std::string text = draft ? draft->text : form.project.notes;
    const ui::FieldOptions options{.placeholder = words.example,
                                   .max_lines = max_lines,
                                   .min_lines = std::min<std::size_t>(8, max_lines),
                                   .submits = false,
                                   .labelled = false,
                                   .autofocus = true};
    if (!ui::text_field(ui, words.notes, text, options).changed) return;
    if (!draft) draft = {.base = form.project.notes, .theirs = form.project.notes};
    if (draft->clash) draft->clash->type(text);
    draft->text = std::move(text);
}

NotesResult notes_dialog(ui::Ui& ui, const NotesForm& form) {
    const auto& words = ui::words<NotesWords>();
    auto& draft = form.draft;
    if (draft && !form.is_saving && draft->theirs != form.project.notes) look_for_clash(*draft, form.project.notes);
    NotesResult result;
    bool saved = false;
    result.dismissed = ui::dialog(ui, words.title, {.width = 600}, [&] {
        ui::text(ui, ui::format(words.help, {form.project.name}), ui::muted_text);
        if (draft && draft->clash) notes_conflicts(ui, *draft);
        notes_field(ui, form);
        if (!form.problem.empty() && (!draft || !draft->clash)) ui::banner(ui, ui::Tone::danger, form.problem);
        ui::dialog_buttons(ui, [&] {
            if (draft) result.discarded |= ui::button(ui, words.discard, {.disabled = form.is_saving});
            saved |= ui::button(
                ui, ui::words<ui::CommonWords>().save,
                {.kind = ui::ButtonKind::primary, .disabled = !draft || form.is_saving || !is_resolved(*draft)});
        });
    });
    if (!saved || !draft) return result;
    if (std::exchange(draft->clash, std::nullopt)) draft->base = form.project.notes;
    look_for_clash(*draft, form.project.notes);
    if (!draft->clash) result.save = {draft->text, draft->base};
    ui.request_frame();
    return result;
}

void project_notes_dialog(ui::Ui& ui, const SyncState& sync, NotesState& state, Actions& actions) {
    auto& draft = state.drafts[sync.project.id];
    const NotesResult result = notes_dialog(ui, {sync.project, draft, state.problem, state.is_saving});
    if (result.save) actions.push_back(*result.save);
    if (result.discarded) actions.push_back(AskToDiscard{draft->text, DiscardNotesDraft{}});
    if (result.dismissed) actions.push_back(ShowNotes{false});
}

void diverged_notes_dialog(ui::Ui& ui, const SyncState& sync, NotesState& state, Actions& actions) {
    const std::string& name = sync.recovery.clashing_notes;
    const DivergedNotes& diverged = sync.recovery.notes.at(name);
    const Project* project = sync.find_project(diverged.project_id);
    if (project == nullptr) return;
    auto& draft = state.drafts[name];
    if (!draft) draft = {.text = diverged.text, .base = diverged.base};
    const auto problem = sync.recovery.problems.find(name);
    const NotesResult result = notes_dialog(
        ui, {*project, draft, problem == sync.recovery.problems.end() ? std::string_view() : problem->second,
             sync.recovery.wanted.contains(name)});
    if (result.save) actions.push_back(SaveDivergedNotes{name, result.save->notes, result.save->base});
    if (result.discarded) actions.push_back(AskToDiscard{diverged.text, DiscardDivergedNotes{name}});
    if (result.dismissed) actions.push_back(CloseDivergedNotes{});
}

/// Takes up what an earlier page left in `stored`, the first time.
void load_notes_draft(NotesState& state, FormDrafts& stored, const std::string& name) {
    const auto [entry, is_new] = state.drafts.try_emplace(name);
    const std::string& text = form_draft(stored, name, "notes");
    if (const std::size_t end = text.find('\0'); is_new && end != std::string::npos)
        entry->second = {.text = text.substr(0, end), .base = text.substr(end + 1)};
}

}  // namespace

void notes_dialogs(ui::Ui& ui, const SyncState& sync, NotesState& state, FormDrafts& stored, Actions& actions) {
    load_notes_draft(state, stored, sync.project.id);
    if (sync.recovery.notes.contains(sync.recovery.clashing_notes)) {
        load_notes_draft(state, stored, sync.recovery.clashing_notes);
        diverged_notes_dialog(ui, sync, state, actions);
    } else if (state.is_open) {
        project_notes_dialog(ui, sync, state, actions);
    }
    for (auto& [name, draft] : state.drafts) {
        if (name.contains('@') && !sync.recovery.notes.contains(name)) draft.reset();
        form_draft(stored, name, "notes") = draft && draft->text != draft->base ? draft->text + '\0' + draft->base : "";
    }
}

}  // namespace stemma::app
