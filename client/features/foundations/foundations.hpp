#pragma once

#include <optional>
#include <string>

#include "features/review/review.hpp"
#include "sync/update_context.hpp"

namespace stemma::app {

/// Only the relay knows which of the project's decisions have been superseded.
struct FoundationsState {
    bool is_asked = false;  ///< For the open session.
};

struct LoadLapsedDecisions {};

void update(FoundationsState& state, UpdateContext& ctx, const Action& action);

struct FoundationNoticeState {
    bool has_asked = false;
};

/// For a column: which of the document's cards and decisions have changed, and the two answers. Nothing if none has.
void foundation_notice(const ReviewContext& ctx, FoundationNoticeState& state, Comparison& comparison);

/// Call once in each pass that shows cards, before `resting_documents`.
void follow_foundations(const PaneContext& ctx);
/// For a card's column: the chapters and documents that rest on it, as links. It opens by itself while one is behind.
void resting_documents(const PaneContext& ctx, const Idea& card, std::optional<bool>& is_open);

}  // namespace stemma::app
