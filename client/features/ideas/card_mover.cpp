#include "features/ideas/card_mover.hpp"

#include <algorithm>

#include "base/find.hpp"

namespace stemma::app {
namespace {

/// The card takes the neighbour's place on screen, and stays in sight.
float lead_at(ui::Rect card, ui::Rect neighbour, bool goes_after, ui::Rect list) {
    const bool is_same_row = neighbour.y == card.y;
    float top = card.y;
    if (!is_same_row) {
        const bool moves_down = neighbour.y > card.y;
        top = goes_after ? neighbour.bottom() + ui::space::md : neighbour.y;
        if (moves_down) top -= card.height + ui::space::md;
    }
    return std::clamp(top - list.y, 0.F, std::max(0.F, list.height - card.height));
}

}  // namespace

CardMove step_past(const PlacedCard& card, const Idea& neighbour, bool goes_after,
                   const std::vector<PlacedCard>& placed, ui::Rect list) {
    const PlacedCard* drawn = find_by(placed, &neighbour, &PlacedCard::idea);
    return {card.idea->id, neighbour.id, goes_after,
            lead_at(card.box, drawn != nullptr ? drawn->box : card.box, goes_after, list)};
}

std::optional<CardMove> drag_card(ui::Ui& ui, const PlacedCard& held, const std::vector<PlacedCard>& placed,
                                  ui::VirtualList& list, ui::Rect box, bool is_grid) {
    constexpr float edge = 48;
    constexpr float speed = 16;
    constexpr float reach = ui::space::md / 2;
    constexpr float line = 3;
    const ui::Point pointer = ui.input().pointer.position;
    ui.paint().fill(held.box, ui::color::page.faded(0.6F), ui::radius::card);
    if (pointer.y < box.y + edge || pointer.y > box.bottom() - edge) {
        list.scroll_by(pointer.y < box.y + edge ? -speed : speed);
        ui.request_frame();
    }
    for (const PlacedCard& other : placed) {
        const ui::Rect around = other.box.inset(is_grid ? -reach : -ui::space::xl, -reach);
        if (other.idea == held.idea || other.lane != held.lane || !around.contains(pointer)) continue;
        const bool goes_after = is_grid ? pointer.x > other.box.center().x : pointer.y > other.box.center().y;
        ui::Rect mark = other.box;
        (is_grid ? mark.x : mark.y) += (goes_after ? (is_grid ? mark.width : mark.height) + reach : -reach) - line / 2;
        (is_grid ? mark.width : mark.height) = line;
        ui.paint().fill(mark, ui::color::accent, line / 2);
        const float lead = is_grid ? other.box.y - box.y : lead_at(held.box, other.box, goes_after, box);
        return CardMove{held.idea->id, other.idea->id, goes_after, lead};
    }
    return std::nullopt;
}

MoveIdea command_for(const CardMove& move) {
    MoveIdea command{.artifact_id = move.card};
    (move.goes_after ? command.after : command.before) = move.neighbour;
    return command;
}

}  // namespace stemma::app
