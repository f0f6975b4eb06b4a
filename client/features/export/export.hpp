#pragma once

#include <optional>
#include <set>
#include <string>

#include "export/export_choice.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

/// A file or a printout that has been asked for.
struct ExportJob {
    ExportChoice choice;
    bool prints = false;
    SessionId session_id;             ///< Set once it has begun.
    std::set<std::string> sources;    ///< Of its diagrams.
    std::set<std::string> insets;     ///< The keys of its formulas and pictures.
    std::vector<std::string> pasted;  ///< The files that go into Stemma JSON.

    [[nodiscard]] bool is_page() const { return !prints && choice.format == ExportFormat::html; }
    [[nodiscard]] bool is_word() const { return !prints && choice.format == ExportFormat::docx; }
};

/// Makes it and ends the job, once its diagrams, formulas and pictures have been drawn.
void run_export_job(ui::Ui& ui, const SyncState& sync, std::optional<ExportJob>& job, Actions& actions);

struct ExportForm {
    ExportChoice choice;
    std::optional<PageExtras> offered;  ///< Set once a web page is chosen.
};

struct ExportState {
    std::optional<ExportForm> form;
    std::optional<ExportJob> job;
};

struct ShowExport {
    ExportChoice choice;
};

void update(ExportState& state, UpdateContext& ctx, const Action& action);
/// For a row: opens the dialog with `choice` made. Nothing, without an open session.
void export_button(ui::Ui& ui, const SyncState& sync, const ExportChoice& choice, Actions& actions);
/// In every pass. `printable` is what Ctrl+P prints.
void export_dialogs(ui::Ui& ui, const SyncState& sync, ExportState& state, const ExportChoice& printable,
                    Actions& actions);

}  // namespace stemma::app
