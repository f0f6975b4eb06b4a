#pragma once

#include <functional>
#include <optional>
#include <string>

#include "features/drafts/submission.hpp"
#include "features/review/review.hpp"

// What people say of a document as a whole, and the bar under it in which they say it.
namespace stemma::app {

struct SignOffState {
    bool is_requesting = false;  ///< The form that asks what has to change is open.
    bool shows_details = false;
    Seq overriding = 0;  ///< The request whose override is being written.
    Submission override_sent;
    bool is_double_click = false;
};

/// What the bar holds besides the sign-off. Every part is optional.
struct BarOptions {
    ui::Body start;    ///< For a row, at its left.
    ui::Body buttons;  ///< For a row, before Request changes.
    /// For the member whose agent sent the plan. Their sign-off answers one round, and cannot be taken back.
    struct AgentAnswer {
        bool is_owed = false;
        std::string request_means;
    };
    std::optional<AgentAnswer> answer;
    /// An agent reads its answer once, so what is still being written has to go first. False if some of it cannot.
    std::function<bool()> send_drafts;
};

/// Takes the foot of `box`, and nothing of it when the bar would be empty. `before` fills the rest, and comes first
/// for Tab.
void sign_off_bar(const ReviewContext& ctx, ui::Rect& box, SignOffState& state, const BarOptions& options,
                  const ui::BodyRef& before);
/// Who said what, an owner's override, and asking for a review. Nothing unless it is open.
void sign_off_dialog(const ReviewContext& ctx, SignOffState& state);

/// Whether no request for changes stands, so that the session can be finished.
[[nodiscard]] bool may_finish(const SyncState& sync, const Document& document);
/// Whether it has the required approvals as well.
[[nodiscard]] bool may_hand_off(const SyncState& sync, const Document& document);
/// For a column: what stands in the way of those two, and what is still open. Nothing if all is well.
void sign_off_warnings(ui::Ui& ui, const SyncState& sync, const Document& document);

}  // namespace stemma::app
