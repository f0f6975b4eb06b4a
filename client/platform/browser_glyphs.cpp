#include "platform/browser_glyphs.hpp"

#include <emscripten.h>

#include "platform/bridge.hpp"
#include "platform/page_json.hpp"

// clang-format off
EM_JS(void, copy_glyph_pixels, (std::uint8_t* target), { HEAPU8.set(Module['glyphPixels'](), target); });
// clang-format on

namespace stemma::platform {

float BrowserGlyphs::advance(const ui::TextStyle& style, std::string_view cluster) {
    return call("advance", {{"style", style_json(style)}, {"text", cluster}}).get<float>();
}

std::vector<ui::Level> BrowserGlyphs::levels(std::string_view text) {
    const Json stretches = call("embeddingLevels", text);
    std::vector<ui::Level> found;
    for (std::size_t i = 0; i + 2 < stretches.size(); i += 3) {
        const auto number = [&](std::size_t at) { return stretches[i + at].get<std::size_t>(); };
        found.resize(found.size() + number(0),
                     {static_cast<std::uint8_t>(number(1)), static_cast<std::uint8_t>(number(2))});
    }
    return found;
}

ui::Bitmap BrowserGlyphs::rasterize(const ui::GlyphRequest& request, float pixel_ratio) {
    const Json drawn = call(request.icon ? "rasterizeIcon" : "rasterizeText", {{"style", style_json(request.style)},
                                                                               {"text", request.text},
                                                                               {"shift", request.shift},
                                                                               {"ratio", pixel_ratio}});
    ui::Bitmap bitmap{.left = drawn.at("left").get<int>(),
                      .top = drawn.at("top").get<int>(),
                      .width = drawn.at("width").get<int>(),
                      .height = drawn.at("height").get<int>(),
                      .colored = drawn.at("colored").get<bool>()};
    bitmap.rgba.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height * 4);
    if (!bitmap.rgba.empty()) copy_glyph_pixels(bitmap.rgba.data());
    return bitmap;
}

}  // namespace stemma::platform
