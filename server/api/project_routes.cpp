#include "api/api.hpp"
#include "api/session_json.hpp"
#include "import/example.hpp"
#include "import/into_relay.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

Result<ApiReply> add_project(Relay& relay, const ApiRequest& request) {
    return relay.projects().open(text_member(request.body, "path")).transform([&](const auto& project) {
        return ApiReply{.body = project_to_json(*project, relay.services(), request.caller),
                        .audit_detail = project->root.string()};
    });
}

Result<ApiReply> remove_project(Relay& relay, const ApiRequest& request) {
    return relay.projects().remove(request.parameter("id")).transform([] { return ApiReply{204}; });
}

struct NotesRequest {
    std::string notes;
    std::optional<std::string> base;

    void fields(this auto& self, auto& field) {
        field("notes", self.notes, required);
        field("base", self.base);
    }
};

Result<ApiReply> pin_notes(Relay& relay, const ApiRequest& request) {
    return read_fields<NotesRequest>(request.body)
        .and_then([&](const NotesRequest& asked) {
            return relay.projects().pin_notes(request.parameter("id"), asked.notes, asked.base);
        })
        .transform([&](const std::string& notes) {
            relay.services().team.hub.announce_change(request.parameter("id"));
            return ApiReply{200, {{"notes", notes}}};
        });
}

Result<ApiReply> change_settings(Relay& relay, const ApiRequest& request) {
    return relay.projects()
        .change_settings(request.parameter("id"), request.body, request.caller)
        .transform([&](const ProjectSettings& settings) {
            relay.services().team.hub.announce_change(request.parameter("id"));
            return ApiReply{.body = write_fields(settings), .audit_detail = dump_json(write_fields(settings))};
        });
}

Result<ApiReply> list_markdown_files(Relay& relay, const ApiRequest& request) {
    constexpr std::size_t most_listed = 5000;
    return relay.projects().find(request.parameter("id")).transform([](const auto& project) {
        return ApiReply{200, {{"paths", project->files.markdown_paths(most_listed)}}};
    });
}

Result<ApiReply> suggest_paths(Relay& relay, const ApiRequest& request) {
    constexpr std::size_t most_suggested = 6;
    const PathKind kind = request.parameter("kind") == "folder" ? PathKind::folder : PathKind::file;
    return relay.projects().find(request.parameter("id")).transform([&](const auto& project) {
        return ApiReply{200,
                        {{"paths", project->files.suggest_paths(request.parameter("query"), kind,
                                                                request.parameter("within"), most_suggested)}}};
    });
}

Result<ApiReply> add_example(Relay& relay, const ApiRequest& request) {
    return relay.projects().find(request.parameter("id")).and_then([&](const auto& project) {
        const bool is_private = relay.services().team.accounts.is_shared(project->id);
        const ImportEntry entry = add_examples(into_relay(relay, project, request.caller.name, is_private), now());
        return (entry.failed() ? refuse(ErrorCode::not_copied, entry.reason) : relay.find(entry.session_id))
            .transform([](const auto& session) { return ApiReply{201, summary_json(*session)}; });
    });
}

}  // namespace

ApiRoutes project_routes(Relay& relay) {
    const auto with_relay = [&relay](auto handle) { return std::bind_front(handle, std::ref(relay)); };
    return {
        {"POST", "/api/profiles", OpenTo::relay_owner, with_relay(add_project), "open_project"},
        {"DELETE", "/api/profiles/:id", OpenTo::relay_owner, with_relay(remove_project), "remove_project"},
        {"PUT", "/api/profiles/:id/notes", OpenTo::project_editors, with_relay(pin_notes), "pin_notes"},
        {"PUT", "/api/profiles/:id/settings", OpenTo::project_owners, with_relay(change_settings), "change_settings"},
        {"GET", "/api/profiles/:id/markdown_files", OpenTo::project_editors, with_relay(list_markdown_files)},
        {"GET", "/api/profiles/:id/paths", OpenTo::project_editors, with_relay(suggest_paths)},
        {"POST", "/api/profiles/:id/example", OpenTo::project_editors, with_relay(add_example), "add_example"},
    };
}

}  // namespace stemma
