#pragma once

#include "ui/fonts.hpp"

namespace stemma::platform {

/// Measures and draws glyphs on a 2D canvas, through web/glyphs.js.
class BrowserGlyphs final : public ui::GlyphSource {
public:
    [[nodiscard]] float advance(const ui::TextStyle& style, std::string_view cluster) override;
    [[nodiscard]] std::vector<ui::Level> levels(std::string_view text) override;
    [[nodiscard]] ui::Bitmap rasterize(const ui::GlyphRequest& request, float pixel_ratio) override;
};

}  // namespace stemma::platform
