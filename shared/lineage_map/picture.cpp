#include "lineage_map/picture.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace stemma {
namespace {

/// How many boxes back an edge is checked for being told already.
constexpr std::size_t remembered_boxes = 64;

/// Goes through the nodes in order, and carries the nearest boxes above each through those that are folded away.
class EdgeFinder {
public:
    EdgeFinder(const ProvenanceGraph& graph, MapPicture& picture)
        : graph_(graph), picture_(picture), above_(graph.nodes.size()), ancestors_(picture.boxes.size()) {}

    void add(NodeIndex node, std::span<const ProvenanceEdge> edges) {
        Above found;
        std::optional<std::size_t> parent;
        for (const ProvenanceEdge& edge : edges) {
            // What was turned down is a dead end, though a document was written and handed off in the knowledge of it.
            const bool is_carried = edge.kind == LinkKind::informed || edge.kind == LinkKind::handed_off;
            if (is_carried && graph_.nodes[edge.from].status == NodeStatus::rejected) continue;
            const Above& before = above_[edge.from];
            found.latest = std::max(found.latest, before.latest);
            if (edge.kind == LinkKind::followed) continue;
            for (const std::size_t box : before.causes) {
                const auto place = std::ranges::lower_bound(found.causes, box);
                if (place == found.causes.end() || *place != box) found.causes.insert(place, box);
            }
            if (edge.kind == LinkKind::revised && is_shown(edge.from)) parent = picture_.box_of[edge.from];
        }
        if (is_shown(node)) {
            const std::size_t box = picture_.box_of[node];
            connect(box, found, parent);
            found = {{box}, box};
        }
        // Only the latest go on, or a long history would cost its length squared.
        if (found.causes.size() > MapOverview::most_boxes)
            found.causes.erase(found.causes.begin(), found.causes.end() - MapOverview::most_boxes);
        above_[node] = std::move(found);
    }

private:
    struct Above {
        std::vector<std::size_t> causes;    ///< In order.
        std::optional<std::size_t> latest;  ///< Of those and the boxes that merely came before.
    };

    [[nodiscard]] bool is_shown(NodeIndex node) const { return picture_.boxes[picture_.box_of[node]].node == node; }

    /// The edge from a version's `parent` is always kept, as the spine of its document.
    void connect(std::size_t box, const Above& found, std::optional<std::size_t> parent) {
        if (found.causes.empty() && found.latest) {
            picture_.boxes[box].only_follows = true;
            picture_.edges.push_back({box, *found.latest});
        }
        std::uint64_t& ancestors = ancestors_[box];
        for (const std::size_t cause : found.causes) {
            if (box - cause < remembered_boxes) ancestors |= ancestors_[cause] << (box - cause);
        }
        for (const std::size_t cause : found.causes) {
            const std::uint64_t bit = box - cause < remembered_boxes ? std::uint64_t{1} << (box - cause) : 0;
            if ((ancestors & bit) == 0 || cause == parent) picture_.edges.push_back({box, cause});
            ancestors |= bit;
        }
    }

    const ProvenanceGraph& graph_;
    MapPicture& picture_;
    std::vector<Above> above_;
    std::vector<std::uint64_t> ancestors_;  ///< By box: bit N says that the box N before it leads to it.
};

}  // namespace

bool MapDetail::opens(NodeIndex lead) const { return has_every_step || std::ranges::contains(opened, lead); }

MapPicture picture_of(const ProvenanceGraph& graph, const MapOverview& overview, const MapDetail& detail, int columns) {
    const auto count = static_cast<NodeIndex>(graph.nodes.size());
    const auto stand_in = [&](NodeIndex node) {
        return detail.opens(overview.lead_of[node]) ? overview.shown_as[node] : overview.lead_of[node];
    };
    MapPicture picture;
    picture.box_of.resize(count);
    for (NodeIndex node = 0; node < count; ++node) {
        if (stand_in(node) != node) continue;
        picture.box_of[node] = picture.boxes.size();
        picture.boxes.push_back({node});
    }
    for (NodeIndex node = 0; node < count; ++node) {
        picture.box_of[node] = picture.box_of[stand_in(node)];
        if (stand_in(node) != node && overview.shown_as[node] == node) ++picture.boxes[picture.box_of[node]].folded;
    }

    EdgeFinder finder(graph, picture);
    auto next = overview.edges.begin();
    for (NodeIndex node = 0; node < count; ++node) {
        const auto first = next;
        while (next != overview.edges.end() && next->to == node) ++next;
        finder.add(node, {first, next});
    }
    picture.layout = lay_out_map(picture.boxes.size(), picture.edges, columns);
    return picture;
}

}  // namespace stemma
