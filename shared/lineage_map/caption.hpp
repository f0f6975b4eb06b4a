#pragma once

#include <cstdint>
#include <string>

#include "provenance/graph.hpp"

namespace stemma {

/// The screen and the exports each have a colour for these. The caption says the same in words.
enum class MapTone : std::uint8_t { plain, question, taken, idea, document, trouble, dropped };

/// The words on a box.
struct MapCaption {
    std::string kind;   ///< Such as "Rejected option".
    std::string label;  ///< The log's own words or, where it has none, the version that was judged. It may be empty.
    MapTone tone = MapTone::plain;
};

[[nodiscard]] MapCaption caption_of(const ProvenanceNode& node, bool in_chinese = false);

}  // namespace stemma
