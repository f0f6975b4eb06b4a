#pragma once

#include <string>
#include <vector>

#include "features/ideas/board.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

/// For a column. `tags` are those to choose from.
void filter_bar(ui::Ui& ui, BoardView& view, const std::vector<std::string>& tags, bool takes_focus);

}  // namespace stemma::app
