#pragma once

#include <random>
#include <string>

#include "provenance/graph.hpp"

namespace stemma {

/// Nodes of any kind and standing, each with up to three earlier causes. No log makes a wilder one.
inline ProvenanceGraph any_graph(unsigned seed, NodeIndex nodes) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t end) { return static_cast<NodeIndex>(random() % end); };
    ProvenanceGraph graph;
    for (NodeIndex index = 0; index < nodes; ++index) {
        ProvenanceNode node{.id = std::to_string(index),
                            .kind = static_cast<NodeKind>(below(names_of(NodeKind{}).size())),
                            .label = "Step " + std::to_string(index),
                            .status = static_cast<NodeStatus>(below(names_of(NodeStatus{}).size())),
                            .by = {below(2) == 0 ? ActorKind::person : ActorKind::model, "ann"}};
        if (index > 0 && below(2) == 0) node.group = below(index);
        graph.nodes.push_back(node);
        for (NodeIndex count = index == 0 ? 0 : below(4); count > 0; --count) {
            const auto kind = static_cast<LinkKind>(below(names_of(LinkKind{}).size()));
            graph.edges.push_back({index - 1 - below(std::min(index, 12U)), index, kind});
        }
    }
    return graph;
}

}  // namespace stemma
