#pragma once

#include <optional>

#include "drivers/wrapping_driver.hpp"

namespace stemma::eval {

/// Passes on the calls of one trial, one at a time, and notes what they cost and how the last one ended.
class WatchedDriver final : public WrappingDriver {
public:
    using Charge = std::function<void(const Usage&)>;

    WatchedDriver(std::shared_ptr<Driver> driver, Charge charge)
        : WrappingDriver(std::move(driver)), charge_(std::move(charge)) {}

    Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) override {
        return noted(inner().run_turn(watched(request), listener, stop));
    }
    Result<std::string> complete(const CompletionRequest& request, std::stop_token stop) override {
        CompletionRequest passed = watched(request);
        passed.on_progress = [&](std::string_view so_far) {
            if (so_far.size() < reply_.size()) reply_.clear();
            reply_ += so_far.substr(reply_.size());
            if (request.on_progress) request.on_progress(so_far);
        };
        return noted(inner().complete(passed, stop));
    }

    [[nodiscard]] const Usage& usage() const { return usage_; }
    [[nodiscard]] std::size_t calls() const { return calls_; }
    /// Of the last call, if that had no tools.
    [[nodiscard]] const std::string& reply() const { return reply_; }
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

private:
    template <typename Request>
    Request watched(Request request) {
        reply_.clear();
        request.observer.used = [this, used = request.observer.used](const Usage& usage) {
            ++calls_;
            usage_ += usage;
            charge_(usage);
            used(usage);
        };
        return request;
    }

    template <typename T>
    Result<T> noted(Result<T> result) {
        error_ = result ? std::nullopt : std::optional(result.error());
        return result;
    }

    Charge charge_;
    Usage usage_;
    std::size_t calls_ = 0;
    std::string reply_;
    std::optional<Error> error_;
};

}  // namespace stemma::eval
