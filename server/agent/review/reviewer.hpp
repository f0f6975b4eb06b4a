#pragma once

#include <expected>
#include <string>
#include <vector>

#include "agent/review/canon.hpp"
#include "agent/review/means.hpp"
#include "gate/gate.hpp"
#include "memory/standing_decision.hpp"

namespace stemma {

/// All that a reviewer is told of a document, which is never the chat.
struct ReviewSubject {
    DocumentToCheck document;
    std::string checklist;
    std::vector<Decision> decisions;
    std::vector<Issue> earlier;  ///< What the review before found.
    std::string difference;      ///< From the text that it read.
    std::string comments;
    std::string comments_in_brief;  ///< For a reviewer whose context is too small for the text.
    ReviewContextSource context;    ///< If given, it stands in for `decisions`.
    StandingDecisions standing;     ///< In which quotes are looked up. The context has those that the reviewer is told.
    std::shared_ptr<const Canon> story;  ///< If given, it takes the place of code.
};

using ReviewOutcome = std::expected<Verdict, ReviewFailure>;

/// Resolves the references, asks the model, and verifies its quotes. `after_verdict` or `after_failed_review` makes a
/// gate of the outcome, with code's own findings.
[[nodiscard]] ReviewOutcome review_document(const ReviewSubject& subject, const ReviewMeans& means);

/// The references of a document as a verdict or a handoff keeps them.
[[nodiscard]] Result<ReferenceBase> resolve_references(const ReferenceResolver& resolver,
                                                       const DocumentToCheck& document, const CheckOptions& options);

}  // namespace stemma
