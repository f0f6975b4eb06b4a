#pragma once

#include <string>

#include "sync/action.hpp"
#include "sync/state.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

struct SettingsState;

/// Why the last save failed. Either tab's button saves both, so each shows the other's trouble too.
void settings_problems(ui::Ui& ui, const SettingsState& settings);

/// The project's settings as they are being typed.
class ProjectForm {
public:
    explicit ProjectForm(ProjectSettings saved);

    /// Returns whether it was submitted.
    [[nodiscard]] bool show(ui::Ui& ui, const SyncState& sync, const SettingsState& settings, Actions& actions);
    [[nodiscard]] ProjectSettings request() const;
    [[nodiscard]] bool is_changed() const { return write_fields(request()) != saved_; }

private:
    ProjectSettings settings_;
    Json saved_ = write_fields(settings_);
    std::string folders_;  ///< One on each line.
};

}  // namespace stemma::app
