#include "ui/mirror_lag.hpp"

#include <algorithm>

namespace stemma::ui {
namespace {

struct LagCheck {
    const Tree& before;
    const Tree& after;
    std::span<const NodeId> focused;

    [[nodiscard]] bool holds_nothing_live(const Tree& tree, const PlacedNode& parent) const {
        return std::ranges::all_of(parent.children, [&](NodeId id) {
            const PlacedNode& child = tree.at(id);
            const Node& node = child.node;
            return !node.editor && !node.scroll && !node.autofocus && node.keys.empty() &&
                   !std::ranges::contains(focused, id) && holds_nothing_live(tree, child);
        });
    }

    [[nodiscard]] bool can_lag(NodeId id) const {
        const auto found = before.find(id);
        if (found == before.end()) return false;
        const PlacedNode& old = found->second;
        const PlacedNode& now = after.at(id);
        if (old.node.scroll && now.node.scroll && holds_nothing_live(before, old) && holds_nothing_live(after, now)) {
            Node unmoved = now.node;
            unmoved.scroll = old.node.scroll;
            return unmoved == old.node;
        }
        return old == now && std::ranges::all_of(now.children, [&](NodeId child) { return can_lag(child); });
    }
};

}  // namespace

bool mirror_can_lag(const Tree& before, const Tree& after, std::span<const NodeId> focused) {
    return LagCheck{before, after, focused}.can_lag(0);
}

}  // namespace stemma::ui
