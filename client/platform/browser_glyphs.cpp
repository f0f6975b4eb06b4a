#include "platform/browser_glyphs.hpp"

#include <array>

#include <emscripten.h>

#include "platform/bridge.hpp"

// clang-format off
// The first screen makes a thousand of these calls, so they do not cross as JSON.
EM_JS(float, glyph_advance, (float size, float leading, int weight, bool italic, bool mono, const char* text), {
    return Module['bridge']['advance']({size, lineHeight: leading, weight, italic, mono}, UTF8ToString(text));
});
EM_JS(void, draw_glyph, (float size, float leading, int weight, bool italic, bool mono, const char* text, bool icon,
                         float shift, float ratio, int* numbers), {
    const request = {style: {size, lineHeight: leading, weight, italic, mono}, text: UTF8ToString(text), shift, ratio};
    HEAP32.set(Module['bridge'][icon ? 'rasterizeIcon' : 'rasterizeText'](request), numbers / 4);
});
EM_JS(void, copy_glyph_pixels, (std::uint8_t* target), { HEAPU8.set(Module['glyphPixels'](), target); });
// clang-format on

namespace stemma::platform {

float BrowserGlyphs::advance(const ui::TextStyle& style, std::string_view cluster) {
    const std::string text(cluster);
    return glyph_advance(style.size, style.line_height, style.weight, style.italic, style.mono, text.c_str());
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
    const ui::TextStyle& style = request.style;
    std::array<int, 5> numbers{};
    draw_glyph(style.size, style.line_height, style.weight, style.italic, style.mono, request.text.c_str(),
               request.icon, request.shift, pixel_ratio, numbers.data());
    const auto [left, top, width, height, colored] = numbers;
    ui::Bitmap bitmap{.left = left, .top = top, .width = width, .height = height, .colored = colored != 0};
    bitmap.rgba.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height * 4);
    if (!bitmap.rgba.empty()) copy_glyph_pixels(bitmap.rgba.data());
    return bitmap;
}

}  // namespace stemma::platform
