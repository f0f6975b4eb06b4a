#include "features/export/export.hpp"

#include <algorithm>
#include <utility>

#include "features/export/export_job.hpp"
#include "features/export/words.hpp"
#include "features/navigation/navigation.hpp"
#include "sync/sync_actions.hpp"
#include "ui/slice.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

/// Returns whether the person goes on waiting.
bool progress_dialog(ui::Ui& ui, float share_done) {
    const auto& words = ui::words<ExportWords>();
    bool cancelled = false;
    const bool dismissed = ui::dialog(ui, words.title, {.close_button = false}, [&] {
        ui::text(ui, words.preparing, ui::muted_text);
        ui::progress_bar(ui, words.preparing, share_done);
        ui::dialog_buttons(
            ui, [&] { cancelled |= ui::button(ui, ui::words<ui::CommonWords>().cancel, {.autofocus = true}); });
    });
    return !dismissed && !cancelled;
}

/// For a slice. Returns whether there is more to do.
bool look_for_extras(ui::Ui& ui, const OpenSession& open, ExportForm& form) {
    if (!form.wants_page || form.offers_page) return false;
    const EventReader read = open.reader();
    for (const ui::Slice slice; form.read_through < open.state.seq;) {
        note_extras(read(++form.read_through), form.offered);
        if (!slice.is_over()) continue;
        ui.request_frame();
        return true;
    }
    note_extras(open.state, form.offered);
    form.offers_page = true;
    return false;
}

/// It stays open until what was chosen in it is done, or has taken long enough to show its progress.
class ExportDialog {
public:
    ExportDialog(ui::Ui& ui, const SyncState& sync, ExportState& state)
        : ui_(ui), sync_(sync), open_(*sync.open), form_(*state.form), choice_(form_.choice), job_(state.job) {}

    /// Returns false if it was cancelled.
    bool show() {
        if (form_.offers_page)
            return !ui::dialog(ui_, words_.page_title, {}, [&] { page_contents(form_.offered); }) && !is_cancelled_;
        return !ui::dialog(ui_, words_.title, {}, [&] {
            choose_part();
            ui_.column({}, [&] { formats(); });
        });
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
        if (offer({words_.print, words_.print_means})) job_ = print_job(open_, choice_);
        if (choice_.part != ExportPart::session) return;
        if (!sync_.is_export() && offer({words_.page, words_.page_means})) form_.wants_page = true;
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
            is_cancelled_ |= ui::button(ui_, ui::words<ui::CommonWords>().cancel);
            if (ui::button(ui_, words_.save_page, {.kind = ui::ButtonKind::primary, .autofocus = true}) && !job_)
                save(ExportFormat::html);
        });
    }

    bool offer(const ui::Choice& look) { return ui::choice_button(ui_, look) && !job_ && !form_.wants_page; }

    void save(ExportFormat format) {
        choice_.format = format;
        job_ = file_job(open_, choice_);
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    const OpenSession& open_;
    ExportForm& form_;
    ExportChoice& choice_;
    std::shared_ptr<ExportJob>& job_;
    const ExportWords& words_ = ui::words<ExportWords>();
    bool is_cancelled_ = false;
};

bool can_export(const SyncState& sync) {
    return sync.has_ready_session() && !sync.open->log.empty() && sync.open->has_whole_log();
}

}  // namespace

void update(ExportState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowExport& show) {
        if (can_export(ctx.sync)) state.form = ExportForm{show.choice};
    });
    action.on([&](const ExportLineage& lineage) {
        if (ctx.sync.has_ready_session()) state.job = lineage_job(*ctx.sync.open, lineage.artifact_id);
    });
    if (action.is<SessionChanged, GoTo>()) state.form.reset();
}

void export_button(ui::Ui& ui, const SyncState& sync, const ExportChoice& choice, Actions& actions) {
    const Phrase name = ui::words<ExportWords>().buttons.at(std::to_underlying(choice.part));
    if (can_export(sync) && ui::icon_button(ui, name, ui::Icon{"download"})) actions.push_back(ShowExport{choice});
}

void export_dialogs(ui::Ui& ui, const SyncState& sync, ExportState& state, const ExportChoice& printable,
                    Actions& actions) {
    if (!can_export(sync)) state.form.reset();
    if (can_export(sync) && ui.shortcut("Mod+p") && !state.job) state.job = print_job(*sync.open, printable);
    if (state.job && !state.job->go_on(ui, actions)) state = {};
    const bool is_looking = state.form && look_for_extras(ui, *sync.open, *state.form);

    bool goes_on = true;
    if ((state.job || is_looking) && ui::has_taken_a_moment(ui, "exporting")) {
        goes_on = progress_dialog(
            ui, state.job ? state.job->share_done()
                          : static_cast<float>(state.form->read_through) / static_cast<float>(sync.open->state.seq));
    } else if (state.form) {
        goes_on = ExportDialog(ui, sync, state).show();
    }
    if (goes_on) return;
    if (state.job) ui.download({.kind = ui::Download::Kind::unfinished});  // The browser lets go of its pieces.
    state = {};
}

}  // namespace stemma::app
