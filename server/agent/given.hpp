#pragma once

#include "agent/model_call_context.hpp"
#include "context/calls.hpp"
#include "context/context.hpp"

namespace stemma {

/// By the setting, or else by what the driver knows of its model.
[[nodiscard]] std::size_t budget_of(const Driver* driver, const Limits& limits);

/// Gives one job its context, and logs what it gave. Not for use inside `read` or `change`.
class ContextGiver {
public:
    ContextGiver(AgentSession& session, const ModelCallContext& model, AnyId job_id);
    /// For a call that a reply makes on the side.
    ContextGiver(AgentSession& session, const ModelCallContext& model, CallKind kind);

    /// Within the model's budget, and within `max_bytes`. Empty if the session has been deleted.
    [[nodiscard]] CallContext give(const ContextRequest& request, std::size_t max_bytes = std::string::npos);

    /// For when the model has refused a call as too long. False if a smaller context would not help.
    [[nodiscard]] bool shrink();

private:
    AgentSession& session_;
    AnyId job_id_;
    ContextSources sources_;
    std::size_t budget_ = 0;
    std::size_t given_bytes_ = 0;
};

/// The text that opens a prompt: the context, and what the model is to make of it.
[[nodiscard]] std::string as_background(const CallContext& context, std::initializer_list<ContextSection> without = {});

/// For a call that sums up `text`: a little context, so that it gets the names right. Once the model has
/// refused a longer piece, the context shrinks with the text.
[[nodiscard]] std::string summary_background(ContextGiver& giver, std::string_view text, bool is_short_of_room);

}  // namespace stemma
