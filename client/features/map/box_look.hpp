#pragma once

#include <cstddef>
#include <string>

#include "lineage_map/caption.hpp"
#include "lineage_map/overview.hpp"
#include "sync/state.hpp"
#include "ui/ui.hpp"

// How a node reads and looks, on the map and beside it.
namespace stemma::app {

/// In the reader's language.
[[nodiscard]] MapCaption shown_caption(const ProvenanceNode& node);
/// Such as "Rejected option: Redis".
[[nodiscard]] std::string node_words(const ProvenanceNode& node);
[[nodiscard]] std::string actor_words(const Actor& actor, const SyncState& sync);
[[nodiscard]] ui::Color map_color(MapTone tone);
[[nodiscard]] ui::Icon node_icon(const ProvenanceNode& node);

inline constexpr ui::Color cause_color = ui::color::accent;
inline constexpr ui::Color result_color = ui::color::warning;

/// With its kind and its label on one line; with the label under the kind; and with two lines of label.
inline constexpr float slim_box_height = 32;
inline constexpr float usual_box_height = 48;
inline constexpr float tall_box_height = 68;

struct BoxLook {
    std::string by;  ///< After "Version 1", where the box stands for that.
    std::size_t folded = 0;
    std::string_view strangers;  ///< What it holds that its label does not cover.
    Kinship kinship = Kinship::none;
    bool is_match = false;
    bool is_dimmed = false;
    bool is_hovered = false;
};

void paint_map_box(ui::Ui& ui, ui::Rect box, const ProvenanceNode& node, const BoxLook& look);

}  // namespace stemma::app
