#include "agent/model_call_context.hpp"

#include "agent/pictures.hpp"
#include "system/metrics.hpp"

namespace stemma {

Result<ModelCallContext> model_call_context(AgentSession& session, const AnyId& job_id, const std::string& model_name) {
    const auto requester = session.authorize(job_id);
    if (!requester) return propagate(requester);
    const std::string playbook_name = session.read([](const AgentLog& log) { return log.state().playbook; });
    auto playbook = find_playbook(session.workspace(), playbook_name);
    if (!playbook) return propagate(playbook);
    return session.model(model_name).transform([&](const Model& model) {
        return ModelCallContext{{with_pictures(model.driver, session), model.name}, std::move(*playbook), *requester};
    });
}

void count_tokens(const Usage& usage) {
    metrics::add(metrics::tokens, static_cast<double>(usage.input), {{"kind", "input"}});
    metrics::add(metrics::tokens, static_cast<double>(usage.output), {{"kind", "output"}});
}

CallObserver observe_calls(AgentSession& session, const ModelCallContext& context, const MessageId& message_id) {
    return {
        .used =
            [&session, requester = context.requester, message_id](const Usage& usage) {
                count_tokens(usage);
                session.charge(requester, usage);
                session.change([&](AgentLog& log) { std::ignore = log.stage(RecordTokens{{}, {message_id, usage}}); });
            },
        .waits = [&session](const ModelWait& wait) { session.change([&](AgentLog& log) { log.stream(wait); }); }};
}

}  // namespace stemma
