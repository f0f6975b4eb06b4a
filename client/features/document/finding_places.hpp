#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/review/review.hpp"
#include "lineage/anchor_tracker.hpp"

namespace stemma::app {

/// Where the findings that the Document tab lists stand in the head. Each is looked for once, in the text that was
/// reviewed, and is then an anchor like a comment's.
class FindingPlaces {
public:
    struct Finding {
        std::string key;
        std::size_t index = 0;  ///< Among the gate's issues.
        Passage passage;
        Severity severity = Severity::note;
        std::string name;
    };

    /// Returns whether they may have changed.
    bool refresh(const ReviewContext& ctx);
    /// Without those that were dismissed, or that the text has no place for.
    [[nodiscard]] const std::vector<Finding>& all() const { return findings_; }
    [[nodiscard]] const Finding* find(const std::string& key) const;

private:
    /// The session's revision, and whether the head is on screen: the two decide which findings are listed.
    std::optional<std::pair<std::uint64_t, bool>> stamp_;
    std::pair<VersionId, std::vector<std::string>> located_;  ///< What `anchors_` were found from.
    std::vector<Anchor> anchors_;
    AnchorTracker tracker_;
    std::vector<Finding> findings_;
};

}  // namespace stemma::app
