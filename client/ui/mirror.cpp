#include "ui/mirror.hpp"

namespace stemma::ui {

TreeChanges catch_up(Tree& mirrored, const Tree& tree) {
    TreeChanges changes;
    for (const auto& [id, placed] : mirrored) {
        if (!tree.contains(id)) changes.removed.push_back(id);
    }
    for (const NodeId id : changes.removed) mirrored.erase(id);
    for (const auto& [id, placed] : tree) {
        const auto old = mirrored.find(id);
        if (old != mirrored.end() && old->second == placed) continue;
        mirrored[id] = placed;
        changes.updated.push_back(id);
    }
    return changes;
}

}  // namespace stemma::ui
