#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

// The design tokens. Views name these and never spell a colour or a font size.
namespace stemma::ui {

/// A colour in both themes, as 0xRRGGBB. The painter picks one, so a cached layout outlives a change of theme.
struct Color {
    std::uint32_t light = 0;
    std::uint32_t dark = 0;
    float opacity = 1;

    [[nodiscard]] constexpr Color faded(float factor) const { return {light, dark, opacity * factor}; }
    bool operator==(const Color&) const = default;
};

// web/build.js turns each opaque colour below into a CSS variable of the same name.
namespace color {
inline constexpr Color page{0xFFFFFF, 0x17181C};
inline constexpr Color panel{0xF6F5F2, 0x111215};
inline constexpr Color raised{0xFFFFFF, 0x22242A};
inline constexpr Color hover{0xECEAE5, 0x2A2C33};
inline constexpr Color selected{0xE4E8FB, 0x272D4D};

inline constexpr Color text{0x1D1E22, 0xE9EAEE};
inline constexpr Color muted{0x5A5D66, 0xA4A8B3};
inline constexpr Color accent{0x3D4CC4, 0x9DAAFF};
inline constexpr Color success{0x1B6B3D, 0x6FCF97};
inline constexpr Color warning{0x835400, 0xE8B65A};
inline constexpr Color danger{0xB3261E, 0xFF9A90};
inline constexpr Color teal{0x0B6E75, 0x5CCBD1};
inline constexpr Color plum{0xA0348A, 0xE79BD8};
inline constexpr Color on_fill{0xFFFFFF, 0x111215};  ///< A label on `accent` or `danger`.

inline constexpr Color outline{0x7C7F89, 0x7D818D};       ///< The border of a field; never text.
inline constexpr Color divider{0xDEDCD6, 0x32343C};       ///< Decoration only.
inline constexpr Color match{0xFFD23F, 0xE8B65A, 0.36F};  ///< Behind text that was looked for.
inline constexpr Color paper{0xFFFFFF, 0xFFFFFF};         ///< With `ink`, for what a camera must read.
inline constexpr Color ink{0x000000, 0x000000};
inline constexpr Color scrim{0x1D1E22, 0x000000, 0.45F};
inline constexpr Color shadow{0x1D1E22, 0x000000, 0.02F};
}  // namespace color

struct TextStyle {
    float size = 16;  ///< The CSS em.
    float line_height = 24;
    int weight = 400;
    bool italic = false;
    bool mono = false;

    [[nodiscard]] constexpr TextStyle with_weight(int other) const { return {size, line_height, other, italic, mono}; }
    auto operator<=>(const TextStyle&) const = default;
};

namespace type {
inline constexpr TextStyle caption{12, 16};
inline constexpr TextStyle small{14, 20};
inline constexpr TextStyle control{14, 20, 500};
inline constexpr TextStyle body{16, 24};
inline constexpr TextStyle code{.size = 14, .line_height = 20, .mono = true};
inline constexpr TextStyle heading{18, 24, 600};
inline constexpr TextStyle section{20, 28, 600};
inline constexpr TextStyle title{24, 32, 600};
}  // namespace type

namespace space {
inline constexpr float xs = 4, sm = 8, md = 12, lg = 16, xl = 24, xxl = 32;
}

namespace radius {
inline constexpr float code = 4, control = 6, card = 10, dialog = 14;
}

inline constexpr float icon_size = 16;
inline constexpr float header_height = 52;  ///< The bar at the top of each pane.
inline constexpr float prose_width = 680;

/// A Lucide icon. Write `Icon{"check"}`, with a literal: the build ships exactly the icons spelled that way.
struct Icon {
    std::string_view name;

    explicit operator bool() const { return !name.empty(); }
};

}  // namespace stemma::ui
