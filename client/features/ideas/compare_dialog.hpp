#pragma once

#include <cstddef>
#include <vector>

#include "features/navigation/pane_context.hpp"

// Cards side by side, in a table against criteria.
namespace stemma::app {

struct CompareState {
    std::vector<ArtifactId> options;  ///< None while the dialog is closed.
    ComparisonId id;                  ///< Empty until the session has the table. A reader's never gets there.
    bool is_new = false;              ///< It is deleted again if it is closed with nothing in it.
    std::size_t first_shown = 0;      ///< Of the options, where not all fit.
    ArtifactId choosing;              ///< The option whose reasons are being asked for.
    TaskId dismissed_task;
};

void choice_badge(ui::Ui& ui, const Decision& decision);

/// Opens the table of just these cards, which is made if there is none.
void compare_cards(const PaneContext& ctx, CompareState& state, const std::vector<ArtifactId>& cards);
/// For a row: the menu of the session's tables, if it has any.
void comparisons_chip(const PaneContext& ctx, CompareState& state);
void compare_dialog(const PaneContext& ctx, CompareState& state);

}  // namespace stemma::app
