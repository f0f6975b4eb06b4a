#include "features/decisions/project_decisions.hpp"

#include <algorithm>
#include <array>

#include "export/escape.hpp"
#include "sync/http.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

std::string feature_route(const SyncState& sync, const std::string& rest) {
    return decisions_route(sync.project.id, feature_of(sync), rest);
}

void load_decisions(ProjectDecisions& state, UpdateContext& ctx) {
    state.feature_path = feature_of(ctx.sync);
    state.request_id = ctx.new_id();
    state.problem.clear();
    ctx.fetch({"GET", feature_route(ctx.sync, "")},
              [id = state.request_id](ProjectDecisions& state, UpdateContext&, const HttpResponse& answer) {
                  if (state.request_id != id) return;
                  state.is_busy = false;
                  auto all = read_fields<StandingDecisions>(body_of(answer));
                  if (!succeeded(answer) || !all) {
                      state.problem = reason_for(answer);
                      return;
                  }
                  state.all = std::move(*all);
                  search_decisions(state);
              });
}

void act_on_decision(ProjectDecisions& state, UpdateContext& ctx, const ActOnDecision& asked) {
    constexpr std::array routes{"/supersede", "/reinstate", "/adr", "/file"};
    const bool reads = asked.act == ActOnDecision::Act::read_file;
    const std::string path = feature_route(ctx.sync, '/' + percent_encode(asked.decision.id, "") +
                                                         routes.at(static_cast<std::size_t>(asked.act))) +
                             "&session_id=" + asked.decision.session_id;
    state.is_busy = true;
    state.refused.clear();
    ctx.fetch({reads ? "GET" : "POST", path, reads ? Json() : asked.body},
              [reads, id = asked.decision.id](ProjectDecisions& state, UpdateContext& ctx, const HttpResponse& answer) {
                  if (!state.is_busy) return;
                  if (!succeeded(answer)) {
                      state.refused = id;
                      state.refusal = reason_for(answer);
                  } else if (reads) {
                      const Json file = body_of(answer);
                      state.file_path = text_member(file, "path");
                      state.file_text = text_member(file, "text");
                  } else {
                      state.form.reset();
                      return load_decisions(state, ctx);
                  }
                  state.is_busy = false;
              });
}

}  // namespace

std::string feature_of(const SyncState& sync) { return sync.has_ready_session() ? sync.open->state.feature_path : ""; }

void search_decisions(ProjectDecisions& state) {
    state.found.clear();
    if (!state.all) return;
    const std::string feature = state.feature_path.value_or("");
    for (const bool of_feature : {true, false}) {
        for (std::size_t i = 0; i < state.all->size(); ++i) {
            const StandingDecision& each = (*state.all)[i];
            if ((!feature.empty() && each.feature_path == feature) == of_feature &&
                holds_words(each.text + ' ' + each.topic + ' ' + each.path + ' ' + each.feature_path,
                            one_line(state.search)))
                state.found.push_back(i);
        }
    }
}

void update(ProjectDecisions& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const LoadProjectDecisions&) { load_decisions(state, ctx); });
    action.on([&](const ActOnDecision& asked) { act_on_decision(state, ctx, asked); });
    action.on([&](const SessionChanged&) { state = {}; });
    action.on([&](const ProjectChanged&) { state = {}; });
}

}  // namespace stemma::app
