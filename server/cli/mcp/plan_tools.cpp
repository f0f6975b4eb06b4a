// The tools with which an agent puts a plan before a person, and talks about it.

#include <fmt/format.h>

#include "cli/mcp/tools.hpp"
#include "handoff/coding_agents.hpp"
#include "session/document_path.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"

namespace stemma::agent_tools {
namespace {

using std::chrono::seconds;
using std::chrono::steady_clock;

/// Most clients give up on a call after a minute. Those that `stemma connect` sets up do not.
std::string advise_waiting(const Context& context) {
    constexpr int short_wait = 50;
    constexpr int long_wait = 3600;
    const bool is_patient = std::ranges::contains(coding_agents, context.flags.name, &CodingAgent::name);
    return fmt::format(
        "Call get_feedback with wait_seconds {}, and again while it is pending. Do not start on the plan yet.",
        is_patient ? long_wait : short_wait);
}

/// Waits in short steps, since the client may cancel. A relay that is away is given a minute to come back.
void wait_for_answer(AgentClient& relay, const SessionId& session_id, seconds wait, const McpCaller& caller) {
    constexpr seconds step(1);
    constexpr seconds patience(60);
    auto heard_at = steady_clock::now();
    const auto deadline = heard_at + wait;
    while (steady_clock::now() < std::min(deadline, heard_at + patience) && !caller.stop.stop_requested()) {
        const auto answer = relay.await_answer({session_id}, step);
        if (answer) return;
        const ErrorCode code = answer.error().code;
        if (code == ErrorCode::stopped) {
            heard_at = steady_clock::now();
        } else if (code != ErrorCode::relay_unreachable && code != ErrorCode::draining) {
            return;
        }
        caller.keep_alive();
    }
}

}  // namespace

Json session_detail(AgentClient& relay, const std::string& session_id) {
    return or_throw(relay.call("/api/brainstorm/sessions/" + session_id));
}

Json open_comments(const Json& detail) {
    Json open = Json::array();
    for (const Json& comment : member(detail, "comments")) {
        if (text_member(comment, "state") == "open") open.push_back(comment);
    }
    return open;
}

Json SendPlan::run(const Context& context) const {
    AgentClient relay = context.connect();
    // A model may forget the thread, and one process may serve several conversations. The title tells plans apart.
    const std::string key = is_blank(thread) ? std::string(derive_id(context.process_id, plan_title(text))) : thread;
    const PlanReceipt receipt = or_throw(relay.submit({.text = text, .thread = key, .takes_edits = true}));
    if (!context.flags.local.no_open && !receipt.is_watched) relay.open(receipt.session_id, receipt.artifact_id);
    return {{"status", name_of(PlanStatus::pending)},
            {"session_id", receipt.session_id},
            {"thread", key},
            {"round", receipt.round},
            {"address", relay.address_of(receipt.session_id, receipt.artifact_id)},
            {"next", "Tell the person the address. " + advise_waiting(context)}};
}

Json GetFeedback::run(const Context& context) const {
    AgentClient relay = context.connect();
    wait_for_answer(relay, SessionId(session_id), seconds(wait_seconds), context.caller);
    const PlanFeedback answer = or_throw(relay.feedback(SessionId(session_id)));
    Json result{{"status", name_of(answer.status)}};
    switch (answer.status) {
        case PlanStatus::pending:
            result.update(
                {{"comments", open_comments(session_detail(relay, session_id))}, {"next", advise_waiting(context)}});
            break;
        case PlanStatus::changes_requested:
            result.update({{"feedback", answer.feedback},
                           {"next", "Call submit_plan with the revised plan and the same thread."}});
            break;
        case PlanStatus::approved:
            result.update({{"feedback", answer.feedback},
                           {"text", answer.text},
                           {"edited", answer.is_edited},
                           {"next", "Go by `text`, which is the plan as the person approved it."}});
            break;
    }
    return result;
}

Json ReplyToComment::run(const Context& context) const {
    AgentClient relay = context.connect();
    or_throw(relay.reply(SessionId(session_id), CommentId(comment_id), text));
    return {{"replied", true}};
}

}  // namespace stemma::agent_tools
