// The picture: only the layers in sight are drawn and mirrored.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "features/map/box_look.hpp"
#include "features/map/map.hpp"
#include "features/map/words.hpp"
#include "lineage_map/strangers.hpp"

namespace stemma::app {
namespace {

constexpr float map_margin = ui::space::lg;

/// Worked out once for each picture.
struct BoxStrangers {
    std::string key;
    std::vector<std::string> words;  ///< By box.
};

MapScale scale_for(const MapPicture& picture, MapZoom zoom, ui::Size room, bool touch) {
    const bool is_one_column = picture.layout.side < MapLayout::column_width;
    const float widest_unit = is_one_column ? 13 : 10;
    MapScale scale{
        .unit = std::min(widest_unit, (room.width / 2 - ui::space::md) / static_cast<float>(picture.layout.side))};
    const float spare = std::floor((room.height - map_margin) / static_cast<float>(picture.layout.layers()));
    if (zoom == MapZoom::steps) {
        scale.box_height = touch ? usual_box_height : slim_box_height;
        scale.gap = 18;
    } else {
        const bool is_tall = zoom == MapZoom::close || is_one_column || spare >= tall_box_height + 20;
        scale.box_height = is_tall ? tall_box_height : usual_box_height;
        scale.gap = zoom == MapZoom::close ? 28 : std::clamp(spare - scale.box_height, 18.F, 32.F);
    }
    return scale;
}

class MapPass {
public:
    MapPass(const PaneContext& ctx, ui::Rect box, float room, MapPane& pane)
        : ctx_(ctx), ui_(ctx.ui), box_(box), room_(room), pane_(pane), scene_(pane.scene), view_(pane.viewport) {}

    void run() {
        const ui::NodeId id = ui_.id("map");
        place();
        scroll_to(view_.offset + view_.pan.follow(ui_, id).y);
        if (const ui::Zoom& zoom = ui_.events().zoom; zoom.target == id) pinch(zoom);
        const bool has_key = ui_.events().key_target == id;
        if (has_key) press(ui_.events().key);
        place();
        if (view_.reveal && *view_.reveal < scene_.graph().nodes.size()) reveal(picture().box_of[*view_.reveal]);
        // After a key, the selection's panel takes its room only in the next pass.
        if (!has_key) view_.reveal.reset();

        std::vector<std::string> keys{"ArrowUp",  "ArrowDown", "ArrowLeft", "ArrowRight", "Home",    "End", "PageUp",
                                      "PageDown", "Enter",     "+",         "=",          "Shift++", "-",   "0"};
        if (scene_.selected()) keys.emplace_back("Escape");
        ui_.paint().fill(box_, ui::color::panel);
        ui_.node("map",
                 {.role = "tree",
                  .name = std::string(words_.picture),
                  .box = box_,
                  .keys = std::move(keys),
                  .zooms = true,
                  .scroll = ui::Scroll{{box_.width, height()}, {0, view_.offset}}},
                 [&] { draw(); });
        if (!view_.pan.dragged() && (clicked_ || ui_.clicked(id))) {
            pane_.select(clicked_);
            // From here on, the keys belong to the box that was pressed.
            view_.takes_focus = clicked_.has_value();
        }
        const bool shows_selection = scene_.selected() && rect_of(cursor()).overlaps(box_);
        anchor_at(shows_selection ? cursor()
                                  : box_near({box_.center().x, view_.offset == 0 ? box_.y : box_.center().y}));
    }

private:
    [[nodiscard]] const MapPicture& picture() const { return scene_.picture(); }
    [[nodiscard]] const MapLayout& layout() const { return picture().layout; }
    [[nodiscard]] float height() const {
        return static_cast<float>(layout().layers()) * scale_.pitch() - scale_.gap + 2 * map_margin;
    }
    [[nodiscard]] int layer_at(float y) const {
        return std::clamp(static_cast<int>((y - scale_.origin.y) / scale_.pitch()), 0, layout().layers() - 1);
    }
    [[nodiscard]] ui::Rect rect_of(std::size_t box) const {
        const MapPlace& place = layout().places[box];
        const MapPoint corner = scale_.corner(place);
        return {std::round(corner.x), corner.y, std::round(scale_.width(place)), scale_.box_height};
    }
    [[nodiscard]] std::size_t box_near(ui::Point point) const {
        const int layer = layer_at(point.y);
        const std::size_t first = layout().first_in(layer);
        for (std::size_t box = first; box < layout().first_in(layer + 1); ++box) {
            if (rect_of(box).contains(point)) return box;
        }
        return first;
    }
    /// The box that the keyboard is on.
    [[nodiscard]] std::size_t cursor() const {
        if (const auto node = scene_.selected()) return picture().box_of[*node];
        return std::min(layout().first_in(layer_at(box_.y + scale_.box_height)), scene_.shown_boxes() - 1);
    }

    void scroll_to(float offset) {
        view_.offset = std::round(std::clamp(offset, 0.F, std::max(0.F, height() - box_.height)));
        scale_.origin = {box_.center().x, box_.y + map_margin - view_.offset};
    }

    void anchor_at(std::size_t box) { view_.anchor = {scene_.node_in(box).id, rect_of(box).y - box_.y}; }

    void note_strangers() {
        const bool in_chinese = language() == Language::chinese;
        std::string key =
            scene_.graph().nodes.back().id + (in_chinese ? " zh " : " ") + std::to_string(scene_.pictures());
        if (strangers_.key == key && strangers_.words.size() == picture().boxes.size()) return;
        strangers_ = {std::move(key), strangers_in(scene_.graph(), picture(), in_chinese)};
    }

    void place() {
        note_strangers();
        scale_ = scale_for(picture(), view_.zoom, {box_.width, room_}, ui_.input().touch);
        scroll_to(view_.offset);
        if (view_.pictures == scene_.pictures() && view_.pitch == scale_.pitch()) return;
        view_.pictures = scene_.pictures();
        view_.pitch = scale_.pitch();
        const std::vector<ProvenanceNode>& nodes = scene_.graph().nodes;
        const auto anchor = std::ranges::find(nodes, view_.anchor.node_id, &ProvenanceNode::id);
        if (anchor == nodes.end()) return;
        const std::size_t box = picture().box_of[static_cast<std::size_t>(anchor - nodes.begin())];
        scroll_to(view_.offset + rect_of(box).y - box_.y - view_.anchor.y);
    }

    /// With a little of its neighbours.
    void reveal(std::size_t box) {
        const ui::Rect wanted = rect_of(box).inset(0, -scale_.gap);
        scroll_to(view_.offset + std::min(wanted.y - box_.y, std::max(0.F, wanted.bottom() - box_.bottom())));
    }

    void pinch(const ui::Zoom& zoom) {
        constexpr float step = 1.35F;
        view_.pinch *= zoom.factor;
        if (view_.pinch < step && view_.pinch > 1 / step) return;
        anchor_at(box_near(zoom.center));
        pane_.zoom_by(std::exchange(view_.pinch, 1.F) > 1 ? 1 : -1);
    }

    /// Whether the box can be opened (false) or folded again (true).
    [[nodiscard]] std::optional<bool> expansion(std::size_t box) const {
        if (picture().boxes[box].folded > 0) return false;
        const NodeIndex node = picture().boxes[box].node;
        return std::ranges::contains(scene_.detail().opened, node) ? std::optional(true) : std::nullopt;
    }

    void press(std::string_view key) {
        const std::size_t box = cursor();
        const NodeIndex node = picture().boxes[box].node;
        view_.takes_focus = true;
        if (key == "Enter") return open_from_map(ctx_, scene_.graph().nodes[scene_.selected().value_or(node)]);
        if (key == "Escape") return pane_.select({});
        if (key == "0") return pane_.set_zoom(MapZoom::overview);
        if (key == "-") return pane_.zoom_by(-1);
        if (key == "=" || key.ends_with('+')) return pane_.zoom_by(1);
        if (key == "ArrowRight" && expansion(box) == false) {
            scene_.set_open(node, true);
            return pane_.select(node);
        }
        if (key == "ArrowLeft" && expansion(box) == true) return scene_.set_open(node, false);
        const bool begins = !scene_.selected() && key.starts_with("Arrow");
        pane_.select(picture().boxes[begins ? box : std::min(box_after(key, box), scene_.shown_boxes() - 1)].node);
    }

    /// Up and down go through time; left goes to the nearest cause, and right to the first result.
    [[nodiscard]] std::size_t box_after(std::string_view key, std::size_t box) const {
        const std::vector<MapEdge>& edges = picture().edges;
        if (key == "Home") return 0;
        if (key == "End") return picture().boxes.size() - 1;
        if (key == "ArrowLeft") {
            const auto causes = std::ranges::equal_range(edges, box, {}, &MapEdge::to);
            return causes.empty() ? box : causes.back().from;
        }
        if (key == "ArrowRight") {
            const auto result = std::ranges::find(edges, box, &MapEdge::from);
            return result == edges.end() ? box : result->to;
        }
        if (key == "ArrowUp") return box - std::min(box, 1UZ);
        if (key == "ArrowDown") return box + 1;
        const float page = key == "PageUp" ? -box_.height : box_.height;
        return layout().first_in(layer_at(rect_of(box).y + page));
    }

    /// Whether the link is on a way to the selection or from it.
    [[nodiscard]] bool is_lit(const MapLink& link) const {
        const Kinship from = scene_.kinship(link.from);
        const Kinship to = scene_.kinship(link.to);
        return from != Kinship::none && to != Kinship::none && (from != Kinship::cause || to != Kinship::result) &&
               !picture().boxes[link.to].only_follows;
    }

    void draw_link(const MapLink& link, bool lit) {
        const bool is_faint = picture().boxes[link.to].only_follows || scene_.selected() || !scene_.query().is_empty();
        const ui::Color bright = scene_.kinship(link.to) == Kinship::result ? result_color : cause_color;
        const ui::Color usual = ui::color::outline.faded(view_.zoom == MapZoom::overview ? 1 : 0.6F);
        const ui::Color ink = lit ? bright : is_faint ? ui::color::divider : usual;
        const auto route = scale_.route(layout(), link);
        for (std::size_t at = 1; at < route.size() && route[at].y > route[at - 1].y; ++at)
            ui_.paint().connector({route[at - 1].x, route[at - 1].y}, {route[at].x, route[at].y}, ink, lit ? 2 : 1.25F);
        ui_.paint().circle({route.back().x, route.back().y}, 3, ink);
    }

    /// For an edge that is too long to draw.
    void draw_stubs(std::size_t box) {
        const MapPlace& place = layout().places[box];
        const ui::Rect rect = rect_of(box);
        const float x = rect.right() - ui::space::lg;
        if (place.has_far_cause) ui_.paint().icon({x, rect.y - 5}, ui::Icon{"chevron-up"}, ui::color::outline, 12);
        if (place.has_far_result)
            ui_.paint().icon({x, rect.bottom() + 5}, ui::Icon{"chevron-down"}, ui::color::outline, 12);
    }

    void draw() {
        const int top = layer_at(box_.y);
        const int bottom = layer_at(box_.bottom());
        const std::size_t shown = scene_.shown_boxes();
        for (const bool lit : {false, true}) {
            for (const MapLink& link : layout().links_near(top, bottom)) {
                if (link.to < shown && layout().places[link.from].layer <= bottom && is_lit(link) == lit)
                    draw_link(link, lit);
            }
        }
        const std::size_t first = layout().first_in(top);
        const std::size_t end = std::min(shown, layout().first_in(bottom + 1));
        // The cursor's box stays in the mirror when it is out of sight, or it would lose focus.
        const std::size_t held = cursor();
        if (held < first) add_box(held);
        for (std::size_t box = first; box < end; ++box) add_box(box);
        if (held >= std::max(first, end)) add_box(held);
    }

    [[nodiscard]] std::string spoken(const ProvenanceNode& node, const BoxLook& look) const {
        std::string name = node_words(node) + ", " + look.by;
        const auto add = [&](bool applies, std::string_view words) {
            if (applies) name.append(", ").append(words);
        };
        add(!look.strangers.empty(), look.strangers);
        add(look.folded > 0, ui::format(words_.holds, {look.folded}));
        add(look.kinship == Kinship::cause, words_.is_cause);
        add(look.kinship == Kinship::result, words_.is_result);
        add(look.is_match, words_.is_match);
        return name;
    }

    void add_box(std::size_t box) {
        const ProvenanceNode& node = scene_.node_in(box);
        const ui::Rect rect = rect_of(box);
        BoxLook look{.by = actor_words(node.by, ctx_.sync),
                     .folded = picture().boxes[box].folded,
                     .strangers = strangers_.words[box],
                     .kinship = scene_.kinship(box),
                     .is_match = scene_.holds_match(box)};
        if (const ProvenanceNode* first = scene_.first_version(picture().boxes[box].node);
            first != nullptr && look.folded == 0)
            look.by = shown_caption(*first).kind + " · " + look.by;
        look.is_dimmed =
            look.kinship == Kinship::none && !look.is_match && (scene_.selected() || !scene_.query().is_empty());
        const bool has_cursor = box == cursor();
        const ui::NodeId id = ui_.node(node.id, {.role = "treeitem",
                                                 .name = ui_.mirrors() ? spoken(node, look) : "",
                                                 .box = rect,
                                                 .tooltip = node.label,
                                                 .level = 1,
                                                 .selected = look.kinship == Kinship::self,
                                                 .expanded = expansion(box),
                                                 .focusable = has_cursor});
        if (has_cursor && std::exchange(view_.takes_focus, false)) ui_.focus(id);
        if (ui_.clicked(id)) clicked_ = picture().boxes[box].node;
        look.is_hovered = ui_.hovered(id);
        // The overview names only those who judged or changed a text.
        constexpr std::array signed_kinds{NodeKind::version, NodeKind::comment, NodeKind::sign_off};
        if (view_.zoom == MapZoom::overview && !std::ranges::contains(signed_kinds, node.kind)) look.by.clear();
        draw_stubs(box);
        paint_map_box(ui_, rect, node, look);
    }

    const PaneContext& ctx_;
    ui::Ui& ui_;
    ui::Rect box_;
    float room_;
    MapPane& pane_;
    MapScene& scene_;
    MapViewport& view_;
    const MapWords& words_ = ui::words<MapWords>();
    BoxStrangers& strangers_ = ui_.local<BoxStrangers>(ui_.id("strangers"));
    MapScale scale_;
    std::optional<NodeIndex> clicked_;
};

}  // namespace

void map_canvas(const PaneContext& ctx, ui::Rect box, float room, MapPane& pane) {
    MapPass(ctx, box, room, pane).run();
}

}  // namespace stemma::app
