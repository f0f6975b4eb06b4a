#include "sync/selection.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "sync/connection.hpp"
#include "sync/outbox.hpp"
#include "sync/stored_log.hpp"

namespace stemma::app {
namespace {

Project read_project(const Json& profile) {
    return {
        .id = text_member(profile, "id"),
        .name = text_member(profile, "name"),
        .path = text_member(profile, "path"),
        .notes = text_member(profile, "notes"),
        .settings = read_fields<ProjectSettings>(member(profile, "settings")).value_or(ProjectSettings{}),
        .checkout = read_fields<Checkout>(member(profile, "checkout")).value_or(Checkout{}),
        .active_feature = text_member(profile, "active_feature"),
        .role = from_name<MemberRole>(text_member(profile, "role")).value_or(MemberRole::owner),
        .is_shared = member(profile, "shared") == true,
        .own_model = read_fields<std::optional<ChosenModel>>(member(profile, "model")).value_or(std::nullopt),
        .playbooks =
            read_fields<std::vector<PlaybookInfo>>(member(profile, "playbooks")).value_or(std::vector<PlaybookInfo>())};
}

void follow_project(SyncState& sync) {
    sync.read_only = sync.project.role < MemberRole::editor;
    sync.model = sync.project.own_model.value_or(sync.relay.model);
    if (!sync.project.playbooks.empty()) sync.playbooks = sync.project.playbooks;
}

}  // namespace

void set_open_session(UpdateContext& ctx, std::optional<OpenSession> session) {
    ctx.sync.open = std::move(session);
    ctx.sync.notice.clear();
    ctx.dispatch(SessionChanged{});
}

void open_session(UpdateContext& ctx, const SessionId& id) {
    if (ctx.sync.open && ctx.sync.open->id == id) return;
    set_open_session(
        ctx, OpenSession{.id = id, .load = is_uuid(id) ? OpenSession::Load::loading : OpenSession::Load::not_found});
    load_open_session(ctx);
}

void create_session(UpdateContext& ctx) {
    const SessionId id = ctx.new_id();
    CreateSession create{.project_id = ctx.sync.project.id};
    if (!ctx.sync.next_playbook().empty()) create.playbook = ctx.sync.next_playbook();
    // There is nothing to load: its first event comes with those of every other session.
    set_open_session(ctx, OpenSession{.id = id, .load = OpenSession::Load::ready, .following = true});
    enqueue(ctx, id, {CommandId(id), std::move(create)});
}

void start_new_session(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    if (sync.read_only) return;
    const auto has_message = [&](const Outgoing& outgoing) {
        return outgoing.session_id == sync.open->id && outgoing.command.id != CommandId(sync.open->id) &&
               !std::holds_alternative<SetPlaybook>(outgoing.command.request);
    };
    const bool already_on_a_new_one = sync.has_ready_session() && sync.open->state.topic.empty() &&
                                      sync.open->state.ideas.empty() && sync.open->state.documents.empty() &&
                                      sync.open->state.decisions.empty() &&
                                      std::ranges::none_of(sync.outbox, has_message);
    if (!already_on_a_new_one) create_session(ctx);
    if (sync.connection == Connection::online) connect(ctx);  // Another feature may be the active one by now.
}

void take_projects(UpdateContext& ctx, const Json& relay_info) {
    SyncState& sync = ctx.sync;
    sync.relay.projects.clear();
    for (const Json& profile : member(relay_info, "profiles")) sync.relay.projects.push_back(read_project(profile));
    if (sync.relay.projects.empty()) return;

    auto shown = sync.relay.projects.end();
    for (const ProjectId& id : {std::exchange(sync.wanted_project, {}), sync.project.id,
                                ProjectId(text_member(relay_info, "opened_profile_id"))}) {
        if (shown == sync.relay.projects.end()) shown = std::ranges::find(sync.relay.projects, id, &Project::id);
    }
    sync.project = shown == sync.relay.projects.end() ? sync.relay.projects.front() : *shown;
    follow_project(sync);
}

void select_project(UpdateContext& ctx, const ProjectId& id) {
    SyncState& sync = ctx.sync;
    const auto selected = std::ranges::find(sync.relay.projects, id, &Project::id);
    if (id == sync.project.id || selected == sync.relay.projects.end()) return;
    // Its notes and settings may have been saved since the relay last described it.
    const auto left = std::ranges::find(sync.relay.projects, sync.project.id, &Project::id);
    if (left != sync.relay.projects.end()) *left = sync.project;
    sync.project = *selected;
    follow_project(sync);
    ctx.dispatch(ProjectChanged{});
    ctx.list_changed = true;
}

}  // namespace stemma::app
