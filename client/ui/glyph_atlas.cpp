#include "ui/glyph_atlas.hpp"

#include <imgui_internal.h>

namespace stemma::ui {
namespace {

/// ImGui asks for some low code points itself: the space, the fallback, the ellipsis.
constexpr ImWchar first_code_point = 0x100;
constexpr float nominal_size = 16;
/// ImGui indexes glyphs with 16 bits; the rest is headroom for one frame.
constexpr std::size_t max_glyphs = 20'000;
/// In square CSS pixels: more than a large screen full of distinct Han characters needs.
constexpr float max_surface = 1536.F * 1024.F;

}  // namespace

GlyphAtlas::GlyphAtlas(ImFontAtlas& atlas, GlyphSource& source) : source_(source), atlas_(atlas) {
    static const ImFontLoader loader = [] {
        ImFontLoader made;
        made.Name = "browser";
        made.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar code_point) { return code_point == ' '; };
        made.FontBakedLoadGlyph = load;
        return made;
    }();
    atlas_.Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
    atlas_.TexMinWidth = atlas_.TexMinHeight = 512;
    atlas_.UserData = this;
    atlas_.RendererHasTextures = true;
    atlas_.SetFontLoader(&loader);
    ImFontConfig config;
    config.FontLoader = &loader;
    config.SizePixels = nominal_size;
    font_ = atlas_.AddFont(&config);
}

void GlyphAtlas::clear_if_stale(float pixel_ratio) {
    const ImFontAtlasBuilder& builder = *atlas_.Builder;
    const auto surface = static_cast<float>(builder.RectsPackedSurface - builder.RectsDiscardedSurface);
    const bool full = code_points_.size() > max_glyphs || surface > max_surface * pixel_ratio * pixel_ratio;
    if (full || pixel_ratio != pixel_ratio_) {
        pixel_ratio_ = pixel_ratio;
        code_points_.clear();
        letters_.clear();
        last_letters_ = nullptr;
        ImFontAtlasFontDiscardBakes(&atlas_, font_, 0);
        atlas_.CompactCache();
    }
}

void GlyphAtlas::begin_frame() { baked_ = font_->GetFontBaked(nominal_size, 1); }

ImWchar GlyphAtlas::code_point_of(const GlyphRequest& request) {
    const auto next = static_cast<ImWchar>(first_code_point + code_points_.size());
    const auto entry = code_points_.try_emplace(request, next).first;
    wanted_ = &entry->first;
    return entry->second;
}

const ImFontGlyph& GlyphAtlas::find(const GlyphRequest& request) { return *baked_->FindGlyph(code_point_of(request)); }

const ImFontGlyph& GlyphAtlas::find_letter(const TextStyle& style, unsigned char letter, int pen_position) {
    if (last_letters_ == nullptr || last_letters_->first != style) last_letters_ = &*letters_.try_emplace(style).first;
    ImWchar& code_point = last_letters_->second[letter][pen_position];
    if (code_point == 0) {
        code_point = code_point_of({.style = style,
                                    .text = std::string(1, static_cast<char>(letter)),
                                    .shift = static_cast<float>(pen_position) / pen_positions});
    }
    return *baked_->FindGlyph(code_point);
}

bool GlyphAtlas::load(ImFontAtlas* atlas, ImFontConfig* config, ImFontBaked* baked, void*, ImWchar code_point,
                      ImFontGlyph* glyph, float*) {
    if (code_point < first_code_point) return code_point == ' ';
    auto& self = *static_cast<GlyphAtlas*>(atlas->UserData);
    const Bitmap bitmap = self.source_.rasterize(*self.wanted_, self.pixel_ratio_);
    if (bitmap.rgba.empty()) return true;

    glyph->PackId = ImFontAtlasPackAddRect(atlas, bitmap.width, bitmap.height);
    if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
    glyph->X0 = static_cast<float>(bitmap.left);
    glyph->Y0 = static_cast<float>(bitmap.top);
    glyph->X1 = static_cast<float>(bitmap.left + bitmap.width);
    glyph->Y1 = static_cast<float>(bitmap.top + bitmap.height);
    glyph->Visible = true;
    glyph->Colored = bitmap.colored;
    ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, config, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                       bitmap.rgba.data(), ImTextureFormat_RGBA32, bitmap.width * 4);
    return true;
}

std::size_t GlyphAtlas::Hash::operator()(const GlyphRequest& request) const {
    const float variant = request.style.size + static_cast<float>(request.style.weight) + request.shift;
    return std::hash<std::string>{}(request.text) ^ std::hash<float>{}(variant);
}

}  // namespace stemma::ui
