#pragma once

#include <optional>
#include <string>
#include <vector>

#include "memory/standing_decision.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// The decisions that stand for the whole project, as the relay lists them.
namespace stemma::app {

struct SupersedeForm {
    StandingDecision decision;
    std::string reason;
    std::string search;
    std::optional<StandingDecision> successor;
};

struct ProjectDecisions {
    static constexpr std::size_t page_size = 20;

    std::optional<std::string> feature_path;  ///< The open session's when they were last asked for.
    std::string request_id;                   ///< Of the one in flight.
    std::optional<StandingDecisions> all;
    std::string problem;

    std::string search;
    std::vector<std::size_t> found;  ///< Indices into `all`, that feature's first.
    std::size_t shown = page_size;

    std::optional<SupersedeForm> form;
    bool is_busy = false;
    DecisionId refused;  ///< The one that `refusal` is about.
    std::string refusal;

    std::string file_path;  ///< Of the file that is being read in the list's place.
    std::string file_text;
};

struct LoadProjectDecisions {};

struct ActOnDecision {
    enum class Act { supersede, reinstate, write_adr, read_file };
    Act act = Act::supersede;
    StandingDecision decision;
    Json body = Json::object();
};

void update(ProjectDecisions& state, UpdateContext& ctx, const Action& action);
/// Works out `found` afresh.
void search_decisions(ProjectDecisions& state);
[[nodiscard]] std::string feature_of(const SyncState& sync);

/// The body of the dialog. Returns whether the person has left it for a session.
[[nodiscard]] bool project_decisions(ui::Ui& ui, const SyncState& sync, ProjectDecisions& state, Actions& actions);

}  // namespace stemma::app
