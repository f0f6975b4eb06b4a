#pragma once

#include "drivers/driver.hpp"
#include "relay/ledger.hpp"
#include "relay/project.hpp"

namespace stemma {

/// What the reviewer sees: the document, the checklist, the decisions, the cited paths that do not exist, and
/// the review before this one. Never the conversation.
[[nodiscard]] CompletionRequest review_request(const Ledger& ledger, const Project& project,
                                               const RunningReview& review, std::string_view checklist);

}  // namespace stemma
