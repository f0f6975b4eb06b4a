#include "features/settings/settings.hpp"

#include <utility>

#include "features/navigation/navigation.hpp"
#include "features/sync_status/sync_status.hpp"
#include "features/team/team.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

void show_settings(SettingsState& settings, const SyncState& sync, bool open) {
    settings.is_open = open;
    settings.model_is_for_project = sync.project.own_model.has_value();
    settings.picker_is_open = false;
    settings.model_list.reset();
    settings.project_problem.clear();
    settings.model_problem.clear();
}

void save_project_settings(SettingsState& settings, UpdateContext& ctx, const ProjectId& id,
                           const ProjectSettings& wanted) {
    settings.project_problem.clear();
    // The reviewer model is checked against the provider, so that has to be saved first.
    if (settings.checking_model) {
        settings.waiting_settings = wanted;
        return;
    }
    settings.saving_project = true;
    ctx.fetch({"PUT", project_route(id, "/settings"), write_fields(wanted)},
              [id](SettingsState& settings, UpdateContext& ctx, const HttpResponse& answer) {
                  settings.saving_project = false;
                  if (!succeeded(answer)) {
                      (settings.is_open ? settings.project_problem : ctx.sync.notice) = reason_for(answer);
                      return;
                  }
                  if (Project* project = ctx.sync.find_project(id))
                      project->settings = read_fields<ProjectSettings>(body_of(answer)).value_or(project->settings);
                  if (id == ctx.sync.project.id) settings.is_open = false;
              });
}

void list_models(SettingsState& settings, UpdateContext& ctx, const ModelRequest& request) {
    const std::string id = settings.model_list.emplace(ctx.new_id(), request).request_id;
    ctx.fetch({"POST", "/api/model/list", write_fields(request)},
              [id](SettingsState& settings, UpdateContext&, const HttpResponse& answer) {
                  if (settings.model_list && settings.model_list->request_id == id)
                      settings.model_list->names = list_in(answer, "models");
              });
}

/// In the form that is on screen, if one is.
void show_model_problem(SettingsState& settings, SyncState& sync, const HttpResponse& answer) {
    const bool has_form = settings.is_open || settings.picker_is_open || sync.needs_first_run();
    (has_form ? settings.model_problem : sync.notice) = reason_for(answer);
}

/// `id` is the project that was shown when the model was chosen. The check takes a while, so it may be left by now.
void on_model_saved(SettingsState& settings, UpdateContext& ctx, const ProjectId& id, bool is_for_project,
                    const HttpResponse& answer) {
    SyncState& sync = ctx.sync;
    settings.checking_model = false;
    const auto waiting = std::exchange(settings.waiting_settings, std::nullopt);
    if (!succeeded(answer)) return show_model_problem(settings, sync, answer);
    const ChosenModel chosen = read_fields<ChosenModel>(body_of(answer)).value_or(sync.model);
    Project* project = sync.find_project(id);
    if (!is_for_project) sync.relay.model = chosen;
    if (project != nullptr && is_for_project) {
        project->own_model = chosen;
    } else if (project != nullptr && std::exchange(project->own_model, std::nullopt)) {
        ctx.fetch({"DELETE", project_route(id, "/model")},
                  [](SettingsState& settings, UpdateContext& ctx, const HttpResponse& answer) {
                      if (!succeeded(answer)) show_model_problem(settings, ctx.sync, answer);
                  });
    }
    sync.model = sync.project.own_model.value_or(sync.relay.model);
    settings.model_list.reset();
    if (waiting) return save_project_settings(settings, ctx, id, *waiting);
    if (id == sync.project.id) settings.is_open = settings.picker_is_open = false;
}

void save_model(SettingsState& settings, UpdateContext& ctx, const ModelRequest& request) {
    settings.checking_model = true;
    settings.model_problem.clear();
    const bool is_for_project =
        settings.is_open ? settings.model_is_for_project : ctx.sync.project.own_model.has_value();
    const ProjectId id = ctx.sync.project.id;
    ctx.fetch({"PUT", is_for_project ? project_route(id, "/model") : "/api/model", write_fields(request)},
              [id, is_for_project](SettingsState& settings, UpdateContext& ctx, const HttpResponse& answer) {
                  on_model_saved(settings, ctx, id, is_for_project, answer);
              });
}

void open_example(UpdateContext& ctx) {
    ctx.fetch({"POST", project_route(ctx.sync.project.id, "/example"), Json::object()},
              [](SettingsState& settings, UpdateContext& ctx, const HttpResponse& answer) {
                  if (!succeeded(answer)) return show_model_problem(settings, ctx.sync, answer);
                  settings.is_open = false;
                  ctx.dispatch(OpenSessionById{text_member(body_of(answer), "id")});
                  ctx.dispatch(OfferTab{Tab::map});
              });
}

}  // namespace

void update(SettingsState& settings, UpdateContext& ctx, const Action& action) {
    const SyncState& sync = ctx.sync;
    action.on([&](const ShowSettings& show) { show_settings(settings, sync, show.open); });
    action.on([&](const GoTo& go) {
        if (go.url.settings != settings.is_open) show_settings(settings, sync, go.url.settings);
    });
    action.on([&](const ShowTeam& show) { settings.is_open &= !show.screen; });
    action.on([&](const AskToSignOut&) { settings.is_open = false; });
    action.on([&](const ShowModelPicker& show) {
        settings.picker_is_open = show.open;
        settings.model_problem.clear();
        if (show.open) list_models(settings, ctx, {sync.model.driver, sync.model.model, sync.model.base_url});
    });
    action.on([&](const SaveModel& request) { save_model(settings, ctx, request); });
    action.on([&](const ListModels& request) { list_models(settings, ctx, request); });
    action.on(
        [&](const SaveProjectSettings& save) { save_project_settings(settings, ctx, sync.project.id, save.settings); });
    update_reviewer_test(settings, ctx, action);
    action.on([&](const OpenExample&) { open_example(ctx); });
    action.on([&](const ChooseTheme& theme) { settings.theme = theme.name; });
}

}  // namespace stemma::app
