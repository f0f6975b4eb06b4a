#pragma once

#include <cstdint>
#include <vector>

#include "import/import_report.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// The Import dialog. The browser only sends the files, one after another: the relay reads them.
namespace stemma::app {

struct ImportState {
    bool open = false;
    std::vector<PickedFile> files;
    SessionId into;  ///< The session whose manuscript the files go on with, if any.
    std::size_t current = 0;
    std::uint64_t sent_bytes = 0;
    ImportAnswer answer;
    ImportReport report;              ///< What needs a look comes first.
    std::size_t further_entries = 0;  ///< Of the report, that the person has asked to see.

    [[nodiscard]] bool running() const { return current < files.size(); }
};

/// Closing the dialog does not stop an import.
struct ShowImport {
    bool open = true;
};

struct ChooseImportFiles {
    SessionId into;
};

struct StopImport {};

void update(ImportState& state, UpdateContext& ctx, const Action& action);
/// What can be imported, then the progress, then the report.
void import_dialog(ui::Ui& ui, const SyncState& sync, ImportState& import, Actions& actions);

}  // namespace stemma::app
