#include <algorithm>

#include "features/decisions/decision_parts.hpp"
#include "features/decisions/project_decisions.hpp"
#include "features/decisions/words.hpp"
#include "features/editing/requests.hpp"
#include "memory/withdrawal.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

using Act = ActOnDecision::Act;

bool is_same_decision(const StandingDecision& one, const StandingDecision& other) {
    return one.id == other.id && one.session_id == other.session_id;
}

class ProjectDecisionsView {
public:
    ProjectDecisionsView(ui::Ui& ui, const SyncState& sync, ProjectDecisions& state, Actions& actions)
        : ui_(ui), sync_(sync), state_(state), actions_(actions) {}

    bool show() {
        if (!state_.file_path.empty()) {
            file();
        } else if (!state_.problem.empty()) {
            const bool is_offline = sync_.is_offline();
            ui::banner(ui_, is_offline ? ui::Tone::warning : ui::Tone::danger,
                       is_offline ? std::string_view(words_.offline) : state_.problem, [&] {
                           if (ui::button(ui_, words_.retry)) actions_.push_back(LoadProjectDecisions{});
                       });
        } else if (state_.all) {
            list(*state_.all);
        } else {
            ui::spinner(ui_, words_.loading);
        }
        return has_left_;
    }

private:
    void list(const StandingDecisions& all) {
        ui::text(ui_, all.empty() ? words_.none_in_project : words_.project_help, ui::muted_text);
        if (all.empty()) return;
        if (ui::text_field(ui_, words_.search, state_.search, {.placeholder = words_.search, .labelled = false})
                .changed) {
            state_.shown = ProjectDecisions::page_size;
            search_decisions(state_);
        }
        if (state_.found.empty()) ui::text(ui_, ui::format(words_.no_match, {trim(state_.search)}), ui::muted_text);
        const std::size_t count = std::min(state_.shown, state_.found.size());
        ui_.column({}, [&] {
            for (std::size_t i = 0; i < count; ++i) card(all[state_.found[i]]);
            const std::size_t rest = state_.found.size() - count;
            if (rest > 0 && ui::button(ui_, ui::format(words_.show_more, {rest}), {.key = "more"}))
                state_.shown += ProjectDecisions::page_size;
        });
    }

    void card(const StandingDecision& decision) {
        const Supersession* superseded = decision.superseded_by ? &*decision.superseded_by : nullptr;
        ui::card(ui_, {.name = decision.text, .padding = ui::space::md, .gap = ui::space::xs}, [&] {
            ui_.row({.gap = ui::space::xs}, [&] {
                decision_badges(ui_, decision.kind, superseded);
                if (decision.is_private) ui::badge(ui_, words_.only_you, ui::Tone::neutral, ui::Icon{"lock"});
                if (!decision.feature_path.empty() && decision.feature_path == state_.feature_path)
                    ui::badge(ui_, words_.this_feature, ui::Tone::accent);
                ui_.stretch();
                ui::text(ui_, decision.date, ui::caption_text);
            });
            decision_text(ui_, decision.text, superseded);
            if (!decision.successor_text.empty())
                ui::text(ui_, ui::format(words_.replaced_by, {decision.successor_text}));
            if (state_.form && is_same_decision(state_.form->decision, decision)) {
                form();
            } else {
                footer(decision);
            }
            if (state_.refused == decision.id) ui::banner(ui_, ui::Tone::danger, state_.refusal);
        });
    }

    bool press(std::string_view label, ui::Icon icon, float room = 0) {
        const std::string fitted =
            room > 0 ? ui_.fonts().ellipsize(ui::type::caption, label, room - 3 * ui::space::lg) : "";
        return ui::button(ui_, room > 0 ? fitted : label,
                          {.kind = ui::ButtonKind::ghost, .icon = icon, .small = true, .name = label}) &&
               !state_.is_busy;
    }

    void footer(const StandingDecision& decision) {
        constexpr float room_for_one_line = 480;
        constexpr float room_for_buttons = 220;
        const float width = ui_.available_width();
        const bool has_both = !decision.session_id.empty() && !decision.path.empty();
        const bool is_one_line = width >= room_for_one_line;
        const float room = is_one_line ? width - room_for_buttons : width;
        const auto session_link = [&] {
            if (!press(ui::title_or_untitled(decision.topic), ui::Icon{"message-square"}, room)) return;
            actions_.push_back(OpenSessionById{decision.session_id});
            has_left_ = true;
        };
        const auto file_link = [&] {
            if (press(decision.path, ui::Icon{"file-text"}, room))
                actions_.push_back(ActOnDecision{Act::read_file, decision});
        };
        ui_.column({.gap = 0}, [&] {
            if (has_both) ui_.row({}, session_link);
            ui_.row({.gap = 0}, [&] {
                decision.path.empty() ? session_link() : file_link();
                ui_.stretch();
                if (is_one_line) buttons(decision);
            });
            if (!is_one_line && sync_.may_edit()) ui_.row({.gap = 0}, [&] { buttons(decision); });
        });
    }

    void buttons(const StandingDecision& decision) {
        if (!sync_.may_edit()) return;
        if (sync_.ends_in_feature() && check_adr_wanted(decision) && press(words_.write_adr, ui::Icon{"file-plus"}))
            actions_.push_back(ActOnDecision{Act::write_adr, decision});
        if (!decision.superseded_by) {
            if (press(words_.supersede_more, ui::Icon{"replace"})) state_.form = {.decision = decision};
        } else if (!decision.superseded_by->author.empty() && !withdrawal::is_one(*decision.superseded_by) &&
                   press(words_.undo, ui::Icon{"undo-2"})) {
            actions_.push_back(ActOnDecision{Act::reinstate, decision});
        }
    }

    void form() {
        SupersedeForm& form = state_.form.value();
        const auto extras = [&] {
            successor_picker(form);
            ui::text(ui_, words_.supersede_help, ui::caption_text);
        };
        const FormResult result =
            request_form(ui_, {.field = words_.why, .submit = words_.supersede, .extras = extras}, form.reason);
        if (result == FormResult::submitted && !state_.is_busy) {
            Json body{{"reason", form.reason}};
            if (form.successor) {
                body["successor_id"] = form.successor->id;
                body["successor_session_id"] = form.successor->session_id;
            }
            actions_.push_back(ActOnDecision{Act::supersede, form.decision, std::move(body)});
        }
        if (result != FormResult::cancelled) return;
        state_.form.reset();
        state_.refused.clear();
    }

    void successor_picker(SupersedeForm& form) {
        if (form.successor) {
            if (ui::dismissible_banner(ui_, ui::Tone::accent, ui::format(words_.replaced_by, {form.successor->text})))
                form.successor.reset();
            return;
        }
        ui::text_field(ui_, words_.successor, form.search, {.placeholder = words_.successor, .labelled = false});
        const StandingDecisions offered = successors_for(form);
        std::vector<std::string> labels;
        labels.reserve(offered.size());
        for (const StandingDecision& each : offered) labels.push_back(each.text);
        if (labels.empty()) return;
        if (const auto picked = ui::option_list(ui_, words_.successors, labels, ui::Icon{"list-checks"}, std::nullopt))
            form.successor = offered[*picked];
    }

    /// The open session's newest, since they are the likeliest, and the project's once a word is typed.
    [[nodiscard]] StandingDecisions successors_for(const SupersedeForm& form) const {
        constexpr std::size_t most = 4;
        StandingDecisions offered;
        const auto offer = [&](const StandingDecision& each) {
            if (offered.size() < most && each.id != form.decision.id && !each.superseded_by &&
                (!each.is_private || each.session_id == form.decision.session_id) &&
                holds_words(each.text, form.search) && !std::ranges::contains(offered, each.id, &StandingDecision::id))
                offered.push_back(each);
        };
        if (sync_.has_ready_session() && !sync_.open->state.is_example) {
            const SessionState& session = sync_.open->state;
            std::vector<Decision> own = session.decisions_in_force();
            std::ranges::reverse(own);
            for (const Decision& each : own)
                offer({.id = each.id, .text = each.text, .session_id = session.id, .is_private = session.is_private});
        }
        if (state_.all && !is_blank(form.search)) std::ranges::for_each(*state_.all, offer);
        return offered;
    }

    void file() {
        constexpr std::size_t max_bytes = 20'000;
        bool is_done = false;
        ui_.row({}, [&] {
            is_done |= ui::button(
                ui_, words_.back,
                {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"arrow-left"}, .icon_only = true, .autofocus = true});
            ui_.stretch([&] { ui::text(ui_, state_.file_path, ui::muted_line); });
        });
        ui::card(ui_, ui::quiet_card, [&] {
            const std::string_view start = whole_characters(state_.file_text, max_bytes);
            ui::text(ui_, std::string(trim(start)) + (start.size() < state_.file_text.size() ? "…" : ""));
        });
        if (is_done) state_.file_path.clear();
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    ProjectDecisions& state_;
    Actions& actions_;
    const DecisionWords& words_ = ui::words<DecisionWords>();
    bool has_left_ = false;
};

}  // namespace

bool project_decisions(ui::Ui& ui, const SyncState& sync, ProjectDecisions& state, Actions& actions) {
    return ProjectDecisionsView(ui, sync, state, actions).show();
}

}  // namespace stemma::app
