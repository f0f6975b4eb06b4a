#pragma once

#include <string>

#include "features/review/review.hpp"

// What a coding agent's plan has that other documents lack. Each view draws nothing for those.
namespace stemma::app {

/// Whether an agent sent the document, and is owed an answer by the reader.
[[nodiscard]] bool owes_answer(const ReviewContext& ctx);
/// What a request for changes will carry.
[[nodiscard]] std::string what_goes_to_agent(const ReviewContext& ctx);

/// For a column: which agent waits, or what became of the answer, and what can be done next.
void plan_banner(const ReviewContext& ctx);
/// Whether a finding goes to the agent. Returns whether that is the reader's to say.
bool keep_finding_box(const ReviewContext& ctx, const Issue& finding);

}  // namespace stemma::app
