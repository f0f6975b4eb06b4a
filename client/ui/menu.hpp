#pragma once

#include "ui/widgets.hpp"

namespace stemma::ui {

/// The open menu of a control at `anchor`, as the popup with `key`. It closes itself. Returns the index of the item
/// that was picked.
[[nodiscard]] std::optional<std::size_t> menu_popup(Ui& ui, std::string_view key, std::string_view name, Rect anchor,
                                                    const std::vector<MenuItem>& items);

}  // namespace stemma::ui
