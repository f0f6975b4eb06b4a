#include "features/editing/editor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "features/editing/requests.hpp"
#include "features/editing/words.hpp"
#include "features/sync_status/words.hpp"
#include "i18n/error_text.hpp"
#include "lineage/context.hpp"
#include "sync/edit_session.hpp"
#include "sync/shown_text.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t max_quoted_bytes = 120;

bool ended_after(const OpenSession& open, const TaskId& task_id, Seq seq) {
    return std::ranges::any_of(open.events_after(seq), [&](const Event& event) {
        const auto* ended = std::get_if<TaskEnded>(&event.payload);
        return ended != nullptr && ended->task_id == task_id;
    });
}

/// One whose text has changed stays with its own version, where the relay will not find it in the head.
void carry_excerpt(Excerpt& excerpt, const EditorState& state, const VersionId& version_id, const std::string& body) {
    if (excerpt.text.empty() || excerpt.version_id != state.version_id) return;
    const Carried carried =
        carry(Alignment(state.text.body, body), {excerpt.start, excerpt.start + excerpt.text.size()});
    if (carried.is_kept()) excerpt = {excerpt.text, carried.place.begin, version_id};
}

/// Moves an excerpt of `body` with a splice. False if the splice changes it.
bool follow_splice(Excerpt& excerpt, const Splice& splice, std::string_view body) {
    const std::size_t end = body.size() - splice.keep_end;
    if (excerpt.start < end) return excerpt.start + excerpt.text.size() <= splice.keep_start;
    excerpt.start = excerpt.start - end + splice.keep_start + splice.middle.size();
    return true;
}

}  // namespace

Excerpt excerpt_at(const EditorState& state, Passage place) {
    const std::string_view text = trim(place.of(state.text.body));
    if (text.empty()) return {};
    return {std::string(text), place_of(text, state.text.body).begin, state.version_id};
}

Editor::Editor(const PaneContext& ctx, const Artifact& artifact, EditorState& state)
    : ctx_(ctx), artifact_(artifact), state_(state) {
    // A keystroke was made in the text of the last frame, even if the head has moved since that was drawn.
    const ui::Input& input = ui_.input();
    const bool has_source = state.source.id != 0 && input.source.id == state.source.id;
    if (has_source && input.events.source.typed) {
        take_splice(*input.events.source.typed);
    } else if ((input.events.edited == 0 && !(has_source && input.source.composing)) || state.version_id.empty()) {
        refresh();
    }
}

// The text here and the edit session's take the same splice, so neither is copied from the other.
void Editor::take_splice(const Splice& splice) {
    if (state_.source.is_ahead || !fits(splice, state_.text.body)) return;
    TypeSplice typed{.artifact_id = artifact_.id, .splice = splice};
    if (edit_session_in(sync_, artifact_) == nullptr) typed.shown = VersionText{state_.version_id, state_.text};
    ctx_.actions.emplace(ctx_.actions.begin(), std::move(typed));  // Another action may end the edit session.

    auto& scope = state_.scope;
    if (scope && scope->version_id == state_.version_id && follow_splice(*scope, splice, state_.text.body))
        scope->version_id.clear();
    apply_splice(state_.text.body, splice);
    state_.version_id.clear();
    state_.selection = {};
    state_.source.is_ahead = true;
    state_.source.typed_ms = ui_.input().time_ms;
}

void Editor::name_typed_text() {
    const EditSession* edit_session = edit_session_in(sync_, artifact_);
    if (edit_session == nullptr) return;
    state_.version_id = edit_session->version_id;
    auto& scope = state_.scope;
    if (scope && !scope->text.empty() && scope->version_id.empty()) scope->version_id = state_.version_id;
}

void Editor::refresh() {
    if (std::exchange(state_.source.is_ahead, false)) name_typed_text();
    if (const VersionId shown = shown_version(sync_, artifact_); shown != state_.version_id) {
        Content text = shown_text(sync_, artifact_);
        carry_excerpt(state_.selection, state_, shown, text.body);
        if (state_.scope) carry_excerpt(*state_.scope, state_, shown, text.body);
        if (state_.selection.version_id != shown) state_.selection = {};
        state_.version_id = shown;
        if (state_.source.id != 0 && !state_.source.stale_body) state_.source.stale_body = std::move(state_.text.body);
        state_.text = std::move(text);
    }
    const OpenSession& open = *sync_.open;
    if (std::exchange(state_.revision, open.revision) == open.revision) return;
    const auto& task = artifact_.last_task;
    state_.chain = translate_context(artifact_.graph);
    const Document* document = open.state.find_document(artifact_.id);
    state_.conflicted = document != nullptr ? document->has_conflict() : !artifact_.graph.conflicts().empty();
    state_.task_failed = task && has_failed(*task) && ended_after(open, task->task.id, artifact_.graph.head().seq);
}

ui::FieldResult Editor::field(std::string_view name, std::string Content::* part, const ui::FieldOptions& options) {
    if (sync_.read_only) {
        ui::text(ui_, state_.text.*part, {.style = options.style});
        return {};
    }
    std::string value = state_.text.*part;
    const ui::FieldResult result = ui::text_field(ui_, name, value, options);
    if (!ui_.measuring() && result.selection) {
        has_focus_ = true;
        state_.selection = {};
    }
    if (result.changed) {
        Content typed = state_.text;
        typed.*part = std::move(value);
        ctx_.actions.push_back(
            TypeInto{artifact_.id, state_.version_id, state_.text, std::move(typed), ui_.events().composing});
    }
    return result;
}

ui::FieldResult Editor::title_field(std::string_view name, const ui::FieldOptions& options) {
    return field(name, &Content::title, options);
}

ui::FieldResult Editor::body_field(std::string_view name, const ui::FieldOptions& options) {
    const ui::FieldResult result = field(name, &Content::body, options);
    const std::string_view body = state_.text.body;
    if (ui_.measuring() || !result.selection || result.selection->end > body.size()) return result;
    state_.selection = excerpt_at(state_, {result.selection->begin, result.selection->end});
    return result;
}

void Editor::watch_focus(ui::NodeId surface, ui::Rect box) {
    if (ui_.measuring() || has_focus_ || (state_.source.id != 0 && ui_.focused(state_.source.id))) return;
    if (edit_session_in(sync_, artifact_) != nullptr) ctx_.actions.push_back(EndEditSession{});
    // Safari gives a button no focus, so a press on one looks like leaving but for the pointer.
    const bool stays = ui_.focused(surface) || ui_.covered() || box.contains(ui_.input().pointer.position);
    if (!stays && !std::exchange(state_.selection, {}).text.empty()) ui_.request_frame();
}

void Editor::status() {
    constexpr std::array icons{ui::Icon{"circle-dot"}, ui::Icon{"pencil"}, ui::Icon{"sparkles"}, ui::Icon{"layers"}};
    constexpr std::array colors{ui::color::muted, ui::color::teal, ui::color::plum, ui::color::accent};
    constexpr ui::TextStyle style = ui::type::caption.with_weight(500);
    constexpr float mark = 14;
    const auto show = [&](std::string_view key, Phrase label, ui::Icon icon, ui::Color color, std::string tooltip) {
        ui::Rect box = ui_.place({std::ceil(ui_.fonts().measure(style, label)) + mark + 6, style.line_height});
        if (ui_.measuring()) return;
        ui_.node(key, {.text = std::string(label), .box = box, .style = style, .tooltip = std::move(tooltip)});
        ui_.paint().icon(box.cut_left(mark).center(), icon, color, mark);
        ui_.paint().text({box.x + 6, box.y}, style, color, label);
    };
    if (sync_.is_waiting(artifact_.graph.versions().back())) {
        const auto& status_words = ui::words<SyncWords>();
        return show("waiting", status_words.waiting, ui::Icon{"clock"}, ui::color::warning,
                    std::string(status_words.waiting_help));
    }
    const auto index = static_cast<std::size_t>(artifact_.graph.head().status);
    show("status", ui::words<EditingWords>().statuses.at(index), icons.at(index), colors.at(index), state_.chain);
}

void Editor::last_editor() {
    const Version* version = &artifact_.graph.head();
    // A merge that the relay made by itself brings in its later parent.
    if (version->transform.automatic) version = &artifact_.graph.versions()[std::ranges::max(version->parents)];
    const bool is_by_hand = version->transform.type == Author::human && version->transform.name != "changed_on_disk";
    if (sync_.project.is_shared && is_by_hand && version->author != sync_.account.name)
        ui::text(ui_, ui::format(ui::words<EditingWords>().edited_by, {version->author}), ui::caption_text);
}

void Editor::buttons(bool quiet, bool is_cramped) {
    const auto& words = ui::words<EditingWords>();
    const auto small_button = [&](Phrase name, ui::Icon icon, bool hidden) {
        return ui::button(ui_, name, {.kind = ui::ButtonKind::ghost, .icon = icon, .icon_only = true, .quiet = hidden});
    };
    const VersionGraph& graph = artifact_.graph;
    const bool selected = !state_.selection.text.empty();
    if (selected) {
        if (small_button(words.lock_selection, ui::Icon{"lock"}, false)) {
            const auto [text, start, version_id] = std::exchange(state_.selection, {});
            ctx_.submit(Lock{{.artifact_id = artifact_.id, .text = text}, start, version_id});
        }
    } else {
        const Version& head = graph.head();
        const bool is_ai_edit = head.transform.type == Author::llm && !head.parents.empty();
        if (is_ai_edit && !sync_.read_only && small_button(words.undo, ui::Icon{"undo-2"}, false)) {
            ctx_.submit(SetHead{.artifact_id = artifact_.id, .version_id = graph.versions()[head.parents.front()].id});
        }
        if (small_button(words.history, ui::Icon{"history"}, quiet && !is_ai_edit))
            ctx_.actions.push_back(ShowLineage{artifact_.id});
    }
    if (sync_.is_closed()) return;

    if (!ui_.measuring()) state_.ai_button = ui_.id("ai");
    if (ui::button(ui_, selected ? words.edit_selection : words.edit_with_ai,
                   {.kind = selected ? ui::ButtonKind::secondary : ui::ButtonKind::ghost,
                    .icon = ui::Icon{"sparkles"},
                    .icon_only = is_cramped,
                    .disabled = has_refused_edit(sync_, artifact_),
                    .key = "ai"})) {
        state_.scope = std::exchange(state_.selection, {});
    }
}

void Editor::lock_list() {
    if (artifact_.locks.empty()) return;
    const auto& words = ui::words<EditingWords>();
    const ui::CardOptions look{
        .name = words.locks, .fill = ui::color::panel, .border = std::nullopt, .padding = 0, .gap = 0};
    ui::card(ui_, look, [&] {
        for (const TextLock& lock : artifact_.locks) {
            const std::string quoted = excerpt(lock.text, max_quoted_bytes);
            ui_.row({}, [&] {
                ui::gap(ui_, 0);
                ui::icon(ui_, ui::Icon{"lock"}, ui::color::muted, 14);
                ui_.stretch([&] { ui::text(ui_, quoted, ui::muted_line); });
                // While it is being typed in, the lock has yet to follow.
                if (state_.version_id == artifact_.graph.head().id &&
                    !is_in_force(lock, state_.version_id, state_.text))
                    ui::badge(ui_, words.lock_waits);
                if (!sync_.read_only && ui::icon_button(ui_, ui::format(words.unlock, {quoted}), ui::Icon{"x"}))
                    unlock(lock);
            });
        }
    });
}

std::string Editor::why_conflicted() const {
    const auto& words = ui::words<EditingWords>();
    const Version& newest = artifact_.graph.versions().back();
    if (!newest.unresolved) return std::string(words.conflict);
    if (const auto& defect = newest.transform.defect) return ui::format(words.held_back, {explain(*defect)});
    const auto& task = artifact_.last_task;
    return task && VersionId(task->task.id) == newest.id && task->error ? explain(*task->error)
                                                                        : std::string(words.conflict);
}

void Editor::problems() {
    if (sync_.read_only) return;
    const auto& words = ui::words<EditingWords>();
    const Outgoing* edit = unconfirmed_edit(sync_, artifact_);
    if (edit != nullptr && edit->is_refused()) refusal_banner(ui_, *edit, ctx_.actions);

    const auto& task = artifact_.last_task;
    const bool failed = state_.task_failed && task && task->error && task->task.id != state_.dismissed_task;
    const bool left_a_branch = failed && artifact_.graph.find(VersionId(task->task.id)) != nullptr;
    if (failed && !left_a_branch && task_failure(ui_, sync_, *task, ctx_.actions))
        state_.dismissed_task = task->task.id;

    const Version& head = artifact_.graph.head();
    if (head.transform.defect && head.parents.empty() && head.id != state_.dismissed_defect &&
        ui::dismissible_banner(ui_, ui::Tone::warning, explain(*head.transform.defect)))
        state_.dismissed_defect = head.id;
    if (!artifact_.moved_by.empty() && artifact_.moved_by != sync_.account.name && sync_.project.is_shared) {
        ui::text(ui_, ui::format(words.moved_by, {artifact_.moved_by, artifact_.graph.index_of(head.id) + 1}),
                 ui::caption_text);
    }

    if (state_.conflicted) {
        ui::banner(ui_, ui::Tone::warning, why_conflicted(), [&] {
            if (ui::button(ui_, words.resolve)) ctx_.actions.push_back(ShowLineage{artifact_.id});
        });
    } else if (const EditSession* edit_session = edit_session_in(sync_, artifact_);
               edit_session != nullptr && edit == nullptr && edit_session->base != artifact_.graph.head().id) {
        // The source editor takes the change in at the next pause, if it can.
        if (state_.source.id == 0 || state_.source.tried_merge.second == head.id)
            ui::text(ui_, words.changed_meanwhile, ui::caption_text);
    }
}

void Editor::notices() {
    lock_list();
    problems();
    for (const TaskState& running : sync_.open->state.tasks) {
        const Task& task = running.task;
        if (task.kind != TaskKind::edit || task.inputs.front().artifact_id != artifact_.id) continue;
        task_progress(ui_, ui::format(ui::words<EditingWords>().editing, {task.requirements}), running, ctx_.actions);
    }
    for (const Outgoing& outgoing : sync_.outbox) {
        const auto* edit = std::get_if<AiEdit>(&outgoing.command.request);
        if (edit == nullptr || !outgoing.is_waiting() || !std::ranges::contains(edit->artifact_ids, artifact_.id))
            continue;
        ui::text(ui_, ui::format(ui::words<EditingWords>().edit_waits, {edit->requirements}), ui::muted_line);
    }
}

void Editor::ai_form(const ui::BodyRef& lead) {
    if (!state_.scope) return;
    const auto& words = ui::words<EditingWords>();
    const std::string& passage = state_.scope->text;
    const std::string scope =
        passage.empty() ? "" : ui::format(words.only_passage, {excerpt(passage, max_quoted_bytes)});
    std::string& requirements = form_draft(ctx_.drafts, artifact_.id, "requirements");
    const FormResult result = request_form(ui_,
                                           {.field = words.what_to_change,
                                            .submit = words.apply,
                                            .scope = scope,
                                            .lead =
                                                [&] {
                                                    if (lead) lead();
                                                }},
                                           requirements);
    if (result == FormResult::open) return;
    if (result == FormResult::submitted) {
        ctx_.submit(AiEdit{.artifact_ids = {artifact_.id},
                           .requirements = std::exchange(requirements, {}),
                           .selection = state_.scope->text,
                           .selection_start = state_.scope->start,
                           .selection_version_id = state_.scope->version_id});
    }
    state_.scope.reset();
    ui_.focus(state_.ai_button);
}

const TextLock* Editor::title_lock() const {
    const auto found = std::ranges::find_if(artifact_.locks, [&](const TextLock& lock) {
        return !lock.is_anchored() && lock.text == trim(state_.text.title);
    });
    return found == artifact_.locks.end() ? nullptr : &*found;
}

bool Editor::is_title_locked() const { return title_lock() != nullptr; }

void Editor::lock_title(const std::string& title) { ctx_.submit(Lock{{.artifact_id = artifact_.id, .text = title}}); }

void Editor::unlock(const TextLock& lock) {
    ctx_.submit(Unlock{{.artifact_id = artifact_.id, .text = lock.text}, lock.place.lock_id});
}

void Editor::unlock_title() {
    if (const TextLock* lock = title_lock()) unlock(*lock);
}

}  // namespace stemma::app
