#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "features/navigation/pane_context.hpp"
#include "ui/virtual_list.hpp"

// Moving a card: by a step, or by dragging it.
namespace stemma::app {

/// What a card has met with in one pass.
struct CardEvents {
    ui::Rect box;
    int step = 0;          ///< It is to move up (-1) or down (1).
    bool is_held = false;  ///< By its grip.
    bool has_focus = false;
    bool wants_marks = false;
};

/// A card as it was drawn.
struct PlacedCard {
    const Idea* idea = nullptr;
    std::size_t lane = 0;  ///< It moves only among the cards of its lane.
    ui::Rect box;
};

struct CardMove {
    ArtifactId card;
    ArtifactId neighbour;
    bool goes_after = false;
    float lead = 0;  ///< How far below the list's top it should then stand.
};

/// A step past `neighbour`, which may be out of sight.
[[nodiscard]] CardMove step_past(const PlacedCard& card, const Idea& neighbour, bool goes_after,
                                 const std::vector<PlacedCard>& placed, ui::Rect list);

/// Draws where the held card would land, scrolls near the list's ends, and gives that move. Call it in the list.
[[nodiscard]] std::optional<CardMove> drag_card(ui::Ui& ui, const PlacedCard& held,
                                                const std::vector<PlacedCard>& placed, ui::VirtualList& list,
                                                ui::Rect box, bool is_grid);

[[nodiscard]] MoveIdea command_for(const CardMove& move);

}  // namespace stemma::app
