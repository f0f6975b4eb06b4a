#pragma once

#include <string>

#include "protocol/review_score.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// Whether the reviewer model can be trusted. The relay runs the test, and this follows it.
namespace stemma::app {

struct SettingsState;

struct ReviewerTestState {
    std::string id;  ///< Answers about an earlier test are ignored.
    ProjectId project_id;
    std::string subject;  ///< Stands for the model, so that its result is not shown beside another.
    ReviewerTest test;
    std::string problem;
};

struct TestReviewer {
    std::string model;  ///< As typed. Empty for the conversation's.
};

struct StopReviewerTest {};

void update_reviewer_test(SettingsState& settings, UpdateContext& ctx, const Action& action);

/// A button, and then the test's progress or its result.
void reviewer_test(ui::Ui& ui, const SyncState& sync, const ReviewerTestState& state, const std::string& model,
                   Actions& actions);

}  // namespace stemma::app
