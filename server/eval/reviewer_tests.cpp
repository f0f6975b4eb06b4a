#include "eval/reviewer_tests.hpp"

#include <spdlog/spdlog.h>

namespace stemma::eval {

class ReviewerTests::Run {
public:
    using State = ReviewerTest::State;

    explicit Run(const std::string& model)
        : test_{.state = State::running, .model = model, .total = count_trials(cases_)} {}

    void perform(const Order& order, const std::stop_token& closing) {
        const std::stop_callback on_closing(closing, [this] { end(State::stopped); });
        try {
            run_trials(cases_, {.model = order.model,
                                .limits = order.limits,
                                .stop = stop_.get_token(),
                                .charge = order.charge,
                                .on_trial = [&](const Trial& trial) { note(trial, order); }});
        } catch (const std::exception& failure) {
            spdlog::error("the reviewer's test failed: {}", failure.what());
            end(State::failed, Error{ErrorCode::internal});
        }
    }

    /// Only the first end counts.
    void end(State state, std::optional<Error> error = {}) {
        {
            const std::scoped_lock lock(mutex_);
            if (test_.state != State::running) return;
            test_.state = state;
            test_.error = std::move(error);
            if (state == State::done) test_.trust = trust_in(test_.score);
        }
        stop_.request_stop();
    }

    [[nodiscard]] ReviewerTest snapshot() const {
        const std::scoped_lock lock(mutex_);
        return test_;
    }

private:
    void note(const Trial& trial, const Order& order) {
        // With so few reviews, one that is missing would skew the result.
        if (trial.has_failed()) return end(State::failed, trial.error);
        std::unique_lock lock(mutex_);
        add_to_score(test_.score, trial);
        test_.usage += trial.usage;
        const bool is_last = test_.score.reviews() == test_.total;
        lock.unlock();
        if (is_last) return end(State::done);
        if (const auto allowed = order.may_review(); !allowed) end(State::failed, allowed.error());
    }

    const Cases cases_ = short_form(built_in_cases());
    std::stop_source stop_;
    mutable std::mutex mutex_;
    ReviewerTest test_;
};

Result<> ReviewerTests::start(const ProjectId& project_id, Order order, Jobs& jobs) {
    const std::scoped_lock lock(mutex_);
    const auto last = runs_.find(project_id);
    if (last != runs_.end() && last->second->snapshot().state == Run::State::running) return {};
    if (auto allowed = order.may_review(); !allowed) return allowed;
    const auto run = std::make_shared<Run>(order.model.name);
    if (!jobs.start([run, order = std::move(order), closing = jobs.closing()] { run->perform(order, closing); }))
        return refuse(ErrorCode::interrupted);
    runs_[project_id] = run;
    return {};
}

void ReviewerTests::stop(const ProjectId& project_id) {
    if (const auto run = find(project_id)) run->end(Run::State::stopped);
}

ReviewerTest ReviewerTests::last(const ProjectId& project_id) const {
    const auto run = find(project_id);
    return run ? run->snapshot() : ReviewerTest{};
}

std::shared_ptr<ReviewerTests::Run> ReviewerTests::find(const ProjectId& project_id) const {
    const std::scoped_lock lock(mutex_);
    return runs_.contains(project_id) ? runs_.at(project_id) : nullptr;
}

}  // namespace stemma::eval
