#include "ui/graph/layout.hpp"

#include <algorithm>
#include <array>

#include "base/sort.hpp"

namespace stemma::ui::graph {
namespace {

class Builder {
public:
    Layout build(std::span<const Item> items) && {
        for (std::size_t index = 0; index < items.size(); ++index) {
            const auto within = items[index].within;
            if (within && !(items[*within].open && layout_.shows(*within))) {
                layout_.row_of.push_back(layout_.row_of[*within]);
            } else {
                add_row(index, items[index]);
            }
        }
        return std::move(layout_);
    }

private:
    void add_row(std::size_t index, const Item& item) {
        const std::size_t here = layout_.rows.size();
        Row row{.item = index};
        std::optional<std::size_t> inherited;
        for (const Edge& edge : edges_by_row(item)) {
            const auto lane = lane_for(edge, item.first_lane);
            row.has_stub |= !lane;
            if (!lane) continue;
            const std::size_t top = busy_until_[*lane] > edge.from ? busy_until_[*lane] - 1 : edge.from;
            layout_.links.push_back({edge.from, here, *lane, top, edge.kind});
            occupy(*lane, here);
            if (edge.kind == EdgeKind::descent) inherited = std::min(*lane, inherited.value_or(*lane));
        }
        row.lane = inherited.value_or(item.first_lane);
        occupy(row.lane, here);
        layout_.rows.push_back(row);
        layout_.row_of.push_back(here);
    }

    /// The highest first, so that none takes the lane which a lower one could simply continue.
    [[nodiscard]] std::vector<Edge> edges_by_row(const Item& item) const {
        std::vector<Edge> edges = item.edges;
        for (Edge& edge : edges) edge.from = layout_.row_of[edge.from];
        sort_by(edges, &Edge::from);
        edges.erase(std::ranges::unique(edges, {}, &Edge::from).begin(), edges.end());
        return edges;
    }

    /// The lane that the edge starts in if it can stay there, otherwise the leftmost that is free all the way.
    [[nodiscard]] std::optional<std::size_t> lane_for(const Edge& edge, std::size_t first_lane) const {
        const auto is_free = [&](std::size_t lane) { return lane >= first_lane && busy_until_[lane] <= edge.from; };
        const std::size_t own = layout_.rows[edge.from].lane;
        if (edge.kind == EdgeKind::member || is_free(own)) return own;
        for (std::size_t lane = 0; lane < max_lanes; ++lane) {
            if (is_free(lane)) return lane;
        }
        return std::nullopt;
    }

    void occupy(std::size_t lane, std::size_t row) {
        busy_until_[lane] = row;
        layout_.lanes = std::max(layout_.lanes, lane + 1);
    }

    Layout layout_;
    std::array<std::size_t, max_lanes> busy_until_{};
};

}  // namespace

Layout lay_out(std::span<const Item> items) { return Builder().build(items); }

}  // namespace stemma::ui::graph
