#pragma once

#include <optional>

#include "features/sign_off/sign_off.hpp"

// What a coding agent's plan has that other documents lack. Each view draws nothing for those.
namespace stemma::app {

/// Whether an agent sent the document, and is owed an answer by the reader.
[[nodiscard]] bool owes_answer(const ReviewContext& ctx);
/// Missing unless the reader's own agent sent the document.
[[nodiscard]] std::optional<BarOptions::AgentAnswer> answer_in_bar(const ReviewContext& ctx);

/// For a column: which agent waits, or what became of the answer, and what can be done next.
void plan_banner(const ReviewContext& ctx);

}  // namespace stemma::app
