#pragma once

#include <cstddef>
#include <vector>

#include "lineage_map/layout.hpp"
#include "lineage_map/overview.hpp"

namespace stemma {

struct MapBox {
    NodeIndex node = 0;
    std::size_t folded = 0;     ///< How many more nodes it holds.
    bool only_follows = false;  ///< It has no cause in the picture, and its one edge says what came before it.
};

/// What is drawn of a graph. An edge says that the node which labels one box led to that of the other, perhaps through
/// nodes that are folded away. One that other edges already tell is left out.
struct MapPicture {
    std::vector<MapBox> boxes;        ///< In the order of their nodes, which is that of time.
    std::vector<std::size_t> box_of;  ///< By node.
    std::vector<MapEdge> edges;
    MapLayout layout;
};

struct MapDetail {
    bool has_every_step = false;
    std::vector<NodeIndex> opened;  ///< Otherwise, the leads whose boxes show all that they hold.

    [[nodiscard]] bool opens(NodeIndex lead) const;
};

[[nodiscard]] MapPicture picture_of(const ProvenanceGraph& graph, const MapOverview& overview, const MapDetail& detail,
                                    int columns);

}  // namespace stemma
