#pragma once

#include <optional>

#include "ui/ui.hpp"

namespace stemma::ui::graph {

/// Moves a picture as it is scrolled or dragged.
class Pan {
public:
    /// What to add to the offset of node `id` in this pass.
    [[nodiscard]] Point follow(Ui& ui, NodeId id);
    /// Whether the last press went on to pan, so that the click which ends it means nothing.
    [[nodiscard]] bool dragged() const { return dragged_; }

private:
    std::optional<Point> drag_from_;  ///< Where the pointer was at the last pass, while its button is down.
    bool dragged_ = false;
};

}  // namespace stemma::ui::graph
