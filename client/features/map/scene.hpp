#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lineage_map/picture.hpp"

namespace stemma::app {

struct MapQuery {
    std::string words;
    std::optional<Actor> by;

    [[nodiscard]] bool is_empty() const;
};

/// A graph, and what a person has opened, selected and looked for in it. Each change works out all that depends on
/// it, so a frame only reads.
class MapScene {
public:
    /// What was selected or opened stays so, if the graph still has it.
    void set_graph(ProvenanceGraph graph);
    void set_columns(int columns);
    void show_every_step(bool every);
    /// Opens the box that `node` is folded into, or folds that again.
    void set_open(NodeIndex node, bool open);
    /// Opens its box, if it is folded away.
    void select(std::optional<NodeIndex> node);
    void search(MapQuery query);
    /// Selects the next match, or the one before, and goes round at the ends.
    void go_to_match(bool forwards);
    /// Hides the boxes after `box`. Without one, the replay ends.
    void replay_to(std::optional<std::size_t> box);

    [[nodiscard]] const ProvenanceGraph& graph() const { return graph_; }
    [[nodiscard]] const MapPicture& picture() const { return picture_; }
    [[nodiscard]] const MapDetail& detail() const { return detail_; }
    [[nodiscard]] const ProvenanceNode& node_in(std::size_t box) const {
        return graph_.nodes[picture_.boxes[box].node];
    }
    /// An idea or a document stands for its first version. This gives that, once it is no longer the current one.
    [[nodiscard]] const ProvenanceNode* first_version(NodeIndex node) const;
    /// Grows whenever the picture is made anew.
    [[nodiscard]] std::uint64_t pictures() const { return pictures_; }
    /// Whether `node` is shown because the person opened its box.
    [[nodiscard]] bool is_opened(NodeIndex node) const;

    [[nodiscard]] std::optional<NodeIndex> selected() const { return selected_; }
    [[nodiscard]] Kinship kinship(std::size_t box) const;
    /// These two have the nearest first.
    [[nodiscard]] const std::vector<NodeIndex>& causes() const { return causes_; }
    [[nodiscard]] const std::vector<NodeIndex>& results() const { return results_; }

    [[nodiscard]] const MapQuery& query() const { return query_; }
    [[nodiscard]] const std::vector<NodeIndex>& matches() const { return matches_; }
    [[nodiscard]] bool holds_match(std::size_t box) const { return matching_boxes_[box]; }
    /// Everyone who made a node, in the order in which they appear.
    [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }

    [[nodiscard]] bool is_replaying() const { return replayed_.has_value(); }
    /// How many boxes are shown: all, but in a replay.
    [[nodiscard]] std::size_t shown_boxes() const;

private:
    void redraw();
    void find_kin();
    void mark_matches();

    ProvenanceGraph graph_;
    MapOverview overview_;
    MapDetail detail_;
    MapPicture picture_;
    std::uint64_t pictures_ = 0;
    int columns_ = 3;
    std::vector<Actor> actors_;

    std::optional<NodeIndex> selected_;
    std::vector<Kinship> kin_;  ///< By node, while one is selected.
    std::vector<NodeIndex> causes_;
    std::vector<NodeIndex> results_;

    MapQuery query_;
    std::vector<NodeIndex> matches_;
    std::vector<bool> matching_boxes_;
    std::optional<NodeIndex> replayed_;  ///< The last node that the replay has reached.
};

[[nodiscard]] inline bool is_same_actor(const Actor& one, const Actor& other) {
    return one.kind == other.kind && (one.name == other.name || one.kind == ActorKind::relay);
}

}  // namespace stemma::app
