#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "mcp/tool.hpp"
#include "protocol/model_choice.hpp"
#include "protocol/progress.hpp"
#include "session/part.hpp"
#include "session/usage.hpp"

namespace stemma {

struct ShownPicture {
    std::string file;
    std::string data;  ///< Base64.
};

/// A message as the model is to see it. Each tool part has its output.
struct ChatMessage {
    Role role = Role::user;
    std::vector<Part> parts;
    std::vector<ProviderBlocks> provider_blocks;
    std::vector<ShownPicture> pictures;  ///< Only a person's message has any.
};

/// Hears what the model calls cost, and when one has to wait.
struct CallObserver {
    std::function<void(const Usage&)> used = [](const Usage&) {};
    std::function<void(const ModelWait&)> waits = [](const ModelWait&) {};
};

struct TurnRequest {
    std::string system;
    /// Ends with the person's message or, when a turn is retried, with a reply whose last part is a tool's.
    /// Two messages in a row may have the same role.
    std::vector<ChatMessage> history;
    std::vector<ToolSpec> tools;
    /// The driver's own session, given only if it has seen exactly `history` less its last message.
    std::string resume_id;
    std::size_t max_tool_rounds = 0;
    std::string system_for_steps;          ///< Stands in for `system` if the model turns out to have no native calls.
    std::vector<std::string> first_reads;  ///< If there are any, such a model reads one, and then has to ask.
    std::vector<std::string> unusable_tools;  ///< They have nothing to act on, so such a model is not offered them.
    CallObserver observer;
    std::string conversation_id;      ///< Lets a provider find what it has cached of earlier turns.
    bool needs_native_calls = false;  ///< A model without them is not given steps: the turn is `no_tool_calls`.
    bool has_room_for_pictures = true;
};

/// Receives a turn as it happens. Calls come one at a time, in the order in which the model produced
/// things, and never after `run_turn` has returned. Text always ends on a whole character.
class TurnListener {
public:
    virtual ~TurnListener() = default;

    /// A model call begins.
    virtual void start_step() = 0;
    virtual void add_reasoning(std::string_view text) = 0;
    virtual void add_text(std::string_view text) = 0;
    /// Takes back the reasoning and text since the last `start_step` or `call_tool`: the provider abandoned them.
    virtual void discard_text() = 0;
    /// Runs a tool, which may take long. Unknown names and bad arguments come back as error outputs.
    virtual ToolResult call_tool(const ToolCall& call) = 0;
    /// Of the model call that has just ended, before its tools run.
    virtual void keep_blocks(const ProviderBlocks& /*blocks*/) {}
    /// The model is being called without the tools, which it cannot use.
    virtual void note_no_tools() {}
    /// The newest message came with pictures, and the model was called without them.
    virtual void note_unseen_pictures() {}
};

struct TurnEnd {
    /// The driver's own session, if it has one that now holds the whole conversation.
    std::string resume_id;
};

/// One model call with no tools and no memory.
struct CompletionRequest {
    std::string system;
    std::string prompt;
    Json schema;  ///< When not null, the reply is held to this JSON Schema where the server can do so.
    /// Optional: sees the whole reply so far, each time it grows or the provider abandons its end.
    std::function<void(std::string_view)> on_progress;
    CallObserver observer;
    std::vector<ShownPicture> pictures;
};

/// One way of reaching a model. Thread-safe. An error's message says what to do and never holds a key.
/// A first call that may have failed for its pictures gives `pictures_refused`, so no tool has run by then.
class Driver {
public:
    virtual ~Driver() = default;

    /// Runs the model and its tools until the reply ends. A stop ends it at once, and is no error.
    virtual Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) = 0;

    /// The reply's text. A stop is the error `stopped`.
    virtual Result<std::string> complete(const CompletionRequest& request, std::stop_token stop) = 0;

    /// Tries the settings, quickly and cheaply, and says what is wrong with them.
    virtual Result<> check(std::stop_token stop) = 0;

    /// The names that could stand in the settings' `model`.
    virtual Result<std::vector<std::string>> list_models(std::stop_token stop) = 0;

    /// For a model that must first be fetched or loaded: begins that, or begins it again after a failure.
    virtual void prepare() {}
    [[nodiscard]] virtual Readiness readiness() const { return {}; }
    /// How much the model can be given, as far as that is known without asking. Else 0.
    [[nodiscard]] virtual std::uint64_t context_tokens() const { return 0; }
};

struct Model {
    std::shared_ptr<Driver> driver;
    std::string name;
};

}  // namespace stemma
