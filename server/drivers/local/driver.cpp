#include "drivers/local/driver.hpp"

#include <fmt/format.h>

#include "drivers/local/runner.hpp"
#include "drivers/openai/driver.hpp"
#include "system/machine.hpp"

namespace stemma::local {
namespace {

Result<std::shared_ptr<Driver>> driver_for(const Endpoint& endpoint, const std::string& model, const DriverHost& host) {
    return openai::make_driver({.model = model, .base_url = endpoint.origin + "/v1", .api_key = endpoint.key}, host,
                               {.takes_tools = endpoint.takes_tools, .context_tokens = endpoint.context_tokens},
                               endpoint.transport);
}

/// From the first token to the last, so that reading the prompt does not count. A runtime sends each token by itself.
Result<double> tokens_per_second(Driver& driver) {
    using Clock = std::chrono::steady_clock;
    constexpr int enough_tokens = 32;
    constexpr std::chrono::seconds enough_time{10};
    std::stop_source enough;
    int tokens = 0;
    std::size_t bytes = 0;
    Clock::time_point first;
    Clock::time_point last;
    const auto count = [&](std::string_view reply) {
        if (std::exchange(bytes, reply.size()) >= reply.size()) return;
        last = Clock::now();
        if (++tokens == 1) first = last;
        if (tokens > enough_tokens || last - first > enough_time) enough.request_stop();
    };
    const auto reply = driver.complete(
        {.system = "You are a writer.", .prompt = "Write a long story about a lighthouse.", .on_progress = count},
        enough.get_token());
    if (tokens > 1) return (tokens - 1) / std::chrono::duration<double>(last - first).count();
    return reply ? refuse(ErrorCode::empty_reply) : propagate(reply);
}

class LocalDriver final : public Driver {
public:
    LocalDriver(ModelSource source, const DriverHost& host) : host_(host), runner_(std::move(source), host) {}

    Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) override {
        const auto driver = connect(&Endpoint::turn_model, stop);
        if (stop.stop_requested()) return TurnEnd{};
        return driver.and_then([&](const auto& ready) { return ready->run_turn(request, listener, stop); })
            .transform_error(std::bind_front(&Runner::explain, &runner_));
    }

    Result<std::string> complete(const CompletionRequest& request, std::stop_token stop) override {
        return connect(&Endpoint::task_model, stop)
            .and_then([&](const auto& ready) { return ready->complete(request, stop); })
            .transform_error(std::bind_front(&Runner::explain, &runner_));
    }

    Result<> check(std::stop_token stop) override {
        return runner_.check(stop).transform([](const auto& /*to_download*/) {});
    }

    Result<std::vector<std::string>> list_models(std::stop_token /*stop*/) override {
        std::vector<std::string> names;
        for (const LocalSize& size : sizes_for(memory_bytes())) {
            if (size.fits) names.push_back(size.name);
        }
        return names;
    }

    void prepare() override { runner_.start(); }
    [[nodiscard]] Readiness readiness() const override { return runner_.readiness(); }
    [[nodiscard]] std::uint64_t context_tokens() const override { return runner_.context_tokens(); }

private:
    Result<std::shared_ptr<Driver>> connect(std::string Endpoint::* model, const std::stop_token& stop) {
        return runner_.await(stop).and_then(
            [&](const Endpoint& endpoint) { return driver_for(endpoint, endpoint.*model, host_); });
    }

    DriverHost host_;
    Runner runner_;
};

}  // namespace

Result<std::shared_ptr<Driver>> make_driver(const DriverSettings& settings, const DriverHost& host) {
    return find_source(settings, host.data_folder).transform([&](ModelSource source) -> std::shared_ptr<Driver> {
        return std::make_shared<LocalDriver>(std::move(source), host);
    });
}

Result<std::string> measure(const DriverSettings& settings, const DriverHost& host) {
    Result<ModelSource> source = find_source(settings, host.data_folder);
    if (!source) return propagate(source);
    Runner runner(std::move(*source), host, Runner::Missing::refuse);
    const Result<Endpoint> endpoint = runner.await({});
    if (!endpoint && endpoint.error().code == ErrorCode::not_fetched)
        return "Not measured yet: " + endpoint.error().message;
    return endpoint.and_then([&](const Endpoint& ready) { return driver_for(ready, ready.turn_model, host); })
        .and_then([](const auto& driver) { return tokens_per_second(*driver); })
        .transform(
            [&](double speed) { return fmt::format("{}; {:.1f} tokens a second", runner.description(), speed); });
}

}  // namespace stemma::local
