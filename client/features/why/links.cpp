#include "features/why/links.hpp"

#include "features/decisions/decisions.hpp"
#include "features/navigation/navigation.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

Action show_version(const NodeTarget& target) {
    return ShowMatch{ShownMatch{{.session_id = target.session_id,
                                 .kind = SearchHit::Kind::document,
                                 .id = target.artifact_id,
                                 .version_id = target.version_id,
                                 .is_old = true}}};
}

Action show_node(const ProvenanceNode& node) {
    const NodeTarget& target = node.opens;
    if (node.kind == NodeKind::comment) return ShowComment{CommentId(target.item_id)};
    // A person's decision has the last message, which need not be about it.
    if (node.kind == NodeKind::decision && (node.by.kind != ActorKind::model || target.message_id.empty()))
        return ShowDecisions{};
    if (!target.message_id.empty()) return ShowMessage{target.message_id};
    if (node.kind == NodeKind::idea && node.fate != NodeFate::hidden) return ShowIdea{target.artifact_id};
    if (node.kind == NodeKind::idea) return ShowLineage{target.artifact_id};
    const bool is_open_finding = node.kind == NodeKind::finding && node.fate == NodeFate::stands;
    if (!target.version_id.empty() && !is_open_finding && node.kind != NodeKind::handoff) return show_version(target);
    if (!target.artifact_id.empty()) return ShowDocument{target.artifact_id};
    if (node.kind == NodeKind::request) return ShowTab{Tab::ideas};
    return ShowPane{Pane::conversation};
}

}  // namespace

Actions open_node(const SyncState& sync, const ProvenanceNode& node) {
    Actions actions;
    if (!sync.open || sync.open->id != node.opens.session_id) actions.push_back(OpenSessionById{node.opens.session_id});
    actions.push_back(show_node(node));
    return actions;
}

bool link_row(ui::Ui& ui, const LinkRow& row) {
    const auto contents = [&] {
        ui.row({.top = true}, [&] {
            ui::icon(ui, row.icon, row.icon_color);
            ui.stretch(
                [&] {
                    ui::text(ui, row.label, {.color = row.leads_somewhere ? ui::color::accent : ui::color::text});
                    if (!row.caption.empty()) ui::text(ui, row.caption, ui::caption_text);
                },
                {.gap = 0});
        });
    };
    const float width = ui.available_width();
    const float padding = ui.input().touch ? ui::space::sm : ui::space::xs;
    const ui::Rect box = ui.place({width, ui.measure(width, {}, contents) + 2 * padding});
    if (ui.measuring()) return false;
    ui::Node node{.box = box.inset(-ui::space::sm, 0)};
    if (row.leads_somewhere) {
        node.role = "button";
        if (ui.hovered(ui.id(row.label))) ui.paint().fill(node.box, ui::color::hover, ui::radius::control);
    }
    const ui::NodeId id =
        ui.node(row.label, std::move(node), [&] { ui.column_at(box.inset(0, padding), {}, contents); });
    return row.leads_somewhere && ui.clicked(id);
}

void titled_group(ui::Ui& ui, std::string_view title, const ui::BodyRef& body) {
    ui::group(ui, title, [&] {
        ui.column({.gap = 2}, [&] {
            ui::text(ui, title,
                     {.style = ui::type::caption.with_weight(600), .color = ui::color::muted, .heading_level = 3});
            body();
        });
    });
}

std::string dotted(std::initializer_list<std::string_view> parts) {
    std::string line;
    for (const std::string_view part : parts) ui::append_item(line, " · ", part);
    return line;
}

}  // namespace stemma::app
