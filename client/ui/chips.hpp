#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "ui/widgets.hpp"

// Small rounded controls for a row that wraps, such as a filter's.
namespace stemma::ui {

/// A checkbox. Returns whether it was toggled.
[[nodiscard]] bool toggle_chip(Ui& ui, std::string_view label, bool checked, Icon icon = {});

struct MenuChip {
    std::string_view name;
    std::string_view label;  ///< By default, its name.
    bool is_set = false;     ///< Tints it.
    std::optional<std::size_t> current;
};
/// Opens a menu of `items`, which scrolls if they are many. Returns the index of the one that was picked.
[[nodiscard]] std::optional<std::size_t> menu_chip(Ui& ui, const MenuChip& chip,
                                                   const std::vector<std::string_view>& items);

}  // namespace stemma::ui
