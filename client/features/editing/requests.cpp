#include "features/editing/requests.hpp"

#include <utility>

#include "features/drafts/drafts.hpp"
#include "features/editing/words.hpp"
#include "i18n/error_text.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"

namespace stemma::app {
namespace {

std::optional<CommandPayload> request_again(const OpenSession& open, const Task& task) {
    std::vector<ArtifactId> ids;
    ids.reserve(task.inputs.size());
    for (const VersionRef& input : task.inputs) ids.push_back(input.artifact_id);
    switch (task.kind) {
        case TaskKind::generate: {
            const Collection* made = open.state.find_collection(collection_id_of(task.id));
            const std::size_t left = made != nullptr && made->size < task.count ? task.count - made->size : task.count;
            return GenerateIdeas{.brief = task.requirements, .count = left, .kind = task.card_kind};
        }
        case TaskKind::combine: return CombineIdeas{.artifact_ids = ids, .requirements = task.requirements};
        case TaskKind::expand:
            return ExpandIdea{.artifact_id = ids.front(), .requirements = task.requirements, .doc_type = task.doc_type};
        case TaskKind::compare: return FillComparison{.comparison_id = task.comparison_id};
        case TaskKind::propose_cards: return ProposeCards{.artifact_ids = ids};
        case TaskKind::propose_merge:
        case TaskKind::check_implementation:
        case TaskKind::draft_spec: return std::nullopt;
        case TaskKind::edit: break;
    }
    if (!task.comment_ids.empty())
        return SendComments{
            .artifact_id = ids.front(), .comment_ids = task.comment_ids, .requirements = task.requirements};
    AiEdit edit{.artifact_ids = ids, .requirements = task.requirements};
    if (task.passage) {
        const Artifact& artifact = *open.state.find_artifact(ids.front());
        edit.selection_version_id = task.inputs.front().version_id;
        edit.selection = task.passage->of(open.content_of(artifact, artifact.graph.at(edit.selection_version_id)).body);
        edit.selection_start = task.passage->begin;
    }
    return edit;
}

}  // namespace

FormResult request_form(ui::Ui& ui, const RequestForm& form, std::string& requirements) {
    FormResult result = FormResult::open;
    const auto contents = [&] {
        if (!form.scope.empty()) ui::text(ui, form.scope, ui::muted_line);
        const ui::FieldResult field =
            ui::text_field(ui, form.field, requirements,
                           {.placeholder = form.field, .max_lines = 5, .labelled = false, .autofocus = true});
        const bool ready = form.may_be_blank || !is_blank(requirements);
        if (form.extras) form.extras();
        ui::problem_banner(ui, form.problem);
        ui.row({}, [&] {
            if (form.lead) form.lead();
            ui.stretch();
            if (ui::button(ui, ui::words<ui::CommonWords>().cancel, {.kind = ui::ButtonKind::ghost}))
                result = FormResult::cancelled;
            if (ui::button(ui, form.submit, {.kind = ui::ButtonKind::primary, .disabled = !ready}))
                result = FormResult::submitted;
        });
        if (field.submitted && ready) result = FormResult::submitted;
    };
    constexpr float padding = ui::space::md;
    const float width = ui.available_width();
    const ui::Rect box = ui.place({width, ui.measure(width - 2 * padding, {}, contents) + 2 * padding});
    if (ui.measuring()) return result;

    ui.paint().fill(box, ui::color::panel, ui::radius::card);
    const ui::NodeId id =
        ui.node(form.submit, {.box = box, .keys = {"Escape"}}, [&] { ui.column_at(box.inset(padding), {}, contents); });
    return ui.key_pressed(id, "Escape") ? FormResult::cancelled : result;
}

void task_progress(ui::Ui& ui, std::string_view label, const TaskState& task, Actions& actions) {
    const auto& words = ui::words<EditingWords>();
    ui.row({}, [&] {
        ui::spinner(ui, "");
        ui.stretch([&] { ui::text(ui, task.stopping ? words.stopping : label, ui::muted_line); });
        if (ui::button(ui, words.stop,
                       {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"square"}, .disabled = task.stopping})) {
            actions.push_back(Submit{StopTurn{.task_id = task.task.id}});
        }
    });
}

void refusal_banner(ui::Ui& ui, const Outgoing& refused, Actions& actions, const ui::BodyRef& controls) {
    const auto& words = ui::words<EditingWords>();
    ui::banner(ui, ui::Tone::danger, ui::format(words.not_saved, {refused.refusal}), [&] {
        if (controls) controls();
        if (ui::icon_button(ui, words.retry, ui::Icon{"rotate-cw"})) actions.push_back(Resend{refused.command.id});
        if (ui::icon_button(ui, words.discard, ui::Icon{"trash-2"})) actions.push_back(ask_to_discard(refused));
    });
}

bool has_failed(const TaskState& task) { return task.error && task.error->code != ErrorCode::stopped; }

std::string source_titles(const SessionState& session, const std::vector<VersionRef>& sources) {
    const auto& words = ui::words<EditingWords>();
    std::string titles;
    for (const VersionRef& source : sources) {
        const std::string& title = session.find_artifact(source.artifact_id)->graph.at(source.version_id).title;
        ui::append_item(titles, " + ", ui::format(words.quoted, {ui::title_or_untitled(title)}));
    }
    return titles;
}

bool task_failure(ui::Ui& ui, const SyncState& sync, const TaskState& failed, Actions& actions) {
    constexpr std::size_t request_bytes = 200;
    const auto& words = ui::words<EditingWords>();
    const Task& task = failed.task;
    // What was made says so itself, and the merge dialog speaks for a proposal.
    if (failed.error->code == ErrorCode::source_lock_changed || task.kind == TaskKind::propose_merge) return false;
    std::string reason = explain(*failed.error);
    if (!is_blank(task.requirements))
        reason = ui::format(words.failed_request, {reason, excerpt(task.requirements, request_bytes)});
    bool retried = false;
    const bool dismissed = ui::dismissible_banner(ui, ui::Tone::danger, reason, [&] {
        if (!failed.unused.empty()) markdown::copy_button(ui, words.copy_reply, [&] { return failed.unused; });
        if (sync.is_closed() || !ui::button(ui, words.retry)) return;
        if (auto request = request_again(*sync.open, task)) actions.push_back(Submit{.request = std::move(*request)});
        retried = true;
    });
    return dismissed || retried;
}

}  // namespace stemma::app
