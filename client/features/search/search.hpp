#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "features/navigation/pane_context.hpp"

namespace stemma {
class Normalizer;
}

namespace stemma::app {

class SearchedCopies;

/// The search over all sessions.
struct SearchState {
    std::string query;
    SearchResults results;
    bool is_reading = false;  ///< Not every stored log is in the index yet.
    float share_read = 0;
    bool has_no_store = false;
    std::size_t missing = 0;                 ///< How many sessions this device does not hold in full.
    std::shared_ptr<SearchedCopies> copies;  ///< Made when it is first needed.
};

/// An empty query only readies the index.
struct SearchFor {
    std::string query;
    const Normalizer* normalizer = nullptr;
};

void update(SearchState& search, UpdateContext& ctx, const Action& action);
/// Fills `box`, which is one control high.
void search_field(const PaneContext& ctx, ui::Rect box, const SearchState& search);
[[nodiscard]] bool is_searching(const SearchState& search);
/// Takes the place of the list of sessions while `is_searching`.
void search_results(const PaneContext& ctx, ui::Rect box, const SearchState& search);

}  // namespace stemma::app
