#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "eval/trials.hpp"
#include "system/jobs.hpp"

namespace stemma::eval {

/// Each project's last test of its reviewer, in memory only. Thread-safe.
class ReviewerTests {
public:
    struct Order {
        Model model;
        Limits limits;
        std::function<Result<>()> may_review;  ///< Asked before each review. A refusal ends the test.
        std::function<void(const Usage&)> charge;
    };

    /// Does nothing if one is running.
    Result<> start(const ProjectId& project_id, Order order, Jobs& jobs);
    void stop(const ProjectId& project_id);
    [[nodiscard]] ReviewerTest last(const ProjectId& project_id) const;

private:
    class Run;

    [[nodiscard]] std::shared_ptr<Run> find(const ProjectId& project_id) const;

    mutable std::mutex mutex_;
    std::map<ProjectId, std::shared_ptr<Run>> runs_;
};

}  // namespace stemma::eval
