#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "session/card.hpp"
#include "session/comparison.hpp"

// A comparison's cells and cards for the bible, as a model writes them.
namespace stemma {

template <typename Item>
struct ListAnswer {
    std::vector<Item> items;
    bool is_whole = false;  ///< If not, the reply broke off or held no list, and `items` are those that were complete.
};

[[nodiscard]] Json cells_schema();
/// A cell names its option by a number from 1, or by one of `titles`.
[[nodiscard]] ListAnswer<WrittenCell> read_cells(std::string_view reply, const std::vector<std::string>& titles);

[[nodiscard]] Json proposed_cards_schema();
/// An alias is dropped unless it is a name that `text` uses, since it would bring its card into unrelated calls.
[[nodiscard]] ListAnswer<CardProposal> read_proposed_cards(std::string_view reply, std::string_view text);

}  // namespace stemma
