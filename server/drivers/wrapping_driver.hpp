#pragma once

#include <memory>
#include <utility>

#include "drivers/driver.hpp"

namespace stemma {

/// Stands before another driver to change or watch its calls, and passes on all else.
class WrappingDriver : public Driver {
public:
    explicit WrappingDriver(std::shared_ptr<Driver> inner) : inner_(std::move(inner)) {}

    Result<> check(std::stop_token stop) override { return inner_->check(stop); }
    Result<std::vector<std::string>> list_models(std::stop_token stop) override { return inner_->list_models(stop); }
    void prepare() override { inner_->prepare(); }
    [[nodiscard]] Readiness readiness() const override { return inner_->readiness(); }
    [[nodiscard]] std::uint64_t context_tokens() const override { return inner_->context_tokens(); }

protected:
    [[nodiscard]] Driver& inner() const { return *inner_; }

private:
    std::shared_ptr<Driver> inner_;
};

}  // namespace stemma
