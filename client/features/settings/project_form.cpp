#include "features/settings/project_form.hpp"

#include <algorithm>
#include <utility>

#include "features/handoff/widgets.hpp"
#include "features/playbooks/playbook_picker.hpp"
#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

struct Switch {
    std::string_view name;
    std::string_view label;
};

void switches(ui::Ui& ui, std::string_view heading, const std::vector<Switch>& all,
              std::vector<std::string>& turned_off) {
    ui.column({.gap = 0}, [&] {
        ui::text(ui, heading, {.style = ui::type::control});
        ui.row({.gap = 0, .wraps = true}, [&] {
            for (const auto& [name, label] : all) {
                if (ui::checkbox(ui, label, !std::ranges::contains(turned_off, name)) &&
                    std::erase(turned_off, name) == 0)
                    turned_off.emplace_back(name);
            }
        });
    });
}

void team_settings(ui::Ui& ui, ProjectSettings& settings) {
    const auto& words = ui::words<SettingsWords>();
    const std::vector<std::string_view> counts{words.no_approvals, "1", "2", "3", "4", "5"};
    static_assert(max_required_approvals == 5);
    ui.column({.gap = ui::space::xs}, [&] {
        ui::text(ui, words.required_approvals, {.style = ui::type::control});
        ui.row({}, [&] {
            if (const auto picked = ui::segments(ui, words.required_approvals, counts, settings.required_approvals))
                settings.required_approvals = *picked;
        });
        ui::text(ui, words.approvals_help, ui::caption_text);
    });
    if (ui::checkbox(ui, words.tell_names, settings.tell_model_names))
        settings.tell_model_names = !settings.tell_model_names;
}

}  // namespace

void settings_problems(ui::Ui& ui, const SettingsState& settings) {
    const std::string& problem = settings.model_problem.empty() ? settings.project_problem : settings.model_problem;
    ui::problem_banner(ui, problem);
}

ProjectForm::ProjectForm(ProjectSettings saved) : settings_(std::move(saved)) {
    for (const std::string& folder : settings_.document_folders) ui::append_item(folders_, "\n", folder);
}

ProjectSettings ProjectForm::request() const {
    ProjectSettings settings = settings_;
    settings.document_folders.clear();
    for (const std::string_view line : split_lines(folders_)) {
        if (!is_blank(line)) settings.document_folders.emplace_back(trim(line));
    }
    return settings;
}

bool ProjectForm::show(ui::Ui& ui, const SyncState& sync, const SettingsState& settings, Actions& actions) {
    const auto& words = ui::words<SettingsWords>();
    bool submitted = false;
    const auto field = [&](Phrase name, Phrase help, std::string& value, const ui::FieldOptions& options) {
        ui.column({.gap = ui::space::xs}, [&] {
            submitted |= ui::text_field(ui, name, value, options).submitted;
            ui::text(ui, help, ui::caption_text);
        });
    };
    if (sync.owns_relay()) {
        field(words.document_folders, words.document_folders_help, folders_,
              {.max_lines = 6, .min_lines = 2, .submits = false});
        field(words.reviewer_model, words.reviewer_help, settings_.reviewer_model, {.placeholder = words.same_model});
        if (!sync.model.driver.empty())
            reviewer_test(ui, sync, settings.reviewer_test, settings_.reviewer_model, actions);
        target_choice(ui, words.default_target, sync.relay.targets, settings_.default_target);
    }
    // Approvals that were required stay so when the last member leaves, and must be in reach then.
    if (sync.project.is_shared || member(saved_, "required_approvals") != 0) team_settings(ui, settings_);
    std::vector<Switch> playbooks;
    std::vector<Switch> tools;
    for (const PlaybookInfo& playbook : sync.playbooks) {
        playbooks.push_back({playbook.name, label_of_playbook(playbook.name)});
        for (const std::string& tool : playbook.tools) {
            if (!std::ranges::contains(tools, tool, &Switch::name)) tools.push_back({tool, tool});
        }
    }
    switches(ui, words.playbooks, playbooks, settings_.disabled_playbooks);
    switches(ui, words.tools, tools, settings_.disabled_tools);
    settings_problems(ui, settings);
    const bool is_busy = settings.checking_model || settings.saving_project;
    ui::dialog_buttons(ui, [&] {
        submitted |=
            ui::button(ui, ui::words<ui::CommonWords>().save, {.kind = ui::ButtonKind::primary, .disabled = is_busy});
    });
    return submitted && !is_busy;
}

}  // namespace stemma::app
