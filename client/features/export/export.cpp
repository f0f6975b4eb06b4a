#include "features/export/export.hpp"

#include <algorithm>
#include <utility>

#include "features/export/words.hpp"
#include "features/navigation/navigation.hpp"
#include "sync/sync_actions.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

class ExportDialog {
public:
    ExportDialog(ui::Ui& ui, const SyncState& sync, ExportState& state)
        : ui_(ui),
          sync_(sync),
          open_(*sync.open),
          choice_(state.form->choice),
          offered_(state.form->offered),
          job_(state.job) {}

    /// Returns whether it stays open.
    bool show() {
        if (offered_) return !ui::dialog(ui_, words_.page_title, {}, [&] { page_contents(*offered_); }) && !is_done_;
        const bool dismissed = ui::dialog(ui_, words_.title, {}, [&] {
            choose_part();
            ui_.column({}, [&] { formats(); });
        });
        return !dismissed && !is_done_;
    }

private:
    void choose_part() {
        std::vector<ExportPart> parts{ExportPart::session};
        if (!open_.state.visible_ideas().empty()) parts.push_back(ExportPart::ideas);
        if (!open_.state.documents.empty()) parts.push_back(ExportPart::document);
        if (!open_.state.chapter_order.empty()) parts.push_back(ExportPart::manuscript);
        if (!std::ranges::contains(parts, choice_.part)) choice_.part = ExportPart::session;
        if (parts.size() == 1) return;

        std::vector<std::string_view> labels;
        labels.reserve(parts.size());
        for (const ExportPart part : parts) labels.push_back(words_.parts.at(std::to_underlying(part)));
        const auto current = static_cast<std::size_t>(std::ranges::find(parts, choice_.part) - parts.begin());
        choice_.part = parts[ui::segments(ui_, words_.what, labels, current).value_or(current)];
        if (choice_.part == ExportPart::document && open_.state.documents.size() > 1)
            ui::text(ui_, chosen_document(choice_, open_.state)->title(), {.style = ui::type::control});
    }

    void formats() {
        const bool is_book = choice_.part == ExportPart::manuscript;
        if (offer({words_.word, is_book ? words_.word_book_means : words_.word_means})) save(ExportFormat::docx);
        if (offer({words_.markdown, words_.markdown_means})) save(ExportFormat::markdown);
        if (offer({words_.print, words_.print_means})) job_ = ExportJob{choice_, true};
        if (choice_.part != ExportPart::session) return;
        if (!sync_.is_export() && ui::choice_button(ui_, {words_.page, words_.page_means})) {
            offered_ = extras_in(open_.state, open_.whole_log());
            ui_.request_frame();
        }
        if (offer({words_.json, words_.json_means})) save(ExportFormat::json);
    }

    void page_contents(const PageExtras& offered) {
        ui::text(ui_, words_.page_holds);
        if (!offered.empty()) {
            ui_.column({.gap = ui::space::xs}, [&] {
                ui::text(ui_, words_.page_extras, {.style = ui::type::control, .color = ui::color::muted});
                for (const PageExtra extra : offered) {
                    const bool toggled =
                        ui::checkbox(ui_, words_.extras.at(std::to_underlying(extra)), choice_.extras.contains(extra));
                    if (toggled && choice_.extras.erase(extra) == 0) choice_.extras.insert(extra);
                }
            });
        }
        ui::dialog_buttons(ui_, [&] {
            is_done_ |= ui::button(ui_, ui::words<ui::CommonWords>().cancel);
            if (!ui::button(ui_, words_.save_page, {.kind = ui::ButtonKind::primary, .autofocus = true})) return;
            save(ExportFormat::html);
            is_done_ = true;
        });
    }

    bool offer(const ui::Choice& look) {
        const bool chosen = ui::choice_button(ui_, look);
        is_done_ |= chosen;
        return chosen;
    }

    void save(ExportFormat format) {
        choice_.format = format;
        job_ = ExportJob{choice_};
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    const OpenSession& open_;
    ExportChoice& choice_;
    std::optional<PageExtras>& offered_;
    std::optional<ExportJob>& job_;
    const ExportWords& words_ = ui::words<ExportWords>();
    bool is_done_ = false;
};

bool can_export(const SyncState& sync) {
    return sync.has_ready_session() && !sync.open->log.empty() && sync.open->has_whole_log();
}

}  // namespace

void update(ExportState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowExport& show) {
        if (can_export(ctx.sync)) state.form = ExportForm{show.choice};
    });
    if (action.is<SessionChanged, GoTo>()) state.form.reset();
}

void export_button(ui::Ui& ui, const SyncState& sync, const ExportChoice& choice, Actions& actions) {
    const Phrase name = ui::words<ExportWords>().buttons.at(std::to_underlying(choice.part));
    if (can_export(sync) && ui::icon_button(ui, name, ui::Icon{"download"})) actions.emplace_back(ShowExport{choice});
}

void export_dialogs(ui::Ui& ui, const SyncState& sync, ExportState& state, const ExportChoice& printable,
                    Actions& actions) {
    if (state.form && !(can_export(sync) && ExportDialog(ui, sync, state).show())) state.form.reset();
    if (can_export(sync) && ui.shortcut("Mod+p")) state.job = ExportJob{printable, true};
    run_export_job(ui, sync, state.job, actions);
}

}  // namespace stemma::app
