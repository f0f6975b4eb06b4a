#include "lineage/chain.hpp"

namespace stemma {

Chain full_chain(const VersionGraph& graph) {
    const std::vector<bool> leads_to_head = graph.ancestry(graph.head().id);
    Chain chain{.status = graph.head().status};
    chain.versions.reserve(leads_to_head.size());
    for (std::size_t i = 0; i < leads_to_head.size(); ++i) {
        if (leads_to_head[i]) chain.versions.push_back(i);
    }
    return chain;
}

}  // namespace stemma
