#include <algorithm>

#include <utf8proc.h>

#include "api/api.hpp"
#include "encoding/utf8.hpp"
#include "memory/withdrawal.hpp"
#include "system/clock.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"
#include "workspace/features.hpp"

namespace stemma {
namespace {

/// Without case, accents and width.
std::string folded_for_search(std::string_view text) {
    return one_line(compose(repair_utf8(text), UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
}

MemorySources memory_seen_by(const ApiRequest& request, const Project& project) {
    const Rights& caller = request.caller;
    if (!caller.opens_files_of(project.id)) return project.session_memory(caller.private_reader());
    const std::string feature = request.parameter("feature");
    const auto found = feature.empty() ? FeaturePlan{} : find_feature(project.root, feature).value_or(FeaturePlan{});
    return project.memory(caller.private_reader(), found.path);
}

Result<ApiReply> search_decisions(Relay& relay, const ApiRequest& request) {
    const std::string words = folded_for_search(request.parameter("query"));
    return relay.projects().find(request.parameter("id")).transform([&](const auto& project) {
        StandingDecisions found = gather_decisions(memory_seen_by(request, *project));
        std::erase_if(found, [&](const StandingDecision& each) {
            return !words.empty() && !holds_words(folded_for_search(each.text), words);
        });
        return ApiReply{200, write_fields(found)};
    });
}

/// A request about one of the decisions that its caller sees.
struct DecisionRequest {
    Relay& relay;
    const ApiRequest& request;
    const Project& project;
    const MemorySources& memory;
    const StandingDecisions& all;
    const StandingDecision& decision;

    [[nodiscard]] Result<Seq> submit(const SessionId& session_id, CommandPayload command) const {
        return relay.find(session_id).and_then([&](const std::shared_ptr<Session>& session) {
            return session->submit({random_uuid(), std::move(command)}, {ActorKind::person, request.caller.name});
        });
    }
    [[nodiscard]] bool is_superseded_in_log(const StandingDecision& copy) const {
        const auto session = relay.find(copy.session_id);
        return session && (*session)->read_log(
                              [&](const SessionLog& log) { return log.state().supersession_of(copy.id) != nullptr; });
    }
    [[nodiscard]] AuditEntry audit_entry(std::string_view action) const {
        return {.account = request.caller.name,
                .action = std::string(action),
                .project_id = project.id,
                .detail = decision.path};
    }
};

// A fork that rewords a decision keeps its id, so `session_id` may have to tell two apart.
Result<ApiReply> call_on_decision(Relay& relay, Result<ApiReply> (*handle)(const DecisionRequest&),
                                  const ApiRequest& request) {
    const auto project = relay.projects().find(request.parameter("id"));
    if (!project) return propagate(project);
    const MemorySources memory = memory_seen_by(request, **project);
    const StandingDecisions all = gather_decisions(memory);
    const DecisionId id = request.parameter("decision_id");
    const SessionId session_id = request.parameter("session_id");
    const auto found = std::ranges::find_if(all, [&](const StandingDecision& each) {
        return each.id == id && (!request.parameters.contains("session_id") || each.session_id == session_id);
    });
    if (found == all.end()) return refuse(ErrorCode::decision_not_found);
    return handle({relay, request, **project, memory, all, *found});
}

Result<ApiReply> supersede(const DecisionRequest& on) {
    if (on.decision.superseded_by) return refuse(ErrorCode::decision_superseded);
    Json body = on.request.body.is_object() ? on.request.body : Json::object();
    body["decision_id"] = on.decision.id;
    const auto command = read_fields<SupersedeDecision>(body);
    if (!command) return propagate(command);
    if (!on.decision.session_id.empty())
        return on.submit(on.decision.session_id, *command).transform([](Seq) { return ApiReply{204}; });

    const auto reason = reason_for(*command, on.relay.services().limits);
    if (!reason) return propagate(reason);
    return check_successor(command->successor, {}, on.memory).transform([&] {
        AuditEntry entry = on.audit_entry(SupersedeDecision::type);
        entry.detail += ": " + *reason;
        on.relay.services().store.add_file_supersession(
            on.project.id, {on.decision.id, on.request.caller.name, now(), *reason, command->successor}, entry);
        return ApiReply{204};
    });
}

// In every copy, since any one of them would keep it superseded.
Result<ApiReply> reinstate(const DecisionRequest& on) {
    if (!on.decision.superseded_by) return ApiReply{204};
    if (on.decision.superseded_by->author.empty())
        return refuse(ErrorCode::decision_superseded,
                      "The status in " + on.decision.path + " says that it is superseded. Change it there.");
    const auto is_gone = [] {
        return refuse(
            ErrorCode::decision_not_found,
            "Its session is in the trash, or no longer has it. Restore the session, or add the decision again.");
    };
    if (withdrawal::is_one(*on.decision.superseded_by) && !on.is_superseded_in_log(on.decision) &&
        !on.decision.session_id.empty())
        return is_gone();
    for (const auto& [copy, stands] : on.memory.sessions) {
        const bool is_same = copy.session_id == on.decision.session_id || copy.text == on.decision.text;
        if (copy.id != on.decision.id || !is_same || !copy.superseded_by) continue;
        if (!on.is_superseded_in_log(copy)) {
            if (withdrawal::is_one(*copy.superseded_by)) continue;
            return is_gone();
        }
        if (const auto done = on.submit(copy.session_id, ReinstateDecision{{}, copy.id}); !done) return propagate(done);
    }
    on.relay.services().store.remove_file_supersession(on.project.id, on.decision.id,
                                                       on.audit_entry(ReinstateDecision::type));
    return ApiReply{204};
}

Result<ApiReply> write_as_adr(const DecisionRequest& on) {
    const StandingDecision& decision = on.decision;
    if (const auto allowed = check_adr_wanted(decision); !allowed) return propagate(allowed);
    const auto session = on.relay.find(decision.session_id);
    if (!session) return propagate(session);
    const std::vector<Decision> rejected =
        (*session)->read_log([&](const SessionLog& log) { return rejected_beside(log.state(), decision.id); });
    const std::scoped_lock naming(on.project.naming);
    // It may have been asked for twice at once, or its ADR may have been set back to a proposal.
    if (std::ranges::contains(on.project.decision_files.adrs(), decision.id, &Adr::written_for))
        return refuse(ErrorCode::decision_written);
    return on.project.decision_files.add_adr(decision, rejected).transform([](const std::string& path) {
        return ApiReply{.status = 201, .body = {{"path", path}}, .audit_detail = path};
    });
}

Result<ApiReply> get_decision_file(const DecisionRequest& on) {
    if (on.decision.path.empty()) return refuse(ErrorCode::file_not_found, "No file has this decision.");
    return on.project.files.text(on.decision.path).transform([&](const std::string& text) {
        return ApiReply{200, {{"path", on.decision.path}, {"text", text}}};
    });
}

}  // namespace

StandingDecisions decisions_seen_by(const ApiRequest& request, const Project& project) {
    return gather_decisions(memory_seen_by(request, project));
}

ApiRoutes decision_routes(Relay& relay) {
    const std::string one = "/api/profiles/:id/decisions/:decision_id";
    const auto on_decision = [&relay](auto handle) {
        return std::bind_front(call_on_decision, std::ref(relay), handle);
    };
    return {
        for_agents_too({"GET", "/api/profiles/:id/decisions", OpenTo::project_viewers,
                        std::bind_front(search_decisions, std::ref(relay))}),
        {"GET", one + "/file", OpenTo::project_editors, on_decision(get_decision_file)},
        {"POST", one + "/supersede", OpenTo::project_editors, on_decision(supersede)},
        {"POST", one + "/reinstate", OpenTo::project_editors, on_decision(reinstate)},
        {"POST", one + "/adr", OpenTo::project_editors, on_decision(write_as_adr), "write_adr"},
    };
}

}  // namespace stemma
