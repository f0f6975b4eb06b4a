// The panel under the picture: the selected node, and the ways on from it.
#include <algorithm>

#include "features/conversation/conversation.hpp"
#include "features/map/box_look.hpp"
#include "features/map/map.hpp"
#include "features/map/words.hpp"
#include "features/why/links.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

/// A fork from the message at which the choice was still open, with the other answer ready to send.
std::optional<ForkAt> fork_for(const SyncState& sync, const ProvenanceNode& node) {
    const SessionState& session = sync.open->state;
    if (node.status != NodeStatus::rejected || !sync.may_edit() || node.opens.session_id != sync.open->id) return {};
    // A choice between cards belongs to no message, so that fork starts at the first one after it.
    const auto at = std::ranges::find_if(session.messages, [&](const MessageRef& message) {
        return node.opens.message_id.empty() ? message.seq >= node.seq : message.id == node.opens.message_id;
    });
    if (at == session.messages.end()) return {};
    const bool is_answer = node.kind == NodeKind::option;
    return ForkAt{at->id, is_answer ? node.label : ui::format(ui::words<MapWords>().picked_up, {node.label})};
}

class SelectionPanel {
public:
    SelectionPanel(const PaneContext& ctx, MapPane& pane, NodeIndex index)
        : ctx_(ctx), ui_(ctx.ui), pane_(pane), scene_(pane.scene), index_(index), node_(scene_.graph().nodes[index]) {}

    void contents() {
        const MapCaption caption = shown_caption(node_);
        ui_.column({.gap = 0}, [&] {
            header(caption);
            if (!caption.label.empty()) ui::text(ui_, caption.label, {.style = ui::type::body});
        });
        ui_.row({.wraps = true}, [&] { buttons(); });
        ui_.row({.gap = 0, .wraps = true}, [&] {
            list_toggle(words_.causes, Kinship::cause, scene_.causes());
            list_toggle(words_.results, Kinship::result, scene_.results());
        });
        if (pane_.listed != Kinship::none) list(pane_.listed == Kinship::cause ? scene_.causes() : scene_.results());
    }

    /// Afterwards, since the lists change with the selection.
    void carry_out(bool escaped) {
        if (!picked_ && !is_cleared_ && !escaped) return;
        pane_.select(picked_);
        pane_.viewport.takes_focus = true;
    }

private:
    void header(const MapCaption& caption) {
        const ui::Color ink = map_color(caption.tone);
        ui_.row({.gap = 6}, [&] {
            ui::icon(ui_, node_icon(node_), ink);
            ui::text(ui_, caption.kind, {.style = ui::type::control, .color = ink, .heading_level = 2});
            ui_.stretch([&] {
                ui::text(ui_,
                         actor_words(node_.by, ctx_.sync) + " · " +
                             ui::format_minute(node_.at, ui_.input().minutes_east_of_utc),
                         {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
            });
            is_cleared_ |= ui::icon_button(ui_, words_.clear, ui::Icon{"x"});
        });
    }

    void buttons() {
        if (ui::button(ui_, words_.open, {.icon = ui::Icon{"arrow-up-right"}})) open_from_map(ctx_, node_);
        if (const ProvenanceNode* first = scene_.first_version(index_);
            first != nullptr && ui::button(ui_, words_.open_first))
            open_from_map(ctx_, *first);
        if (const auto fork = fork_for(ctx_.sync, node_);
            fork && ui::button(ui_, words_.pick_up, {.icon = ui::Icon{"git-fork"}}))
            ctx_.actions.push_back(*fork);
        const MapPicture& picture = scene_.picture();
        const std::size_t folded = picture.boxes[picture.box_of[index_]].folded;
        if (folded == 0 && !scene_.is_opened(index_)) return;
        const ui::Icon icon = folded > 0 ? ui::Icon{"unfold-vertical"} : ui::Icon{"fold-vertical"};
        if (!ui::button(ui_, folded > 0 ? ui::format(words_.unfold, {folded}) : std::string(words_.fold),
                        {.icon = icon, .key = "fold"}))
            return;
        scene_.set_open(index_, folded > 0);
        pane_.viewport.reveal = scene_.selected();
    }

    /// It is also the legend of the two colours.
    void list_toggle(Phrase name, Kinship kinship, const std::vector<NodeIndex>& nodes) {
        if (nodes.empty()) return;
        const bool is_open = pane_.listed == kinship;
        const std::string label = std::string(name) + " · " + ui::format_count(nodes.size());
        const float width = ui_.fonts().measure(ui::type::small, label);
        const ui::Rect box = ui_.place({width + ui::space::xxl + ui::space::md, ui_.control_height()});
        if (ui_.measuring()) return;
        const ui::NodeId id = ui_.node(name, {.role = "button", .name = label, .box = box, .expanded = is_open});
        if (is_open || ui_.hovered(id)) ui_.paint().fill(box, ui::color::hover, ui::radius::control);
        const ui::Color ink = kinship == Kinship::cause ? cause_color : result_color;
        const float middle = box.center().y;
        ui_.paint().icon({box.x + ui::space::lg, middle},
                         is_open ? ui::Icon{"chevron-down"} : ui::Icon{"chevron-right"}, ink);
        ui_.paint().text({box.x + ui::space::xxl, middle - ui::type::small.line_height / 2}, ui::type::small, ink,
                         label);
        if (!ui_.clicked(id)) return;
        pane_.listed = is_open ? Kinship::none : kinship;
        pane_.viewport.reveal = index_;
    }

    void list(const std::vector<NodeIndex>& nodes) {
        constexpr std::size_t most_listed = 30;
        const bool of_causes = pane_.listed == Kinship::cause;
        std::vector<std::string> labels;
        while (labels.size() < std::min(nodes.size(), most_listed))
            labels.push_back(node_words(scene_.graph().nodes[nodes[labels.size()]]));
        const auto picked = ui::option_list(ui_, of_causes ? words_.causes : words_.results, labels,
                                            of_causes ? ui::Icon{"arrow-up"} : ui::Icon{"arrow-down"}, {});
        if (picked) picked_ = nodes[*picked];
        if (nodes.size() > most_listed)
            ui::text(ui_, ui::format(words_.and_more, {nodes.size() - most_listed}), ui::caption_text);
    }

    const PaneContext& ctx_;
    ui::Ui& ui_;
    MapPane& pane_;
    MapScene& scene_;
    NodeIndex index_;
    const ProvenanceNode& node_;
    const MapWords& words_ = ui::words<MapWords>();
    std::optional<NodeIndex> picked_;
    bool is_cleared_ = false;
};

}  // namespace

void open_from_map(const PaneContext& ctx, const ProvenanceNode& node) {
    if (node.kind == NodeKind::session) {
        ctx.actions.push_back(ShowSessionMap{node.opens.session_id});
        return;
    }
    for (Action& action : open_node(ctx.sync, node)) ctx.actions.push_back(std::move(action));
}

void map_selection(const PaneContext& ctx, ui::Rect& box, MapPane& pane) {
    ui::Ui& ui = ctx.ui;
    SelectionPanel panel(ctx, pane, pane.scene.selected().value_or(0));
    const ui::ScrollOptions inside{.padding = ui::space::md, .max_width = box.width};
    const auto contents = [&] { panel.contents(); };
    const float wanted = ui.measure(box.width - 2 * inside.padding, {}, contents) + 2 * inside.padding;
    const ui::Rect sheet = box.cut_bottom(std::min(wanted, std::floor(box.height * 0.55F)));
    ui.paint().fill(box.cut_bottom(1), ui::color::divider);
    const std::string name(ui::words<MapWords>().selected);
    const ui::NodeId id = ui.node("selection", {.role = "region", .name = name, .box = sheet, .keys = {"Escape"}},
                                  [&] { ui::scroll_area(ui, "contents", sheet, inside, contents); });
    panel.carry_out(ui.key_pressed(id, "Escape"));
}

}  // namespace stemma::app
