#include "ui/painter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <imgui_internal.h>

#include "ui/glyph_atlas.hpp"

namespace stemma::ui {
namespace {

/// The page, a dialog, and what those open in turn.
constexpr int layer_count = 4;

/// One instruction in WebAssembly, where std::round is a call.
float nearest(float value) { return std::floor(value + 0.5F); }

/// An emoji is the same both ways, and a font may not join one that is made to run leftwards.
std::string to_draw(std::string_view cluster, bool leftwards) {
    const bool turns = leftwards && (cluster.size() <= 3 || may_run_leftwards(cluster));
    return std::string(turns ? leftward_override : "").append(cluster);
}

}  // namespace

/// A draw list and its atlas need no ImGui context, whose windows and widgets would be a tenth of the download.
struct Painter::Surface {
    ImDrawListSharedData shared;
    GlyphAtlas glyphs;
    ImDrawList page{&shared};
    std::vector<std::unique_ptr<ImDrawList>> parts;
    ImDrawData data;

    explicit Surface(GlyphSource& source) : glyphs(source) {
        shared.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill;
        shared.FontAtlas = &glyphs.atlas();
        ImFontAtlasAddDrawListSharedData(shared.FontAtlas, &shared);
        data.Textures = &glyphs.atlas().TexList;
    }
};

Painter::Painter(Fonts& fonts, GlyphSource& glyphs)
    : fonts_(fonts), surface_(std::make_unique<Surface>(glyphs)), list_(&surface_->page) {}

Painter::~Painter() = default;

void Painter::begin(Size page, float pixel_ratio, bool dark) {
    ratio_ = pixel_ratio;
    dark_ = dark;
    resume();
    atlas_id_ = surface_->glyphs.atlas().TexData->UniqueID;
    surface_->data.DisplaySize = {page.width, page.height};
    surface_->data.FramebufferScale = {ratio_, ratio_};
    surface_->shared.SetCircleTessellationMaxError(0.1F / ratio_);
    surface_->shared.InitialFringeScale = 1 / ratio_;
    open_list(surface_->page, {0, 0, page.width, page.height});
    list_->ChannelsSplit(layer_count);
}

void Painter::resume() {
    surface_->glyphs.prepare(ratio_);
    ImFontAtlasUpdateDrawListsSharedData(&surface_->glyphs.atlas());
    surface_->data.CmdLists.resize(0);
}

bool Painter::has_same_atlas() const { return surface_->glyphs.atlas().TexData->UniqueID == atlas_id_; }

void Painter::open_list(ImDrawList& list, Rect clip) {
    surface_->data.CmdLists.push_back(&list);
    list._ResetForNewFrame();
    list.PushTexture(surface_->glyphs.atlas().TexRef);
    list.PushClipRect({clip.x, clip.y}, {clip.right(), clip.bottom()}, false);
    list_ = ground_ = &list;
}

void Painter::leave_room_for_part(std::size_t index) {
    auto& parts = surface_->parts;
    if (index == parts.size()) parts.push_back(std::make_unique<ImDrawList>(&surface_->shared));
    list_->AddCallback([](const ImDrawList*, const ImDrawCmd*) {}, parts[index].get());
}

void Painter::begin_part(std::size_t index, Rect clip) { open_list(*surface_->parts[index], clip); }

void Painter::end_part() { list_ = ground_ = &surface_->page; }

void Painter::end() { list_->ChannelsMerge(); }

const ImDrawData& Painter::draw_data() const { return surface_->data; }

const ImDrawList& Painter::page_list() const { return surface_->page; }

void Painter::push_clip(Rect box, bool within_current) {
    list_->PushClipRect({snap(box.x), snap(box.y)}, {snap(box.right()), snap(box.bottom())}, within_current);
}

void Painter::pop_clip() { list_->PopClipRect(); }

void Painter::set_layer(int layer) {
    surface_->page.ChannelsSetCurrent(std::min(layer, layer_count - 1));
    list_ = layer == 0 ? ground_ : &surface_->page;
}

Rect Painter::visible() const {
    const ImVec2 min = list_->GetClipRectMin();
    const ImVec2 max = list_->GetClipRectMax();
    return {min.x, min.y, max.x - min.x, max.y - min.y};
}

bool Painter::shows(Rect box) const { return !muted_ && visible().overlaps(box); }

float Painter::snap(float length) const { return nearest(length * ratio_) / ratio_; }

unsigned Painter::resolve(Color color) const {
    const std::uint32_t rgb = dark_ ? color.dark : color.light;
    return IM_COL32((rgb >> 16) & 0xFF, (rgb >> 8) & 0xFF, rgb & 0xFF, std::lround(color.opacity * 255));
}

void Painter::fill(Rect box, Color color, float radius) {
    if (!shows(box)) return;
    const ImVec2 min{snap(box.x), snap(box.y)};
    // A hairline keeps one thickness wherever it falls.
    const auto extent = [&](float start, float size) {
        return size <= 1 ? std::max(1.F, std::floor(size * ratio_)) / ratio_ : snap(start + size) - snap(start);
    };
    list_->AddRectFilled(min, min + ImVec2{extent(box.x, box.width), extent(box.y, box.height)}, resolve(color),
                         radius);
}

void Painter::stroke(Rect box, Color color, float radius, float thickness) {
    if (!shows(box)) return;
    const float width = std::max(1.F, std::floor(thickness * ratio_)) / ratio_;
    const ImVec2 half{width / 2, width / 2};
    list_->PathRect(ImVec2{snap(box.x), snap(box.y)} + half, ImVec2{snap(box.right()), snap(box.bottom())} - half,
                    radius - width / 2);
    list_->PathStroke(resolve(color), ImDrawFlags_Closed, width);
}

void Painter::circle(Point center, float radius, Color color, float thickness) {
    if (muted_) return;
    const ImVec2 middle{snap(center.x), snap(center.y)};
    if (thickness == 0) return list_->AddCircleFilled(middle, radius, resolve(color));
    // AddCircle itself takes half a pixel off.
    list_->AddCircle(middle, radius + 0.5F - thickness / 2, resolve(color), 0, thickness);
}

void Painter::diamond(Point center, float radius, Color color) {
    if (!muted_) list_->AddNgonFilled({snap(center.x), snap(center.y)}, radius, resolve(color), 4);
}

void Painter::connector(Point from, Point to, Color color, float thickness) {
    if (muted_) return;
    const ImVec2 start{snap(from.x), snap(from.y)};
    const ImVec2 end{snap(to.x), snap(to.y)};
    const float middle = (start.y + end.y) / 2;
    list_->PathLineTo(start);
    if (start.x == end.x) {
        list_->PathLineTo(end);
    } else {
        list_->PathBezierCubicCurveTo({start.x, middle}, {end.x, middle}, end, 12);
    }
    list_->PathStroke(resolve(color), ImDrawFlags_None, thickness);
}

void Painter::shadow(Rect box, float radius) {
    box.y += space::xs;
    for (const float spread : {12.F, 9.F, 6.F, 4.F, 2.F, 0.F})
        stroke(box.inset(-spread), color::shadow, radius + spread, spread + space::xs + 1);
}

void Painter::arc(Point center, float radius, float turns, Color color) {
    if (muted_) return;
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    list_->PathArcTo({center.x, center.y}, radius, turns * turn, (turns + 0.75F) * turn);
    list_->PathStroke(resolve(color), ImDrawFlags_None, 1.5F);
}

float Painter::text(Point top_left, const TextStyle& style, Color color, std::string_view text) {
    const Directions directions = fonts_.directions(text);
    if (directions.all_rightwards()) return run(top_left, style, color, text, false);
    float width = 0;
    for (const Stretch& stretch : directions.order(text, 0, text.size())) {
        width += run({top_left.x + width, top_left.y}, style, color,
                     text.substr(stretch.begin, stretch.end - stretch.begin), stretch.leftwards());
    }
    return width;
}

float Painter::run(Point top_left, const TextStyle& style, Color color, std::string_view text, bool leftwards) {
    const Rect seen = visible().inset(-2);
    if (muted_ || top_left.y >= seen.bottom() || top_left.y + style.line_height <= seen.y)
        return fonts_.measure(style, text);
    const float top = snap(top_left.y);
    const unsigned ink = resolve(color);
    GlyphAtlas& glyphs = surface_->glyphs;
    float x = top_left.x;
    const auto draw = [&](std::string_view cluster, float advance) {
        const auto last_byte = static_cast<unsigned char>(cluster.back());
        if (last_byte > ' ' && x < seen.right() && seen.x < x + advance) {
            const float steps = advance < style.size ? GlyphAtlas::pen_positions : 1;
            const float pen = nearest(x * ratio_ * steps) / steps;
            const float pixel = std::floor(pen);
            const float position = nearest((pen - pixel) * steps);
            glyph(!leftwards && cluster.size() == 1 && last_byte < 0x80
                      ? glyphs.find_letter(style, last_byte, static_cast<int>(position))
                      : glyphs.find({.style = style, .text = to_draw(cluster, leftwards), .shift = position / steps}),
                  {pixel / ratio_, top}, ink);
        }
        x += advance;
    };
    if (const auto advances = fonts_.letter_advances(style, text); !advances.empty() && !leftwards) {
        for (const char& letter : text) draw({&letter, 1}, advances[static_cast<unsigned char>(letter)]);
    } else {
        std::vector<Cluster> clusters = fonts_.clusters(style, text);
        if (leftwards) std::ranges::reverse(clusters);
        for (const Cluster& cluster : clusters) draw(cluster.text, cluster.advance);
    }
    return x - top_left.x;
}

void Painter::picture(Rect box, unsigned texture) {
    if (!shows(box)) return;
    const ImVec2 corner{snap(box.x), snap(box.y)};
    list_->AddImage(ImTextureID{texture}, corner, corner + ImVec2{box.width, box.height});
}

void Painter::icon(Point center, Icon icon, Color color, float size) {
    const Rect box{center.x - size / 2, center.y - size / 2, size, size};
    if (!shows(box)) return;
    glyph(surface_->glyphs.find({.style = {size, size}, .text = std::string(icon.name), .icon = true}),
          {snap(box.x), snap(box.y)}, resolve(color));
}

void Painter::glyph(const ImFontGlyph& found, Point at, unsigned ink) {
    if (!found.Visible) return;
    const ImVec2 origin{at.x, at.y};
    list_->PrimReserve(6, 4);
    list_->PrimRectUV(origin + ImVec2{found.X0, found.Y0} / ratio_, origin + ImVec2{found.X1, found.Y1} / ratio_,
                      {found.U0, found.V0}, {found.U1, found.V1}, found.Colored ? ink | ~IM_COL32_A_MASK : ink);
}

}  // namespace stemma::ui
