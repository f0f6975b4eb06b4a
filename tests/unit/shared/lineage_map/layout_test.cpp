#include "lineage_map/layout.hpp"

#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>

#include "support/dice.hpp"

namespace stemma {
namespace {

constexpr std::size_t drawn_boxes = 90;

/// Most causes are recent, as in a session.
std::vector<MapEdge> random_edges(Dice& dice) {
    std::vector<MapEdge> edges;
    for (std::size_t to = 1; to < drawn_boxes; ++to) {
        for (std::size_t count = dice.below(4); count > 0; --count)
            edges.push_back({to, to - 1 - dice.below(dice.one_in(6) ? to : std::min(to, 5UZ))});
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

void for_random_layouts(const std::function<void(const std::vector<MapEdge>&, int, const MapLayout&)>& check) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const std::vector<MapEdge> edges = random_edges(dice);
        const int columns = 2 + static_cast<int>(dice.below(5));
        check(edges, columns, lay_out_map(drawn_boxes, edges, columns));
    }
}

TEST(MapLayout, NoBoxOverlapsAnotherOrLiesUnderALink) {
    for_random_layouts([](const auto&, int, const MapLayout& layout) {
        for (const MapPlace& one : layout.places) {
            ASSERT_LE(std::abs(one.x) + one.half_width, layout.reach);
            ASSERT_FALSE(std::ranges::any_of(layout.places, [&](const MapPlace& other) {
                return &one != &other && one.layer == other.layer &&
                       std::abs(one.x - other.x) <= one.half_width + other.half_width;
            }));
            ASSERT_FALSE(std::ranges::any_of(layout.links, [&](const MapLink& link) {
                return layout.places[link.from].layer < one.layer && one.layer < layout.places[link.to].layer &&
                       std::abs(link.lane - one.x) <= one.half_width;
            }));
        }
    });
}

TEST(MapLayout, EachEdgeGoesDownAndIsDrawnOrMarkedAtBothEnds) {
    for_random_layouts([](const std::vector<MapEdge>& edges, int, const MapLayout& layout) {
        ASSERT_TRUE(std::ranges::is_sorted(layout.places, {}, &MapPlace::layer));
        for (const MapEdge& edge : edges) {
            const MapPlace& from = layout.places[edge.from];
            const MapPlace& to = layout.places[edge.to];
            ASSERT_LT(from.layer, to.layer);
            const auto is_it = [&](const MapLink& link) { return link.from == edge.from && link.to == edge.to; };
            ASSERT_TRUE(std::ranges::any_of(layout.links_near(from.layer, from.layer), is_it) ||
                        (from.has_far_result && to.has_far_cause));
        }
    });
}

TEST(MapLayout, LinksThatRunTogetherShareAnEnd) {
    for_random_layouts([](const auto&, int, const MapLayout& layout) {
        const auto layer = [&](std::size_t box) { return layout.places[box].layer; };
        for (const MapLink& one : layout.links) {
            ASSERT_FALSE(std::ranges::any_of(layout.links, [&](const MapLink& other) {
                return one.lane == other.lane && one.from != other.from && one.to != other.to &&
                       std::max(layer(one.from), layer(other.from)) + 1 < std::min(layer(one.to), layer(other.to));
            }));
        }
    });
}

TEST(MapLayout, ANewBoxMovesOnlyItsOwnLayerAndKeepsItsOrder) {
    for_random_layouts([](const std::vector<MapEdge>& edges, int columns, const MapLayout& whole) {
        for (std::size_t boxes = 1; boxes < drawn_boxes; boxes += 7) {
            const auto end = std::ranges::lower_bound(edges, boxes, {}, &MapEdge::to);
            const MapLayout before = lay_out_map(boxes, {edges.begin(), end}, columns);
            const std::size_t last_layer = before.first_in(before.layers() - 1);
            for (std::size_t box = 0; box < boxes; ++box) {
                ASSERT_EQ(before.places[box].layer, whole.places[box].layer);
                ASSERT_TRUE(box >= last_layer || before.places[box].x == whole.places[box].x);
                for (std::size_t other = last_layer; other < box; ++other) {
                    ASSERT_EQ(before.places[other].x < before.places[box].x,
                              whole.places[other].x < whole.places[box].x);
                }
            }
        }
    });
}

TEST(MapLayout, ResultsStandUnderTheirCausesWithoutCrossing) {
    // Three options, whose results come in the opposite order.
    const std::vector<MapEdge> edges{{1, 0}, {2, 0}, {3, 0}, {4, 3}, {5, 2}, {6, 1}};
    const MapLayout layout = lay_out_map(7, edges, 3);
    EXPECT_EQ(layout.layers(), 3);
    EXPECT_LT(layout.places[1].x, layout.places[2].x);
    for (const MapEdge& edge : std::span(edges).subspan(3))
        EXPECT_EQ(layout.places[edge.from].x, layout.places[edge.to].x);
}

}  // namespace
}  // namespace stemma
