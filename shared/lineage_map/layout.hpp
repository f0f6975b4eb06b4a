#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <span>
#include <vector>

// A graph in layers, from the top down. Widths are in units, and the middle of the picture is at 0.
namespace stemma {

/// From an earlier box to a later one.
struct MapEdge {
    std::size_t to = 0;
    std::size_t from = 0;

    auto operator<=>(const MapEdge&) const = default;
};

struct MapPlace {
    int layer = 0;
    int x = 0;  ///< Of its middle.
    int half_width = 0;
    /// These two say that an edge is left out, since it is too long to follow or finds no room.
    bool has_far_cause = false;
    bool has_far_result = false;
};

/// An edge that is drawn. It passes the layers between its ends at `lane`, where no box stands.
struct MapLink {
    std::size_t from = 0;
    std::size_t to = 0;
    int lane = 0;

    bool operator==(const MapLink&) const = default;
};

struct MapLayout {
    static constexpr int column_width = 24;
    /// In layers. It bounds what a window has to look through.
    static constexpr int longest_link = 32;

    std::vector<MapPlace> places;  ///< By box. A later box never lies higher.
    std::vector<MapLink> links;    ///< Ordered by `to`.
    int side = 0;                  ///< How far from the middle anything could lie.
    int reach = 0;                 ///< How far from the middle anything lies.

    [[nodiscard]] int layers() const { return places.empty() ? 0 : places.back().layer + 1; }
    /// The first box of that layer, or of a lower one.
    [[nodiscard]] std::size_t first_in(int layer) const;
    /// Among these is each link that touches the layers from `first` to `last`.
    [[nodiscard]] std::span<const MapLink> links_near(int first, int last) const;
};

/// At most `columns` boxes stand side by side. `edges` are sorted. A layer depends on those above it alone, so a box
/// that is added at the end moves none but its own neighbours, and those keep their order.
[[nodiscard]] MapLayout lay_out_map(std::size_t boxes, std::span<const MapEdge> edges, int columns);

struct MapPoint {
    float x = 0;
    float y = 0;
};

/// Turns a layout into pixels, for the screen and for SVG alike.
struct MapScale {
    MapPoint origin;  ///< The middle of the top edge.
    float unit = 8;
    float box_height = 60;
    float gap = 28;  ///< Between layers.

    [[nodiscard]] float pitch() const { return box_height + gap; }
    [[nodiscard]] float width(const MapPlace& place) const { return 2 * static_cast<float>(place.half_width) * unit; }
    [[nodiscard]] MapPoint top_of(int x, int layer) const {
        return {origin.x + static_cast<float>(x) * unit, origin.y + static_cast<float>(layer) * pitch()};
    }
    [[nodiscard]] MapPoint corner(const MapPlace& place) const {
        return top_of(place.x - place.half_width, place.layer);
    }
    /// A link leaves each of these heading down. Between neighbouring layers, the last three are one.
    [[nodiscard]] std::array<MapPoint, 4> route(const MapLayout& layout, const MapLink& link) const;
};

}  // namespace stemma
