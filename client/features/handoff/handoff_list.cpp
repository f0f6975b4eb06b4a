#include <algorithm>
#include <array>
#include <set>

#include "features/handoff/handoff.hpp"
#include "features/handoff/widgets.hpp"
#include "features/handoff/words.hpp"
#include "i18n/error_text.hpp"
#include "sync/sync_actions.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

struct ListContext {
    ui::Ui& ui;
    const SyncState& sync;
    const std::vector<HandoffSummary>& records;
    const ProgressState& progress;
    std::set<HandoffId>& opened;
    ImplementationState& implementation;
    std::optional<std::size_t>& coding_agent;
    Actions& actions;
};

std::string minute_of(const HandoffSummary& record, int minutes_east_of_utc) {
    return ui::format_minute(from_iso(record.created_at).value_or(0), minutes_east_of_utc);
}

void summary(const ListContext& ctx, const HandoffSummary& record) {
    constexpr std::array tones{ui::Tone::accent, ui::Tone::success, ui::Tone::danger};
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<HandoffListWords>();
    const Handoff& handoff = record.handoff;
    const auto status = static_cast<std::size_t>(record.status);
    ui.row({.top = true}, [&] {
        ui.stretch(
            [&] { ui::text(ui, handoff.issue.title, {.style = ui::type::body.with_weight(600), .heading_level = 2}); });
        const bool is_update = record.status == HandoffStatus::created && handoff.feature.exists;
        ui::badge(ui, is_update ? words.updated : words.statuses.at(status), tones.at(status));
    });
    ui::text(ui, handoff.feature.path.empty() ? record.artifact_path : handoff.feature.path);
    ui.row({.wraps = true}, [&] {
        const Phrase mode = ui::words<HandoffWords>().modes.at(static_cast<std::size_t>(handoff.mode));
        ui::text(ui,
                 ui::format(words.summary_line,
                            {label_of(handoff.target), mode, minute_of(record, ui.input().minutes_east_of_utc)}),
                 ui::muted_text);
        if (handoff.gate.state != GateState::passed) ui::badge(ui, words.not_reviewed, ui::Tone::warning);
    });
}

/// The same Yes again. The relay refuses it if the text or the draft has changed since.
void retry_button(const ListContext& ctx, const HandoffSummary& record) {
    const bool is_latest = &*std::ranges::find(ctx.records, record.session_id, &HandoffSummary::session_id) == &record;
    const bool is_sending = std::ranges::contains(ctx.sync.outbox, record.session_id, &Outgoing::session_id);
    if (!is_latest || !ui::button(ctx.ui, ui::words<HandoffListWords>().retry,
                                  {.icon = ui::Icon{"rotate-cw"}, .disabled = is_sending}))
        return;
    const Handoff& failed = record.handoff;
    ctx.actions.push_back(Submit{HandOff{.artifact_path = record.artifact_path,
                                         .version_id = failed.version_id,
                                         .mode = failed.mode,
                                         .target = failed.target,
                                         .issue = failed.issue,
                                         .draft_id = failed.draft_id,
                                         .update_feature = failed.feature.exists},
                                 record.session_id});
}

/// With a document's newest handoff that was taken. A record from before an upgrade has no `implementation` yet.
void what_was_built(const ListContext& ctx, const HandoffSummary& record) {
    static const Implementation unchecked;
    const auto newest = std::ranges::find_if(ctx.records, [&](const HandoffSummary& each) {
        return each.status == HandoffStatus::created && each.session_id == record.session_id &&
               each.handoff.artifact_id == record.handoff.artifact_id;
    });
    if (newest == ctx.records.end() || &*newest != &record) return;
    const Implementation& built = record.implementation ? *record.implementation : unchecked;
    implementation_view(ctx.ui, ctx.sync, {record.session_id, record.handoff.artifact_id, built}, ctx.implementation,
                        ctx.actions);
}

void handoff_card(const ListContext& ctx, const HandoffSummary& record) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<HandoffListWords>();
    const HandoffId& id = record.handoff.handoff_id;
    const bool is_open = ctx.opened.contains(id);
    bool toggled = false;
    ui::card(ui, {.name = record.handoff.issue.title}, [&] {
        summary(ctx, record);
        handoff_progress(ui, ctx.progress, record, ctx.actions);
        if (record.error) ui::text(ui, explain(*record.error), {.color = ui::color::danger});
        if (record.status == HandoffStatus::pending)
            running_handoff(ui, record.handoff, record.session_id, ctx.actions);
        ui.row({.wraps = true}, [&] {
            if (record.error) retry_button(ctx, record);
            if (ui::button(ui, words.open_session)) ctx.actions.push_back(OpenSessionById{record.session_id});
            if (record.delivery.output.empty() && record.delivery.prompt.empty()) return;
            toggled |= ui::button(ui, words.details,
                                  {.kind = ui::ButtonKind::ghost,
                                   .icon = is_open ? ui::Icon{"chevron-down"} : ui::Icon{"chevron-right"},
                                   .expanded = is_open});
        });
        if (is_open) delivery_details(ui, record.handoff, record.delivery, ctx.coding_agent);
        what_was_built(ctx, record);
    });
    if (toggled && ctx.opened.erase(id) == 0) ctx.opened.insert(id);
}

}  // namespace

void handoff_list_view(ui::Ui& ui, ui::Rect box, const SyncState& sync, HandoffList& list, Actions& actions) {
    const auto& words = ui::words<HandoffListWords>();
    if (!list.loaded) {
        if (sync.is_offline())
            return ui::empty_state(ui, box, ui::Icon{"cloud-off"}, words.offline_title, words.offline_sentence);
        ui.column_at(box.inset(0, box.height / 2), {.centered = true}, [&] { ui::spinner(ui, words.loading); });
        return;
    }
    const auto& records = list.records;
    if (records.empty()) {
        return ui::empty_state(ui, box, ui::Icon{"workflow"}, words.none_title, words.none_sentence, [&] {
            if (ui::button(ui, words.start, {.icon = ui::Icon{"plus"}})) actions.push_back(NewSession{});
        });
    }

    const ListContext ctx{ui,     sync, records, list.progress, list.opened, list.implementation, list.coding_agent,
                          actions};
    const auto show_row = [&](std::size_t row) {
        ui::gap(ui, row == 0 ? ui::space::xl : ui::space::md);
        handoff_card(ctx, records[row]);
        if (row + 1 == records.size()) ui::gap(ui, ui::space::xl);
    };
    list.rows.show(ui, {.node = {.role = "region", .name = std::string(words.handoffs), .box = box}},
                   {records.size(), [&](std::size_t row) { return records[row].handoff.handoff_id; }, show_row});
}

}  // namespace stemma::app
