#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "drivers/driver.hpp"
#include "gate/evidence.hpp"
#include "references/resolver.hpp"
#include "session/limits.hpp"
#include "workspace/project_files.hpp"

namespace stemma {

/// What a session gives its reviewer beside the document, as parts of a prompt.
struct ReviewContext {
    std::string decisions;
    std::string background;
    std::vector<std::string> shown;  ///< The ids of the cards and chapters in that.
    bool has_standing_decisions = false;
    std::vector<std::string> at_hand;  ///< The cards that it was given only because there was room.
};
/// Within so many bytes. A review outside a session has none.
using ReviewContextSource = std::function<ReviewContext(std::size_t max_bytes)>;

/// What a reviewer works with. None of it needs a session.
struct ReviewMeans {
    std::shared_ptr<Driver> driver;  ///< Null if there is no model, and then only code has anything to say.
    ProjectFiles files;
    /// Outlives the review. Null for a review of the document alone, without references, code or tools.
    const ReferenceResolver* resolver = nullptr;
    /// Of these, the reviewer gets those that read the project. Without `read_file` it is shown no code at all.
    std::vector<std::string> tools;
    CheckOptions options;  ///< Its `stop` ends the review.
    Limits limits;
    CallObserver observer;
    std::function<void(ReviewProgress)> on_progress = [](const ReviewProgress&) {};

    [[nodiscard]] bool shows_code() const;
    /// The files that the reviewer may read, as they are now.
    /// The `document` under review is no evidence for itself.
    [[nodiscard]] EvidenceVerifier::Source sources(const std::string& document) const;
};

}  // namespace stemma
