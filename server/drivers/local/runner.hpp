#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "drivers/local/download.hpp"
#include "drivers/local/runtime.hpp"

namespace stemma::local {

/// Gets what one model needs, and keeps a runtime serving it for as long as this lives. Thread-safe.
///
/// conda-forge's llama.cpp uses any GPU and runs any model, but is built for the oldest processors, on which it is
/// ten times as slow as it need be. Its Ollama picks the kernels for the processor. So Ollama runs where there is
/// no GPU, unless it does not know the model.
class Runner {
public:
    /// What it does about a model or a runtime that is not there. A refusal is the error `not_fetched`.
    enum class Missing { fetch, refuse };

    Runner(ModelSource source, const DriverHost& host, Missing missing = Missing::fetch);

    /// Whether the model can be had, and the memory and the disk suffice. Gives what is yet to be downloaded.
    [[nodiscard]] Result<std::optional<HubFile>> check(const std::stop_token& stop) const;

    /// Does nothing while it is on its way or running.
    void start();
    /// Starts it if need be, and waits. A stop ends only the waiting.
    [[nodiscard]] Result<Endpoint> await(const std::stop_token& stop);
    [[nodiscard]] Readiness readiness() const;
    /// What the runtime has said, or until then what it will be asked for.
    [[nodiscard]] std::uint64_t context_tokens() const;
    /// The runtime and its kernels, once it is ready.
    [[nodiscard]] std::string description() const;
    /// The cause of a call's failure: the runtime's own end, if that is what broke the connection.
    [[nodiscard]] Error explain(Error failure);

private:
    void work(const std::stop_token& stop);
    Result<> fetch_model(const std::stop_token& stop);
    Result<> install(const Package& package, const std::stop_token& stop);
    bool has_usable_gpu(const std::stop_token& stop);
    Result<> choose_and_serve(const std::stop_token& stop);
    /// Is back only when the runtime has gone.
    Result<> serve(const Package& package, Runtime& runtime, const std::stop_token& stop);
    void report(Readiness readiness, std::optional<Result<Endpoint>> outcome = std::nullopt);

    ModelSource source_;
    Package llama_cpp_;
    Package ollama_;
    std::filesystem::path data_folder_;
    Missing missing_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Readiness readiness_{Readiness::Stage::loading};
    std::string description_;
    std::optional<Result<Endpoint>> outcome_;  ///< Missing while it is on its way.
    std::jthread worker_;                      ///< Last, so that it ends before what it uses.
};

}  // namespace stemma::local
