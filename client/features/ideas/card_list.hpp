#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "features/ideas/board.hpp"
#include "features/ideas/card_mover.hpp"

namespace stemma::app {

struct IdeasPaneState;

/// What the list of cards remembers from pass to pass.
struct CardListState {
    ui::VirtualList list;

    // The arrangement, and what it was worked out from.
    std::optional<std::uint64_t> revision;
    BoardView view;
    std::vector<CardGroup> groups;
    std::vector<std::size_t> numbers;
    std::vector<std::string> tags;
    std::unordered_map<VersionId, std::string> bodies;  ///< Read once for all that is typed in the filter.

    ArtifactId active;  ///< It has focus or is held, and so stays in the mirror when it is out of sight.
    ArtifactId refocused;
    std::optional<CardMove> drop;   ///< What letting go would do.
    std::optional<CardMove> moved;  ///< Sent in the last pass.
};

[[nodiscard]] bool makes_ideas(const TaskState& running);

/// As wide as the list's rows, for what must line up with them.
[[nodiscard]] ui::Rect board_column(ui::Rect box);

/// Brings the arrangement up to date. Returns how many cards it shows.
std::size_t arrange_board(const SyncState& sync, const BoardView& view, CardListState& state);

struct CardListOptions {
    ui::Rect box;
    bool follows_end = false;
    bool picking = false;
};
/// The cards under their headings, in as many columns as fit, and then those that a model is writing.
void card_list(const PaneContext& ctx, const CardListOptions& options, IdeasPaneState& pane);

}  // namespace stemma::app
