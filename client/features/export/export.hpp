#pragma once

#include <memory>
#include <optional>

#include "export/export_choice.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

class ExportJob;

struct ExportForm {
    ExportChoice choice;
    bool wants_page = false;
    PageExtras offered;  ///< Those that would add something to the page, as far as the log has been read.
    Seq read_through = 0;
    bool offers_page = false;  ///< All of it has been read.
};

struct ExportState {
    std::optional<ExportForm> form;
    std::shared_ptr<ExportJob> job;
};

struct ShowExport {
    ExportChoice choice;
};

/// As JSON: that of one idea or document or, without an id, of them all.
struct ExportLineage {
    ArtifactId artifact_id;
};

void update(ExportState& state, UpdateContext& ctx, const Action& action);
/// For a row: opens the dialog with `choice` made. Nothing, without an open session.
void export_button(ui::Ui& ui, const SyncState& sync, const ExportChoice& choice, Actions& actions);
/// In every pass. `printable` is what Ctrl+P prints.
void export_dialogs(ui::Ui& ui, const SyncState& sync, ExportState& state, const ExportChoice& printable,
                    Actions& actions);

}  // namespace stemma::app
