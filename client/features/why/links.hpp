#pragma once

#include <string_view>

#include "provenance/graph.hpp"
#include "sync/action.hpp"
#include "sync/state.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

/// What takes the person to the thing that a node stands for, in whichever session.
[[nodiscard]] Actions open_node(const SyncState& sync, const ProvenanceNode& node);

struct LinkRow {
    ui::Icon icon;
    std::string_view label;
    std::string_view caption;
    ui::Color icon_color = ui::color::muted;
    bool leads_somewhere = true;  ///< If not, it is plain text.
};
/// For a column: a label over a caption, which are pressed as one. Returns whether they were.
[[nodiscard]] bool link_row(ui::Ui& ui, const LinkRow& row);

/// For a column: a named group under a small heading.
void titled_group(ui::Ui& ui, std::string_view title, const ui::BodyRef& body);

/// `parts` with a dot between them, less those that are empty.
[[nodiscard]] std::string dotted(std::initializer_list<std::string_view> parts);

}  // namespace stemma::app
