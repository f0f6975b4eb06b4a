#include "views/team/parts.hpp"

namespace stemma::views::team {

void audit_page(const Scene& scene) {
    ui::Ui& ui = scene.ui;
    const auto& words = ui::words<MemberWords>();
    const auto& entries = scene.state.team.audit;
    ui.row({}, [&] {
        ui.stretch([&] {
            ui::text(ui, scene.state.owns_relay() ? words.relay_audit_help : words.audit_help,
                     {.color = ui::color::muted});
        });
        if (ui::button(ui, words.export_audit, {.icon = ui::Icon{"download"}}))
            scene.act(app::TeamAction::ExportAudit{});
    });
    if (!scene.show_progress(entries.has_value()) || !entries) return;
    if (entries->empty()) ui::text(ui, words.audit_empty);
    ui.column({}, [&] {
        for (const AuditEntry& entry : *entries) {
            ui::divider(ui);
            ui.row({.top = true}, [&] {
                ui.stretch([&] {
                    ui.column({.gap = 0}, [&] {
                        ui::text(ui, entry.account + " · " + entry.action, {.single_line = true});
                        const std::string& subject = entry.topic.empty() ? entry.detail : entry.topic;
                        if (!subject.empty()) ui::text(ui, subject, aside);
                    });
                });
                ui::text(ui, scene.local_minute(entry.at), {.color = ui::color::muted, .single_line = true});
            });
        }
    });
    if (scene.state.team.audit_has_more && ui::button(ui, words.older)) scene.act(app::TeamAction::MoreAudit{});
}

}  // namespace stemma::views::team
