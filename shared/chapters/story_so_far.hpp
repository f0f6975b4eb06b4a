#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "session/state.hpp"

// What a model is told of the chapters before the one that it writes, edits or reviews.
namespace stemma {

/// No chapter is told at greater length. One that is shorter needs no summary.
inline constexpr std::size_t chapter_summary_bytes = 1500;

struct StorySoFar {
    std::string text;              ///< Tagged for a prompt. Empty before the first chapter.
    std::vector<GivenItem> items;  ///< One for each earlier chapter, in order.
};

/// Tells the manuscript's first `count` chapters in at most `max_bytes`: a summary of each, or an excerpt that says
/// that it is one, and then the end of the last. The older a chapter, the sooner it shrinks.
[[nodiscard]] StorySoFar story_so_far(const SessionState& state, std::size_t count, std::size_t max_bytes,
                                      const EventReader& log);

/// Up to `most` of the first `count` chapters whose present text needs a summary and has none, the latest first.
[[nodiscard]] std::vector<const Document*> chapters_to_summarise(const SessionState& state, std::size_t count,
                                                                 std::size_t most, const EventReader& log);

}  // namespace stemma
