#include "features/map/box_look.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "features/map/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr float box_icon_size = 14;
constexpr float box_padding = 10;

bool fits_head(ui::Ui& ui, std::string_view kind, std::string_view strangers, float width) {
    constexpr float icon_and_gaps = box_icon_size + 16;
    const ui::TextStyle& small = ui::type::caption;
    return icon_and_gaps + ui.fonts().measure(small.with_weight(600), kind) + ui.fonts().measure(small, strangers) <=
           width;
}

void paint_frame(ui::Painter& paint, ui::Rect box, MapTone tone, const BoxLook& look) {
    namespace color = ui::color;
    const float radius = box.height > slim_box_height ? ui::radius::card : ui::radius::control + 2;
    const ui::Color ink = map_color(tone);
    const bool is_flat = look.is_dimmed || tone == MapTone::dropped;
    if (look.kinship == Kinship::self) paint.fill(box.inset(-4), color::accent.faded(0.2F), radius + 4);
    paint.fill(box, is_flat ? color::panel : color::raised, radius);
    if (!is_flat && tone != MapTone::plain) paint.fill(box, ink.faded(0.06F), radius);
    if (look.is_hovered) paint.fill(box, color::muted.faded(0.08F), radius);
    if (look.is_match && look.kinship != Kinship::self) return paint.stroke(box, ink, radius, 2);
    if (look.kinship == Kinship::none)
        return paint.stroke(box, look.is_dimmed ? color::divider : ink.faded(0.38F), radius);
    paint.stroke(box, look.kinship == Kinship::result ? result_color : cause_color, radius,
                 look.kinship == Kinship::self ? 2 : 1);
}

}  // namespace

MapCaption shown_caption(const ProvenanceNode& node) { return caption_of(node, language() == Language::chinese); }

std::string node_words(const ProvenanceNode& node) {
    const MapCaption caption = shown_caption(node);
    return caption.label.empty() ? caption.kind
                                 : ui::format(ui::words<MapWords>().named, {caption.kind, caption.label});
}

std::string actor_words(const Actor& actor, const SyncState& sync) {
    const auto& words = ui::words<MapWords>();
    if (actor.kind == ActorKind::relay) return std::string(words.relay);
    if (actor.kind == ActorKind::model) {
        // A local model goes by the path of its file.
        return actor.name.empty() ? std::string(words.model) : actor.name.substr(actor.name.find_last_of("/\\") + 1);
    }
    // Nobody chose that name.
    const bool is_own = actor.name == relay_owner && sync.owns_relay() && !sync.is_export();
    return is_own || actor.name.empty() ? std::string(words.you) : actor.name;
}

ui::Color map_color(MapTone tone) {
    namespace color = ui::color;
    constexpr std::array colors{color::muted,  color::teal,   color::success, color::plum,
                                color::accent, color::danger, color::muted};
    return colors.at(std::to_underlying(tone));
}

ui::Icon node_icon(const ProvenanceNode& node) {
    if (node.status == NodeStatus::rejected) return ui::Icon{"ban"};
    switch (node.kind) {
        case NodeKind::message:
            return node.by.kind == ActorKind::model ? ui::Icon{"sparkles"} : ui::Icon{"message-square"};
        case NodeKind::question: return ui::Icon{"circle-question-mark"};
        case NodeKind::option: return node.status == NodeStatus::chosen ? ui::Icon{"check"} : ui::Icon{"circle"};
        case NodeKind::decision: return ui::Icon{"list-checks"};
        case NodeKind::request: return ui::Icon{"sparkles"};
        case NodeKind::idea: return ui::Icon{"lightbulb"};
        case NodeKind::document: return ui::Icon{"file-text"};
        case NodeKind::version: return ui::Icon{"pencil"};
        case NodeKind::comment: return ui::Icon{"message-square"};
        case NodeKind::review: return ui::Icon{"shield-check"};
        case NodeKind::finding:
        case NodeKind::deviation: return ui::Icon{"triangle-alert"};
        case NodeKind::sign_off:
            return node.status == NodeStatus::passed ? ui::Icon{"circle-check"} : ui::Icon{"circle-alert"};
        case NodeKind::handoff: return ui::Icon{"arrow-right"};
        case NodeKind::commit: return ui::Icon{"git-commit-horizontal"};
        case NodeKind::fork: return ui::Icon{"git-fork"};
        case NodeKind::session: break;
    }
    return ui::Icon{"messages-square"};
}

void paint_map_box(ui::Ui& ui, ui::Rect box, const ProvenanceNode& node, const BoxLook& look) {
    const MapCaption caption = shown_caption(node);
    paint_frame(ui.paint(), box, caption.tone, look);
    const float strength = look.is_dimmed ? 0.6F : 1;
    const ui::Color muted = ui::color::muted.faded(strength);
    const ui::Color ink = look.is_dimmed ? muted : map_color(caption.tone);
    const ui::Color text = look.is_dimmed || caption.tone == MapTone::dropped ? muted : ui::color::text;
    const ui::TextStyle& body = ui::type::small;
    const ui::TextStyle& small = ui::type::caption;

    const bool is_slim = box.height <= slim_box_height;
    ui::Rect rest = box.inset(box_padding, 0);
    std::vector<std::string_view> lines;
    const std::string count = look.folded > 0 ? "+" + std::to_string(look.folded) : "";
    const float pill_width = std::ceil(ui.fonts().measure(small, count)) + 10;
    // What else it holds follows the kind. If that is too tight, it takes a line of the label, or the count's room.
    const bool is_tall = box.height >= tall_box_height;
    const bool is_tight =
        !look.strangers.empty() && !fits_head(ui, caption.kind, look.strangers, rest.width - pill_width);
    const bool has_last_line = is_tight && is_tall;
    if (!is_slim && !caption.label.empty())
        lines = ui.fonts().wrap(body, caption.label, rest.width, is_tall && !has_last_line ? 2 : 1);
    const float height =
        small.line_height * (has_last_line ? 2.F : 1.F) + static_cast<float>(lines.size()) * body.line_height;
    rest = rest.inset(0, std::floor((box.height - height) / 2));

    ui::Rect head = rest.cut_top(small.line_height);
    ui.paint().icon(head.cut_left(box_icon_size).center(), node_icon(node), ink, box_icon_size);
    head.cut_left(6);
    if (look.folded > 0 && (is_tall || !is_tight)) {
        const ui::Rect pill = head.cut_right(pill_width);
        ui.paint().fill(pill, ink.faded(0.13F), pill.height / 2);
        ui.paint().text({pill.x + 5, pill.y}, small, ink, count);
        head.cut_right(ui::space::xs);
    }
    // On one line the icon tells the kind, unless the label would say too little without it.
    constexpr std::array named{NodeKind::document, NodeKind::version, NodeKind::review, NodeKind::sign_off,
                               NodeKind::handoff};
    if (!is_slim || caption.label.empty() || std::ranges::contains(named, node.kind))
        ui::write_fitted(ui, head, small.with_weight(600), ink, caption.kind);
    if (is_slim) return ui::write_fitted(ui, head, body, text, caption.label);
    if (!has_last_line) ui::write_fitted(ui, head, small, muted, look.strangers);
    if (ui.fonts().measure(small, look.by) <= head.width) ui::write_fitted(ui, head, small, muted, look.by);

    for (std::size_t index = 0; index < lines.size(); ++index) {
        ui::Rect line = rest.cut_top(body.line_height);
        const std::string_view all = caption.label;
        const auto start = static_cast<std::size_t>(lines[index].data() - all.data());
        ui::write_fitted(ui, line, body, text, index + 1 < lines.size() ? lines[index] : all.substr(start));
    }
    if (has_last_line) ui::write_fitted(ui, rest, small, muted, look.strangers);
}

}  // namespace stemma::app
