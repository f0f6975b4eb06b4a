#include "features/projects/projects.hpp"

#include "features/navigation/navigation.hpp"
#include "features/projects/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void remove_project(ProjectsState& state, UpdateContext& ctx, const ProjectId& id) {
    state.problem.clear();
    ctx.fetch({"DELETE", project_route(id)},
              [id](ProjectsState& state, UpdateContext& ctx, const HttpResponse& answer) {
                  if (!succeeded(answer)) {
                      state.problem = reason_for(answer);
                      return;
                  }
                  std::vector<Project>& projects = ctx.sync.relay.projects;
                  std::erase_if(projects, [&](const Project& each) { return each.id == id; });
                  if (ctx.sync.project.id == id && !projects.empty())
                      ctx.dispatch(GoTo{{.project_id = projects.front().id}});
              });
}

}  // namespace

void update(ProjectsState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowProjects& show) { state = {.is_open = show.open}; });
    action.on([&](const SwitchProject& project) {
        state.is_open = false;
        if (project.id != ctx.sync.project.id) ctx.dispatch(GoTo{{.project_id = project.id}});
    });
    action.on([&](const RemoveProject& project) { remove_project(state, ctx, project.id); });
}

void projects_dialog(ui::Ui& ui, const SyncState& sync, const ProjectsState& state, Actions& actions) {
    const auto& words = ui::words<ProjectWords>();
    const bool dismissed = ui::dialog(ui, words.projects, {}, [&] {
        ui.column({}, [&] {
            for (const Project& project : sync.relay.projects) {
                const ui::Choice choice{project.name, project.path, project.id == sync.project.id};
                if (ui::choice_button(ui, choice)) actions.push_back(SwitchProject{project.id});
            }
        });
        ui::problem_banner(ui, state.problem);
        if (!sync.owns_relay()) return;
        ui::text(ui, words.how_to_add, ui::muted_text);
        if (sync.relay.projects.size() > 1 && ui::button(ui, words.remove, {.icon = ui::Icon{"folder-minus"}}))
            actions.push_back(RemoveProject{sync.project.id});
    });
    if (dismissed) actions.push_back(ShowProjects{false});
}

void project_switcher(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    constexpr ui::TextStyle style = ui::type::body.with_weight(600);
    ui::Rect box = ui.place({ui.available_width(), ui.control_height()});
    if (ui.measuring()) return;
    const std::string name = ui::format(ui::words<ProjectWords>().switch_project, {sync.project.name});
    const ui::NodeId id =
        ui.node("project", {.role = "button", .name = name, .box = box, .tooltip = sync.project.path});
    if (ui.hovered(id)) ui.paint().fill(box, ui::color::hover, ui::radius::control);
    ui.paint().icon(box.cut_left(40).center(), ui::Icon{"folder-git-2"}, ui::color::accent, 20);
    const std::string label = ui.fonts().ellipsize(style, sync.project.name, box.width - ui::space::xl);
    box.cut_left(ui.paint().text({box.x, box.center().y - style.line_height / 2}, style, ui::color::text, label));
    ui.paint().icon(box.cut_left(ui::space::xl).center(), ui::Icon{"chevrons-up-down"}, ui::color::muted, 14);
    if (ui.clicked(id)) actions.push_back(ShowProjects{});
}

}  // namespace stemma::app
