#include "projects/project_registry.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "agent/playbook.hpp"
#include "compare/merge.hpp"
#include "git/repository.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// A misspelt name would leave on what someone meant to turn off.
Result<> check_disabled(const ProjectSettings& settings, const ProjectSettings& before,
                        const std::vector<PlaybookInfo>& playbooks) {
    const auto unknown = [](std::string_view kind, const std::string& name) {
        return refuse(ErrorCode::invalid_field,
                      fmt::format("There is no {} `{}`. /api/relay lists them.", kind, excerpt(name, 60)));
    };
    for (const std::string& name : settings.disabled_playbooks) {
        if (!std::ranges::contains(playbooks, name, &PlaybookInfo::name) &&
            !std::ranges::contains(before.disabled_playbooks, name))
            return unknown("playbook", name);
    }
    for (const std::string& name : settings.disabled_tools) {
        if (std::ranges::none_of(playbooks,
                                 [&](const PlaybookInfo& each) { return std::ranges::contains(each.tools, name); }))
            return unknown("tool", name);
    }
    if (std::ranges::all_of(playbooks, [&](const PlaybookInfo& each) {
            return std::ranges::contains(settings.disabled_playbooks, each.name);
        }))
        return refuse(ErrorCode::invalid_field, "Leave at least one playbook on.");
    return {};
}

// A misspelt name would make every review fail.
Result<> check_reviewer(const Services& services, const ProjectId& project_id, const std::string& name) {
    const std::stop_token stop = services.jobs.closing();
    const auto works = [&](const Model& model) -> Result<> {
        if (auto checked = model.driver->check(stop); !checked) return checked;
        // The Claude CLI knows more names than it can list, and tells only when it is asked something.
        if (services.models.describe(project_id).driver != "claude-cli" ||
            std::ranges::contains(model.driver->list_models(stop).value_or(std::vector<std::string>()), name))
            return {};
        return model.driver->complete({.system = "Answer with one word.", .prompt = "Are you there?"}, stop)
            .transform([](const std::string& /*answer*/) {});
    };
    return services.models.model_of(project_id, name).and_then(works).transform_error([](const Error& error) {
        return Error{error.code, "The reviewer model cannot be used. " + error.message, 0, HttpStatus::bad_request};
    });
}

}  // namespace

std::unexpected<Error> no_such_project() {
    return refuse(ErrorCode::profile_not_found, "There is no such project. /api/relay lists them.");
}

ProjectRegistry::ProjectRegistry(Setup setup, const Services& services)
    : setup_(std::move(setup)),
      services_(services),
      default_id_(services.store.ensure_project(setup_.default_folder).id) {
    for (const ProjectRecord& record : services.store.projects())
        projects_[record.id] = std::make_shared<Project>(record, services.store, setup_.private_paths, setup_.targets);
}

Result<std::shared_ptr<Project>> ProjectRegistry::open(const std::filesystem::path& folder) {
    std::error_code missing;
    const std::filesystem::path real = std::filesystem::canonical(folder, missing);
    if (!folder.is_absolute() || !std::filesystem::is_directory(real, missing))
        return refuse(ErrorCode::not_a_folder, "`path` must be the full path of a folder on the relay's machine.");
    const ProjectRecord record = services_.store.ensure_project(real);
    auto added = std::make_shared<Project>(record, services_.store, setup_.private_paths, setup_.targets);
    const std::scoped_lock lock(projects_mutex_);
    last_opened_ = record.id;
    return projects_.try_emplace(record.id, std::move(added)).first->second;
}

Result<> ProjectRegistry::remove(const ProjectId& project_id) {
    if (!find(project_id)) return no_such_project();
    if (project_id == default_id_) return refuse(ErrorCode::project_served);
    // They would keep their rights in a project that nobody can see.
    if (services_.team.accounts.is_shared(project_id)) return refuse(ErrorCode::project_shared);
    services_.store.remove_project(project_id);
    const std::scoped_lock lock(projects_mutex_);
    if (last_opened_ == project_id) last_opened_ = default_id_;
    return {};
}

ProjectId ProjectRegistry::last_opened() const {
    const std::scoped_lock lock(projects_mutex_);
    return last_opened_;
}

std::vector<std::shared_ptr<Project>> ProjectRegistry::all() const {
    const std::vector<ProjectId> removed = services_.store.removed_projects();
    const std::scoped_lock lock(projects_mutex_);
    auto listed = projects_ | std::views::values | std::ranges::to<std::vector>();
    std::erase_if(listed, [&](const auto& each) { return std::ranges::contains(removed, each->id); });
    std::ranges::sort(listed, {}, [](const auto& each) { return each->root; });
    return listed;
}

Result<std::shared_ptr<Project>> ProjectRegistry::find(const ProjectId& project_id) const {
    const std::scoped_lock lock(projects_mutex_);
    const auto found = projects_.find(project_id.empty() ? default_id_ : project_id);
    if (found == projects_.end()) return no_such_project();
    return found->second;
}

Result<std::string> ProjectRegistry::pin_notes(const ProjectId& project_id, const std::string& notes,
                                               const std::optional<std::string>& base) {
    if (!find(project_id)) return no_such_project();
    const std::scoped_lock lock(settings_mutex_);
    const std::string current = services_.store.saved_notes(project_id).text;
    const auto merged = merge_text(base.value_or(current), current, normalize_text(notes));
    if (!merged) return refuse(ErrorCode::notes_changed);
    if (const auto fits = services_.limits.check_notes(*merged); !fits) return propagate(fits);
    services_.store.save_notes(project_id, *merged);
    return *merged;
}

Result<ProjectSettings> ProjectRegistry::change_settings(const ProjectId& project_id, const Json& changes,
                                                         const Rights& caller) {
    const auto changed = find(project_id);
    if (!changed) return propagate(changed);
    // Before the lock, since the provider may be slow to answer.
    const std::string reviewer(trim(text_member(changes, "reviewer_model")));
    if (caller.owns_relay() && !reviewer.empty() && reviewer != (*changed)->settings().reviewer_model) {
        if (const auto works = check_reviewer(services_, project_id, reviewer); !works) return propagate(works);
    }
    const std::scoped_lock lock(settings_mutex_);
    const ProjectSettings before = (*changed)->settings();
    Json json = write_fields(before);
    json.merge_patch(changes);
    auto settings = read_fields<ProjectSettings>(json);
    if (!settings) return settings;
    const auto reach = [](const ProjectSettings& of) {
        return std::tie(of.document_folders, of.default_target, of.reviewer_model);
    };
    if (const auto allowed = require_relay_owner(caller); !allowed && reach(*settings) != reach(before))
        return propagate(allowed);
    if (const auto known = check_disabled(*settings, before, list_playbooks(**changed)); !known)
        return propagate(known);
    if (settings->required_approvals > max_required_approvals) {
        return refuse(ErrorCode::invalid_field,
                      fmt::format("`required_approvals` must be from 0 to {}.", max_required_approvals));
    }
    if (settings->document_folders.empty())
        return refuse(ErrorCode::invalid_field, "Name at least one document folder.");
    for (std::string& folder : settings->document_folders) {
        const auto checked = (*changed)->documents().check_folder(folder);
        if (!checked) return propagate(checked);
        folder = *checked;
    }
    if (changes.contains("default_target")) {
        const auto target = setup_.targets.find(settings->default_target);
        if (!target) return propagate(target);
        settings->default_target = target->name;
    }
    settings->reviewer_model = std::string(trim(settings->reviewer_model));
    services_.store.save_settings(project_id, *settings);
    return settings;
}

void ProjectRegistry::drop_unknown_reviewers() {
    for (const auto& each : all()) {
        const std::string name = each->settings().reviewer_model;
        const Result<> works = name.empty() ? Result<>() : check_reviewer(services_, each->id, name);
        if (works || works.error().code != ErrorCode::unknown_model) continue;
        const std::scoped_lock lock(settings_mutex_);
        ProjectSettings settings = each->settings();
        if (settings.reviewer_model == name) settings.reviewer_model.clear();
        services_.store.save_settings(each->id, settings);
        services_.team.hub.announce_change(each->id);
    }
}

void ProjectRegistry::announce_changes() {
    Json seen = Json::array({write_fields(services_.models.describe())});
    for (const auto& each : all()) {
        seen.push_back(write_fields(current_checkout(each->root)));
        seen.push_back(write_fields(services_.models.describe(each->id)));
    }
    const std::string before = std::exchange(announced_, dump_json(seen));
    if (!before.empty() && before != announced_) services_.team.hub.announce_change();
}

}  // namespace stemma
