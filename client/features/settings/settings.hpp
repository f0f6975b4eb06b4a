#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/settings/model_form.hpp"
#include "features/settings/project_form.hpp"
#include "features/settings/reviewer_test.hpp"
#include "sync/update_context.hpp"
#include "ui/while_shown.hpp"

// The choice of model, the project's settings and the theme.
namespace stemma::app {

/// The models that a provider offers.
struct ModelList {
    std::string request_id;
    ModelRequest asked;
    std::optional<Result<std::vector<std::string>>> names;  ///< Missing until the relay has answered.
};

/// What is being typed in the dialog, or on the first screen.
struct SettingsForms {
    std::optional<ModelForm> model;
    std::optional<ProjectForm> project;
    bool shows_project = false;
};

struct SettingsState {
    bool is_open = false;
    std::string theme;  ///< "system", "light" or "dark".
    ui::WhileShown<SettingsForms> forms;

    bool picker_is_open = false;
    ui::WhileShown<std::string> picker_query;
    std::optional<ModelList> model_list;
    bool model_is_for_project = false;
    bool checking_model = false;
    std::string model_problem;     ///< What the last check of the model settings found wrong.
    Timestamp announced_wait = 0;  ///< The end of the last wait for a busy provider that was read out.

    bool saving_project = false;
    std::string project_problem;                      ///< Why the project's settings were not saved.
    std::optional<ProjectSettings> waiting_settings;  ///< They are saved once the choice of model has been.

    ReviewerTestState reviewer_test;
};

struct ShowSettings {
    bool open = true;
};

struct ShowModelPicker {
    bool open = true;
};

/// Has the relay check these settings and, if they work, keep them.
struct SaveModel : ModelRequest {};

/// Asks which models these settings could name.
struct ListModels : ModelRequest {};

struct SaveProjectSettings {
    ProjectSettings settings;
};

struct OpenExample {};

struct ChooseTheme {
    std::string name;
};

void update(SettingsState& settings, UpdateContext& ctx, const Action& action);
void first_run_screen(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Actions& actions);
void settings_dialog(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Actions& actions);
void sign_out_button(ui::Ui& ui, Actions& actions);
/// Why no model will answer just now: none is chosen, it is still on its way, or its provider is busy.
void model_notices(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Timestamp now, Actions& actions);

/// The chosen model, as a person knows it.
[[nodiscard]] std::string model_label(const SyncState& sync);

/// The first few of the listed models that hold the `typed` words. Returns the one that was picked.
[[nodiscard]] std::optional<std::string> model_options(ui::Ui& ui, const ModelList& list, std::string_view typed,
                                                       std::string_view current);

/// Changes the model, and keeps the provider.
void model_picker(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Actions& actions);

}  // namespace stemma::app
