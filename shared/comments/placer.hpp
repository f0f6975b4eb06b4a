#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "session/state.hpp"

namespace stemma {

/// Says where comments stand, for the relay and the browser alike. Keep one for as long as a session is open: each new
/// version then costs one step, however many comments there are.
class CommentPlacer {
public:
    /// One place for each of the artifact's comments, in `version` or in a body that was `typed` over it. A comment on
    /// the title has an empty passage at the start.
    [[nodiscard]] std::vector<AnchorPlace> place(const Artifact& artifact, const Version& version,
                                                 const EventReader& log,
                                                 std::optional<std::string_view> typed = std::nullopt);

private:
    std::map<ArtifactId, AnchorTracker> trackers_;
};

/// The same for some of them, once.
[[nodiscard]] std::vector<AnchorPlace> place_comments(const Artifact& artifact,
                                                      std::span<const Comment* const> comments, const Version& version,
                                                      const EventReader& log);

}  // namespace stemma
