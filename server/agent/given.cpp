#include "agent/given.hpp"

#include "context/record.hpp"
#include "context/told.hpp"
#include "text/plain.hpp"

namespace stemma {

std::size_t budget_of(const Driver* driver, const Limits& limits) {
    if (limits.model_context_tokens != 0) return context_budget(limits.model_context_tokens);
    return std::min(context_budget(driver == nullptr ? 0 : driver->context_tokens()), context_budget(0));
}

ContextGiver::ContextGiver(AgentSession& session, const ModelCallContext& model, AnyId job_id)
    : session_(session),
      job_id_(std::move(job_id)),
      sources_{.standing = session.standing_decisions(), .names = names_in(session.workspace())},
      budget_(budget_of(model.driver.get(), session.read([](const AgentLog& log) { return log.limits(); }))) {}

ContextGiver::ContextGiver(AgentSession& session, const ModelCallContext& model, CallKind kind)
    : ContextGiver(session, model, session.read([&](const AgentLog& log) { return side_job(kind, log.state()); })) {}

CallContext ContextGiver::give(const ContextRequest& request, std::size_t max_bytes) {
    sources_.budget = std::min(budget_, max_bytes);
    CallContext context;
    session_.change([&](AgentLog& log) {
        const SessionState& state = log.state();
        if (state.seq == 0) return;
        context = choose_context(state, request, sources_, log.reader());
        context.given.job_id = job_id_;
        const auto last = read_context(context_of_job(state, job_id_), log.reader());
        if (!last || !has_same_items(*last, context.given)) std::ignore = log.stage(RecordContext{{}, context.given});
    });
    given_bytes_ = context.text().size();
    return context;
}

bool ContextGiver::shrink() {
    if (std::min(given_bytes_, budget_) <= smallest_context_budget) return false;
    budget_ = std::max(std::min(given_bytes_, budget_) / 3, smallest_context_budget);
    return true;
}

std::string as_background(const CallContext& context, std::initializer_list<ContextSection> without) {
    using enum ContextSection;
    std::string text = context.text(without);
    const auto explain = [&](std::initializer_list<ContextSection> sections, std::string_view file) {
        const auto is_given = [&](ContextSection each) {
            return !context[each].empty() && !std::ranges::contains(without, each);
        };
        if (std::ranges::any_of(sections, is_given)) text += prompt(file);
    };
    explain({guide}, "context_guide.md");
    explain({standing}, "context_standing.md");
    explain({cards, story, locked_elsewhere}, "context_cards.md");
    explain({findings, comments}, "context_remarks.md");
    return text;
}

std::string summary_background(ContextGiver& giver, std::string_view text, bool is_short_of_room) {
    constexpr std::size_t usual_bytes = 8000;
    const std::size_t max_bytes = is_short_of_room ? std::min(text.size() / 4, usual_bytes) : usual_bytes;
    const std::string context = giver.give({.text = std::string(text)}, max_bytes).text();
    return context.empty() ? "" : tagged("background", context).append(prompt("context_summary.md"));
}

}  // namespace stemma
