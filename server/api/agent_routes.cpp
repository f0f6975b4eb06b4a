// The routes that exist for coding agents: the way in through the data folder, a plan, and the answer to it.

#include <algorithm>

#include <fmt/format.h>

#include "api/api.hpp"
#include "base/find.hpp"
#include "plans/rounds.hpp"
#include "protocol/plan_replies.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

Result<ApiReply> sign_agent_in(Relay& relay, const Access& access, const ApiRequest& request) {
    if (!access.is_agent_key(text_member(request.body, "key"))) return refuse(ErrorCode::unauthorized);
    return relay.projects().open(text_member(request.body, "path")).transform([&](const auto& project) {
        ApiReply reply{200, {{"token", access.local_agent_token(project->id)}}};
        if (member(request.body, "browser") == true) {
            reply.body["link"] = relay.services()
                                     .team.credentials.issue(std::string(relay_owner), CredentialKind::browser_link, "")
                                     .secret;
        }
        return reply;
    });
}

Result<ApiReply> describe_agent(Relay& relay, const ApiRequest& request) {
    return project_for(relay, request.caller, {}, MemberRole::viewer).transform([&](const auto& project) {
        return ApiReply{
            200, {{"account", request.caller.name}, {"profile_id", project->id}, {"path", project->root.string()}}};
    });
}

/// A thread's plans are a chain of sessions, each with an id that follows from the last. Gives the one that is open, or
/// else the first that is free.
Result<SessionId> session_of_thread(Relay& relay, const Caller& caller, const ProjectId& project_id,
                                    const std::string& thread, const CommandId& round_id) {
    Store& store = relay.services().store;
    for (SessionId id = derive_id(derive_id(project_id, caller.name), "thread " + thread);;
         id = derive_id(id, "next")) {
        const auto audience = store.audience_of(id);
        if (!audience) return id;
        const auto session = relay.find(id);
        if (!session || audience->project_id != project_id) continue;
        const auto is_open = [&](const SessionLog& log) { return takes_next_round(log.state(), caller.name); };
        if (!store.receipt(id, round_id) && !(*session)->read_log(is_open)) continue;
        // A new session would show the next round of what its author has hidden.
        if (audience->is_private) return refuse(ErrorCode::plan_private);
        return id;
    }
}

/// With no model, or no allowance left, the plan is simply not reviewed.
void review_beside_the_reader(Session& session, const Caller& caller) {
    if (!session.model({})) return;
    Quotas& quotas = session.services().team.quotas;
    session.change_log([&](SessionLog& log) {
        std::ignore = log.stage({random_uuid(), ReviewPlan{}}, caller.actor(), MemberRole::editor,
                                [&](const EventPayloads& payloads) {
                                    return quotas.take_model_calls(caller.name, model_calls_in(payloads));
                                });
    });
}

Result<ApiReply> receipt_of(Session& session, const CommandId& round_id) {
    return session.read_log([&](const SessionLog& log) -> Result<ApiReply> {
        const Document* plan = submitted_plan(log.state());
        if (plan == nullptr) return no_such_session();
        const SessionId& id = log.state().id;
        return ApiReply{201,
                        write_fields(PlanReceipt{id, plan->id, round_id, plan->rounds.size(),
                                                 session.services().team.hub.is_followed_by(id, log.state().author)})};
    });
}

Result<ApiReply> submit_plan(Relay& relay, const ApiRequest& request) {
    const Caller& caller = request.caller;
    const auto project = project_for(relay, caller, {}, MemberRole::editor);
    if (!project) return propagate(project);
    const auto command = command_in(request.body, SubmitPlan::type);
    if (!command) return propagate(command);
    const std::string& thread = std::get<SubmitPlan>(command->request).thread;
    if (thread.size() > max_thread_key_bytes)
        return refuse(ErrorCode::invalid_field,
                      fmt::format("`thread` is at most {} bytes long.", max_thread_key_bytes));
    return session_of_thread(relay, caller, (*project)->id, thread.empty() ? command->id : thread, command->id)
        .and_then([&](const SessionId& id) { return relay.create(id, *command, *project, caller.actor()); })
        .and_then([&](const std::shared_ptr<Session>& session) {
            review_beside_the_reader(*session, caller);
            return receipt_of(*session, command->id);
        });
}

/// An empty `round_id` becomes that of the last round.
Result<PlanFeedback> feedback_in(const SessionLog& log, const Caller& caller, CommandId& round_id) {
    const SessionState& state = log.state();
    // This is asked again and again, so that a wait ends with the member's rights.
    if (state.seq == 0) return refuse(ErrorCode::session_deleted, "The plan's session was deleted.");
    if (state.is_private || !log.accounts().role_in(caller.name, log.audience())) return no_such_session();
    const Document* plan = submitted_plan(state);
    if (plan == nullptr || plan->rounds.back().member() != caller.name) return refuse(ErrorCode::not_your_plan);
    if (round_id.empty()) round_id = plan->rounds.back().id;
    const PlanRound* round = find_by(plan->rounds, round_id, &PlanRound::id);
    if (round == nullptr || !round->answer) {
        if (round == &plan->rounds.back() && !state.completion) return PlanFeedback{};
        return refuse(ErrorCode::round_over);
    }
    const std::string feedback = std::get<PlanAnswered>(log.reader()(round->answer->seq).payload).feedback;
    if (!round->is_approved()) return PlanFeedback{PlanStatus::changes_requested, feedback};
    if (is_approval_taken_back(*plan)) return refuse(ErrorCode::round_over, "The approval was taken back.");
    const std::string text = log.content_of(*plan, round->answer->version_id).body;
    return PlanFeedback{PlanStatus::approved, feedback, text, text != log.content_of(*plan, round->version_id).body};
}

Result<ApiReply> await_feedback(Relay& relay, const ApiRequest& request) {
    constexpr std::int64_t longest_wait = 25;  // Proxies cut a silent request at 30 or 60 seconds.
    constexpr std::chrono::milliseconds between_looks(200);
    const auto seconds = request.number("wait", 0);
    if (!seconds) return propagate(seconds);
    const auto found = relay.find(request.parameter("id"));
    if (!found) return propagate(found);
    Session& session = **found;
    CommandId round_id = request.parameter("round_id");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(std::min(*seconds, longest_wait));
    for (;;) {
        Seq seen = 0;
        const auto feedback = session.read_log([&](const SessionLog& log) {
            seen = log.state().seq;
            return feedback_in(log, request.caller, round_id);
        });
        if (!feedback) return propagate(feedback);
        if (request.is_abandoned()) return ApiReply{200, write_fields(PlanFeedback{})};
        const bool is_pending = feedback->status == PlanStatus::pending;
        session.hear_from_agent(round_id, is_pending ? AgentPresence::waiting : AgentPresence::has_answer);
        if (!is_pending || std::chrono::steady_clock::now() >= deadline) return ApiReply{200, write_fields(*feedback)};
        if (const auto running = relay.check_taking_work(); !running) return propagate(running);
        session.await_event_after(seen, between_looks);
    }
}

}  // namespace

ApiRoutes agent_routes(Relay& relay, const Access& access) {
    const auto with_relay = [&relay](auto handle) { return std::bind_front(handle, std::ref(relay)); };
    return {
        {"POST", "/api/sign-in/agent", OpenTo::anyone,
         std::bind_front(sign_agent_in, std::ref(relay), std::cref(access))},
        agents_only({"GET", "/api/agent", OpenTo::accounts, with_relay(describe_agent)}),
        agents_only({"POST", "/api/plans", OpenTo::accounts, with_relay(submit_plan)}),
        agents_only(
            {"GET", "/api/brainstorm/sessions/:id/feedback", OpenTo::session_viewers, with_relay(await_feedback)}),
    };
}

}  // namespace stemma
