#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/simple_levels.hpp"
#include "ui/fonts.hpp"

namespace stemma::ui {

/// An ASCII cluster is 8 wide and any other 16.
class BlockGlyphs final : public GlyphSource {
public:
    float advance(const TextStyle& /*style*/, std::string_view cluster) override {
        return cluster.size() == 1 ? 8 : 16;
    }

    std::vector<Level> levels(std::string_view text) override { return simple_levels(text); }

    Bitmap rasterize(const GlyphRequest& request, float pixel_ratio) override {
        drawn.push_back(request.text);
        const auto side = static_cast<int>(16 * pixel_ratio);
        return {.width = side, .height = side, .rgba = std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)};
    }

    std::vector<std::string> drawn;
};

}  // namespace stemma::ui
