#include "lineage_map/layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>
#include <utility>

namespace stemma {
namespace {

/// On each side of the boxes.
constexpr int outer_lanes = 3;
constexpr std::size_t no_box = std::numeric_limits<std::size_t>::max();

/// One downward sweep of Sugiyama's method. An upward one would spare a few crossings, and let a new box shuffle all.
class LayerSweep {
public:
    LayerSweep(std::span<const MapEdge> edges, int columns)
        : edges_(edges),
          columns_(columns),
          side_(columns * MapLayout::column_width / 2),
          lanes_(static_cast<std::size_t>(2 * (side_ + outer_lanes) + 1)) {}

    MapLayout run(std::size_t boxes) && {
        layout_.places.resize(boxes);
        layout_.side = side_ + outer_lanes;
        for (std::size_t first = 0; first < boxes; ++layer_) {
            std::size_t end = first + 1;
            while (end < boxes && std::cmp_less(end - first, columns_) && !has_cause_from(end, first)) ++end;
            place(first, end);
            for (std::size_t box = first; box < end; ++box) link(box);
            for (; first < end; ++first) block_lanes(layout_.places[first]);
        }
        return std::move(layout_);
    }

private:
    struct Lane {
        int busy_until = -1;        ///< The lowest layer in which a box or a link lies here.
        std::size_t from = no_box;  ///< What all the links that last ran here leave, if that is one box.
        std::size_t to = no_box;    ///< The same for what they reach.
    };

    [[nodiscard]] std::span<const MapEdge> edges_to(std::size_t box) const {
        return std::ranges::equal_range(edges_, box, {}, &MapEdge::to);
    }

    [[nodiscard]] bool has_cause_from(std::size_t box, std::size_t first) const {
        const auto edges = edges_to(box);
        return !edges.empty() && edges.back().from >= first;
    }

    /// Under the middle of its lowest causes.
    [[nodiscard]] int wanted_x(std::size_t box) const {
        const auto edges = edges_to(box);
        int sum = 0;
        int count = 0;
        for (const MapEdge& edge : edges) {
            if (layout_.places[edge.from].layer != layout_.places[edges.back().from].layer) continue;
            sum += layout_.places[edge.from].x;
            ++count;
        }
        return count == 0 ? 0 : sum / count;
    }

    /// The fewer boxes a layer has, the wider they are. They stand as one block, as near as can be to their causes.
    void place(std::size_t first, std::size_t end) {
        std::vector<std::pair<int, std::size_t>> order;
        int sum = 0;
        for (std::size_t box = first; box < end; ++box) {
            const std::pair wanted{wanted_x(box), box};
            order.insert(std::ranges::upper_bound(order, wanted), wanted);
            sum += wanted.first;
        }
        const int count = static_cast<int>(order.size());
        const int shared_half = count == columns_ ? MapLayout::column_width / 2 : 17;
        const int half = std::min(count == 1 ? 24 : shared_half, side_ / count);
        const int slack = side_ - count * half;
        int x = std::clamp(sum / count, -slack, slack) - (count - 1) * half;
        for (const auto& [wanted, box] : order) {
            layout_.places[box] = {layer_, x, half - 1};
            layout_.reach = std::max(layout_.reach, std::abs(x) + half - 1);
            x += 2 * half;
        }
    }

    [[nodiscard]] Lane& lane_at(int x) { return *std::next(lanes_.begin(), x + side_ + outer_lanes); }

    void block_lanes(const MapPlace& place) {
        for (int x = place.x - place.half_width; x <= place.x + place.half_width; ++x) lane_at(x) = {layer_};
    }

    void link(std::size_t box) {
        for (const MapEdge& edge : edges_to(box)) {
            MapPlace& from = layout_.places[edge.from];
            const auto lane = from.layer + 1 == layer_ ? layout_.places[box].x : take_lane(edge);
            if (lane) layout_.links.push_back({edge.from, box, *lane});
            from.has_far_result |= !lane;
            layout_.places[box].has_far_cause |= !lane;
        }
    }

    /// Links share a lane only if they share an end, so that no line suggests an edge which is not there.
    std::optional<int> take_lane(const MapEdge& edge) {
        const MapPlace& from = layout_.places[edge.from];
        if (layer_ - from.layer > MapLayout::longest_link) return std::nullopt;
        const int to_x = layout_.places[edge.to].x;
        std::optional<int> best;
        int least = std::numeric_limits<int>::max();
        for (int x = -side_ - outer_lanes; x <= side_ + outer_lanes; ++x) {
            const Lane& lane = lane_at(x);
            const bool is_shared = lane.from == edge.from || lane.to == edge.to;
            if (!is_shared && lane.busy_until > from.layer) continue;
            // A detour costs most. Then a bundle is better than a line of its own, and one bend better than two.
            const int cost =
                std::abs(x - from.x) + std::abs(x - to_x) - (is_shared ? 4 : 0) - (x == from.x || x == to_x ? 1 : 0);
            if (cost >= least) continue;
            least = cost;
            best = x;
        }
        if (!best) return std::nullopt;
        Lane& lane = lane_at(*best);
        const bool was_free = lane.busy_until <= from.layer;
        lane = {layer_ - 1, was_free || lane.from == edge.from ? edge.from : no_box,
                was_free || lane.to == edge.to ? edge.to : no_box};
        layout_.reach = std::max(layout_.reach, std::abs(*best));
        return best;
    }

    std::span<const MapEdge> edges_;
    int columns_;
    int side_;  ///< Half the width that boxes may take.
    std::vector<Lane> lanes_;
    int layer_ = 0;
    MapLayout layout_;
};

}  // namespace

std::size_t MapLayout::first_in(int layer) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(places, layer, {}, &MapPlace::layer) - places.begin());
}

std::span<const MapLink> MapLayout::links_near(int first, int last) const {
    return {std::ranges::lower_bound(links, first_in(first), {}, &MapLink::to),
            std::ranges::lower_bound(links, first_in(last + longest_link + 1), {}, &MapLink::to)};
}

MapLayout lay_out_map(std::size_t boxes, std::span<const MapEdge> edges, int columns) {
    return LayerSweep(edges, columns).run(boxes);
}

std::array<MapPoint, 4> MapScale::route(const MapLayout& layout, const MapLink& link) const {
    const MapPlace& from = layout.places[link.from];
    const MapPlace& to = layout.places[link.to];
    const auto below = [&](int x, int layer) {
        const MapPoint top = top_of(x, layer);
        return MapPoint{top.x, top.y + box_height};
    };
    const MapPoint end = top_of(to.x, to.layer);
    if (from.layer + 1 == to.layer) return {below(from.x, from.layer), end, end, end};
    return {below(from.x, from.layer), top_of(link.lane, from.layer + 1), below(link.lane, to.layer - 1), end};
}

}  // namespace stemma
