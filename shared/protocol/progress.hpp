#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "lineage/version.hpp"

namespace stemma {

/// All that a running task has written so far. It is broadcast, not logged, and each replaces the one before.
struct TaskProgress {
    static constexpr std::string_view type = "brainstorm_task_progress";
    TaskId task_id;
    std::vector<Content> drafts;
    // Of a task that makes a call for each piece of a long text.
    std::size_t pieces_done = 0;
    std::size_t pieces = 0;

    void fields(this auto& self, auto& field) {
        field("task_id", self.task_id);
        field("drafts", self.drafts);
        field("pieces_done", self.pieces_done);
        field("pieces", self.pieces);
    }
};

/// What a running review, or a check of the implementation, is doing. Broadcast like a task's progress.
struct ReviewProgress {
    enum class Step { resolving, judging, reading, searching };

    static constexpr std::string_view type = "brainstorm_review_progress";
    AnyId job_id;
    Step step = Step::resolving;
    std::string subject;             ///< The path or the pattern.
    std::vector<std::string> files;  ///< Those of which the reviewer has been shown something.

    void fields(this auto& self, auto& field) {
        field("id", self.job_id);
        field("step", self.step);
        field("subject", self.subject);
        field("files", self.files);
    }
};
constexpr auto names_of(ReviewProgress::Step /*unused*/) {
    return std::array{"resolving", "judging", "reading", "searching"};
}

/// A provider is busy, and a model call will be made again after a pause. Broadcast, not logged.
struct ModelWait {
    static constexpr std::string_view type = "brainstorm_model_wait";
    std::string cause;  ///< `rate_limited` or `overloaded`.
    std::int64_t delay_ms = 0;

    void fields(this auto& self, auto& field) {
        field("cause", self.cause);
        field("delay_ms", self.delay_ms);
    }
};

[[nodiscard]] Json wait_to_json(const SessionId& session_id, const ModelWait& wait);
[[nodiscard]] std::optional<ModelWait> wait_from_json(const Json& json);

[[nodiscard]] Json progress_to_json(const SessionId& session_id, const ReviewProgress& progress);
[[nodiscard]] std::optional<ReviewProgress> review_progress_from_json(const Json& json);

[[nodiscard]] Json progress_to_json(const SessionId& session_id, const TaskProgress& progress);
[[nodiscard]] std::optional<TaskProgress> progress_from_json(const Json& json);

}  // namespace stemma
