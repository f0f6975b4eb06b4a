#pragma once

#include <memory>
#include <string>

#include "drivers/http/model_server.hpp"
#include "drivers/http/prompt.hpp"
#include "drivers/http/stream_reader.hpp"

namespace stemma {

/// How a provider is spoken to. One lasts for a turn, and learns from what the server refuses; the next learns anew,
/// since a refusal is quick and the server may have been restarted with other flags.
class Protocol {
public:
    virtual ~Protocol() = default;

    /// The route and the body.
    [[nodiscard]] virtual Result<HttpCall> write(const Prompt& prompt, const std::stop_token& stop) = 0;
    [[nodiscard]] virtual std::unique_ptr<StreamReader> reader(StreamReader::Sinks sinks, std::string key) const = 0;
    /// Changes its ways to meet a refusal. False when nothing is left to try, which always comes to pass.
    virtual bool adapt(const Prompt& prompt, const failure::ProviderError& refusal) = 0;
    /// Sees each call that has succeeded.
    virtual void note(Step& step) = 0;
    [[nodiscard]] virtual bool sends_tools() const { return true; }
};

/// A driver for an HTTP API that keeps no session. It waits and calls again while the provider is busy.
class HttpDriver : public Driver {
public:
    HttpDriver(ModelServer server, const DriverHost& host);

    Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) final;
    Result<std::string> complete(const CompletionRequest& request, std::stop_token stop) final;

protected:
    [[nodiscard]] const ModelServer& server() const { return server_; }
    [[nodiscard]] virtual Result<std::string> model_to_call(const std::stop_token& stop) = 0;
    [[nodiscard]] virtual std::unique_ptr<Protocol> protocol() const = 0;

private:
    struct Receivers {
        StreamReader::Sinks sinks;
        const CallObserver& observer;
        bool may_blame_pictures = false;
    };

    Result<Step> call_model(Protocol& protocol, const Prompt& prompt, const Receivers& receivers,
                            const std::stop_token& stop) const;
    Result<Step> read_step(const Result<HttpReply>& reply, StreamReader& reader, const std::stop_token& stop) const;

    ModelServer server_;
    std::chrono::seconds silence_limit_;
    std::size_t max_retries_;
    std::size_t reply_limit_;
};

}  // namespace stemma
