#include "agent/turns/turn.hpp"

#include <spdlog/spdlog.h>

#include "agent/turns/turn_job.hpp"
#include "system/log.hpp"
#include "system/metrics.hpp"

namespace stemma {
namespace {

Result<> run(AgentSession& session, ReplyEnded& reply, const std::stop_token& stop) {
    const auto turn = session.read([](const AgentLog& log) { return log.state().last_turn; });
    if (!turn) return no_such_session();
    const auto model = model_call_context(session, reply.message_id);
    if (!model) return propagate(model);
    reply.model = model->name;
    try {
        const TurnJob job{session, *turn, *model, stop, reply};
        if (turn->kind == TurnKind::chat) return run_chat_turn(job);
        return turn->chapter ? run_chapter_turn(job) : run_document_turn(job);
    } catch (const std::exception& failure) {
        spdlog::error("reply {} failed: {}", reply.message_id, failure.what());
        if (const auto trouble = session.storage_error(failure)) return std::unexpected(*trouble);
        return refuse(ErrorCode::internal, "The relay failed during this reply; its log says why. Try again.");
    }
}

}  // namespace

void run_turn(AgentSession& session, const MessageId& message_id, const std::stop_token& stop) {
    ReplyEnded reply{message_id};
    const auto outcome = run(session, reply, stop);
    reply.parts = session.read([](const AgentLog& log) { return log.reply().parts(); });
    if (stop.stop_requested()) {
        reply.ending = ReplyEnding::interrupted;  // `decide` knows whether it was the person who stopped it.
    } else if (!outcome) {
        reply.ending = ReplyEnding::failed;
        reply.error = outcome.error();
        // Not the message, in which a provider may quote the conversation.
        const SessionId session_id = session.read([](const AgentLog& log) { return log.state().id; });
        write_log(LogLevel::warning, "reply failed", {{"session_id", session_id}, {"code", reply.error->code}});
    }
    metrics::add(metrics::replies, 1, {{"ending", name_of(reply.ending)}});
    session.end_job(EndReply{{}, std::move(reply)});
}

}  // namespace stemma
