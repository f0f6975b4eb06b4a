#include "features/decisions/decisions.hpp"

#include <algorithm>
#include <utility>

#include "features/decisions/decision_parts.hpp"
#include "features/decisions/words.hpp"
#include "features/editing/requests.hpp"
#include "features/navigation/navigation.hpp"

namespace stemma::app {
namespace {

class SessionDecisionsView {
public:
    SessionDecisionsView(ui::Ui& ui, const SyncState& sync, DecisionForm& state, ProjectDecisions& project,
                         Actions& actions)
        : ui_(ui), sync_(sync), session_(sync.open->state), state_(state), project_(project), actions_(actions) {}

    void show() {
        auto& draft = state_.draft;
        // One that was removed elsewhere while it was being reworded goes on as a new one.
        if (draft && !std::ranges::contains(session_.decisions, draft->id, &Decision::id)) draft->id.clear();
        ui::text(ui_, session_.decisions.empty() ? words_.none : words_.help, ui::muted_text);
        ui_.column({}, [&] {
            for (const Decision& decision : session_.decisions)
                draft && draft->id == decision.id ? form(*draft) : card(decision);
            if (draft && draft->id.empty()) form(*draft);
            if (!draft && !sync_.is_closed() && ui::button(ui_, words_.add, {.icon = ui::Icon{"plus"}}))
                next_draft_ = Decision{};
        });
        ui::problem_banner(ui_, sync_.notice);
        if (cancelled_ || next_draft_) state_ = {.draft = std::move(next_draft_)};
    }

private:
    void card(const Decision& decision) {
        const Supersession* superseded = session_.supersession_of(decision.id);
        ui::card(ui_, {.name = decision.text, .padding = ui::space::md, .gap = 2}, [&] {
            ui_.row({.gap = 0}, [&] {
                ui_.row({.gap = ui::space::xs}, [&] { decision_badges(ui_, decision.kind, superseded); });
                ui_.stretch();
                buttons(decision);
            });
            decision_text(ui_, decision.text, superseded);
        });
    }

    void buttons(const Decision& decision) {
        if (!decision.message_id.empty() && ui::icon_button(ui_, words_.go_to_message, ui::Icon{"message-square"})) {
            actions_.push_back(ShowDecisions{false});
            actions_.push_back(ShowMessage{decision.message_id});
        }
        if (sync_.is_closed()) return;
        if (const StandingDecision* standing = as_standing(decision)) return supersede_button(*standing);
        const auto press = [&](Phrase name, ui::Icon icon) {
            const bool is_busy = state_.draft || (sync_.awaits_relay() && !sync_.is_offline());
            return ui::icon_button(ui_, name, icon, is_busy);
        };
        if (press(words_.edit, ui::Icon{"pencil"})) next_draft_ = decision;
        if (press(words_.remove, ui::Icon{"trash-2"}))
            actions_.push_back(Submit{RemoveDecision{.decision_id = decision.id}});
    }

    /// Null unless the project keeps to it, since the session was finished once.
    [[nodiscard]] const StandingDecision* as_standing(const Decision& decision) const {
        if (!project_.all || session_.is_private) return nullptr;
        const auto found = std::ranges::find_if(*project_.all, [&](const StandingDecision& each) {
            return each.id == decision.id && each.session_id == session_.id;
        });
        return found == project_.all->end() ? nullptr : &*found;
    }

    void supersede_button(const StandingDecision& decision) {
        if (decision.superseded_by ||
            !ui::button(ui_, words_.supersede_more,
                        {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"replace"}, .small = true}))
            return;
        project_.form = {.decision = decision};
        project_.search = decision.text;
        search_decisions(project_);
        actions_.push_back(ShowDecisions{.of_project = true});
    }

    void form(Decision& draft) {
        const auto extras = [&] {
            const auto picked = ui::segments(ui_, words_.kind, {words_.kinds.begin(), words_.kinds.end()},
                                             static_cast<std::size_t>(draft.kind));
            if (picked) draft.kind = static_cast<DecisionKind>(*picked);
            ui::problem_banner(ui_, state_.submission.problem());
        };
        const FormResult result = request_form(
            ui_, {.field = words_.text, .submit = ui::words<ui::CommonWords>().save, .extras = extras}, draft.text);
        cancelled_ |= result == FormResult::cancelled;
        if (result != FormResult::submitted) return;
        state_.submission.send(draft.id.empty() ? CommandPayload(AddDecision{.kind = draft.kind, .text = draft.text})
                                                : CommandPayload(EditDecision{
                                                      .decision_id = draft.id, .kind = draft.kind, .text = draft.text}),
                               actions_);
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    const SessionState& session_;
    DecisionForm& state_;
    ProjectDecisions& project_;
    Actions& actions_;
    const DecisionWords& words_ = ui::words<DecisionWords>();
    std::optional<Decision> next_draft_;
    bool cancelled_ = false;
};

}  // namespace

void decisions_button(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    if (sync.has_ready_session() &&
        ui::icon_button(ui, ui::words<DecisionWords>().decisions, ui::Icon{"list-checks"})) {
        actions.push_back(DismissNotice{});
        actions.push_back(ShowDecisions{});
    }
}

void update(DecisionsState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowDecisions& show) {
        state.is_open = show.open;
        state.of_project = show.of_project && !ctx.sync.is_export();
        // The session's own list needs to know which of them stand.
        const bool may_change = ctx.sync.has_ready_session() && !ctx.sync.is_closed() && !ctx.sync.is_offline();
        if (state.is_open && (state.of_project || may_change)) ctx.dispatch(LoadProjectDecisions{});
    });
    action.on([&](const SessionChanged&) { state = {}; });
    action.on([&](const ProjectChanged&) { state = {}; });
}

void decisions_dialog(ui::Ui& ui, const SyncState& sync, DecisionsState& state, ProjectDecisions& project,
                      Actions& actions) {
    const bool has_session = sync.has_ready_session();
    if (has_session && state.form.submission.follow(sync, actions)) state.form = {};
    if (!state.is_open || (!has_session && !state.of_project)) return;
    const auto& words = ui::words<DecisionWords>();
    bool has_left = false;
    const bool dismissed = ui::dialog(ui, has_session ? words.decisions : words.project_decisions, {.width = 600}, [&] {
        if (has_session && !sync.is_export()) {
            if (const auto picked =
                    ui::tabs(ui, words.scope, {words.this_session, words.project}, state.of_project ? 1 : 0))
                actions.push_back(ShowDecisions{.of_project = *picked == 1});
        }
        if (!state.of_project) return SessionDecisionsView(ui, sync, state.form, project, actions).show();
        has_left |= project_decisions(ui, sync, project, actions);
    });
    if (dismissed || has_left) {
        project.file_path.clear();
        actions.push_back(ShowDecisions{false});
    }
}

void feature_decisions_notice(ui::Ui& ui, const SyncState& sync, const ProjectDecisions& project, Actions& actions) {
    const std::string feature = feature_of(sync);
    if (feature.empty() || sync.is_closed() || !sync.open->state.messages.empty()) return;
    if (project.feature_path != feature) {
        if (!ui.measuring()) actions.push_back(LoadProjectDecisions{});
        return;
    }
    if (!project.all) return;
    const auto count = std::ranges::count_if(*project.all, [&](const StandingDecision& each) {
        return each.feature_path == feature && !each.superseded_by && !each.is_private &&
               each.session_id != sync.open->state.id;
    });
    if (count == 0) return;
    const auto& words = ui::words<DecisionWords>();
    ui::banner(ui, ui::Tone::neutral, ui::format(count == 1 ? words.feature_has_one : words.feature_has, {count}), [&] {
        if (ui::button(ui, words.show)) actions.push_back(ShowDecisions{.of_project = true});
    });
}

}  // namespace stemma::app
