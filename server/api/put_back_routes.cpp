#include <algorithm>

#include "agent/playbook.hpp"
#include "api/api.hpp"
#include "disk/paths.hpp"
#include "restore/put_back.hpp"
#include "sessions/pasted_pictures.hpp"
#include "sessions/resolve_command.hpp"
#include "system/clock.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

struct HeldLog {
    SessionId session_id;
    Cursor end;

    void fields(this auto& self, auto& field) {
        field("session_id", self.session_id, required);
        field("end", self.end, required);
    }
};

struct HeldNotes {
    ProjectId project_id;
    Timestamp saved_at = 0;

    void fields(this auto& self, auto& field) {
        field("profile_id", self.project_id, required);
        field("saved_at", self.saved_at, required);
    }
};

struct BrowserCopies {
    std::vector<HeldLog> logs;
    std::vector<HeldNotes> notes;

    void fields(this auto& self, auto& field) {
        field("logs", self.logs);
        field("notes", self.notes);
    }
};

// Someone who has left a project may ask too. An event's id is random, so only a reader of that event can name it.
Result<ApiReply> list_missing(Store& store, const ApiRequest& request) {
    const auto held = read_fields<BrowserCopies>(request.body);
    if (!held) return propagate(held);
    Json logs = Json::array();
    for (const HeldLog& log : held->logs) {
        if (store.has_lost(log.session_id, log.end)) logs.push_back(write_fields(log));
    }
    Json notes = Json::array();
    for (const HeldNotes& each : held->notes) {
        const SavedNotes then = store.saved_notes(each.project_id, each.saved_at);
        if (then.saved_at == each.saved_at) continue;
        notes.push_back(write_fields(each));
        if (request.caller.role_in({each.project_id})) notes.back()["base"] = then.text;
    }
    return ApiReply{200, {{"logs", std::move(logs)}, {"notes", std::move(notes)}}};
}

struct PutBackRequest {
    CommandId id;
    ProjectId project_id;
    ProjectId fallback_project_id;
    bool is_private = false;
    std::string author;
    std::string playbook;
    std::vector<Json> steps;
    std::optional<PastedPicture> picture;

    void fields(this auto& self, auto& field) {
        field("id", self.id, required);
        field("profile_id", self.project_id);
        field("fallback_profile_id", self.fallback_project_id);
        field("private", self.is_private);
        field("author", self.author);
        field("playbook", self.playbook);
        field("steps", self.steps, required);
        field("picture", self.picture);
    }
};

Result<std::vector<RestoreItem>> read_steps(const PutBackRequest& asked) {
    if (!is_uuid(asked.id)) return refuse(ErrorCode::invalid_field, "`id` must be a UUID.");
    std::vector<RestoreItem> steps;
    for (const Json& json : asked.steps) {
        auto step = restore_item_from_json(json);
        if (!step) return propagate(step);
        steps.push_back(std::move(*step));
    }
    return steps;
}

/// Its own file, if that is still there as the copy left it. Otherwise a copy has no more say than a model has.
std::string path_of_kept(const DocumentCreated& kept, const Fingerprint& last_text, const SessionLog& log,
                         const Project& project) {
    const SessionState& state = log.state();
    const DocumentFiles files = project.documents();
    const auto is_taken = [&](const std::string& path) {
        return project.is_shared_by_another(state, path) || state.document_at(path) != nullptr;
    };
    const auto file = files.open(kept.path, log.limits().document_bytes);
    if (file && text_id(file->text) == last_text && !is_taken(file->path) &&
        !is_within(ascii_lower(file->path), own_playbooks))
        return file->path;
    const auto wanted = files.check_model_path(kept.path);
    return files.free_path(wanted ? *wanted : project.path_for({}, kept.doc_type, kept.version.title), is_taken);
}

Result<ApiReply> take_steps(Session& session, std::span<RestoreItem> steps, bool is_private, const Actor& person,
                            const std::string& author) {
    Result<ApiReply> reply;
    session.change_log([&](SessionLog& log) {
        const SessionState& state = log.state();
        const auto role = session.services().team.accounts.role_in(person.name, log.audience());
        if (state.seq == 0 || !role || role < MemberRole::commenter) {
            reply = no_such_session();
            return;
        }
        const auto is_lacking = [&](const RestoreItem& step) { return lacks(state, step, log.reader()); };
        if (is_private && !state.is_private && std::ranges::any_of(steps, is_lacking)) {
            reply = refuse(ErrorCode::no_longer_private);
            return;
        }
        const auto complete = [&](RestoreItem& step) -> Result<> {
            if (step.request) {
                if (is(Restored::no, *step.request)) return {};
                return resolve_command(*step.request, log, session.project())
                    .transform([](const NamingLock& /*held_already*/) {});
            }
            if (auto* created = std::get_if<DocumentCreated>(&step.events.back().payload))
                created->path = path_of_kept(*created, step.last_text, log, session.project());
            return {};
        };
        const auto append = [&, at = now()](Event event) {
            event.id = random_uuid();
            event.at = at;
            log.stage_imported(std::move(event));
        };
        const std::scoped_lock naming(session.project().naming);
        const auto left_out = put_back({state, complete, append}, steps,
                                       {person, log.limits(), log.reader(), *role, log.briefer()}, author);
        log.commit();
        reply = ApiReply{200, {{"left_out", left_out ? error_to_json(*left_out).at("error") : Json()}}};
    });
    return reply;
}

Result<ApiReply> take_picture(Session& session, PastedPicture picture, const Actor& person) {
    Result<> taken;
    session.change_log([&](SessionLog& log) {
        const auto role = session.services().team.accounts.role_in(person.name, log.audience());
        taken = log.state().seq == 0 || !role ? no_such_session()
                                              : put_picture_back(log, std::move(picture), person, *role);
    });
    session.sync_files();
    return taken.transform([] { return ApiReply{200, {{"left_out", nullptr}}}; });
}

/// The session of a project that the relay has lost as well comes back in another one, for its sender alone.
Result<std::shared_ptr<Session>> make_again(Relay& relay, const ApiRequest& request, PutBackRequest& asked) {
    if (!is_uuid(request.parameter("id"))) return no_such_session();
    const bool has_project = relay.projects().find(asked.project_id).has_value();
    asked.is_private |= !has_project;
    const ProjectId& project_id = has_project ? asked.project_id : asked.fallback_project_id;
    return project_for(relay, request.caller, project_id, MemberRole::editor).and_then([&](const auto& home) {
        const auto create = [&](const CreateSession& how) {
            return relay.create(request.parameter("id"), {request.parameter("id"), how}, home, request.caller.person());
        };
        // Its playbook may be gone.
        return create({.playbook = asked.playbook, .is_private = asked.is_private}).or_else([&](const Error&) {
            return create({.is_private = asked.is_private});
        });
    });
}

bool has_all_words(Relay& relay, const SessionId& session_id, const std::vector<RestoreItem>& steps) {
    const auto session = relay.find(session_id);
    return session && (*session)->read_log([&](const SessionLog& log) {
        return std::ranges::none_of(steps, [&](const RestoreItem& step) {
            return holds_somebodys_words(step) && lacks(log.state(), step, log.reader());
        });
    });
}

Result<ApiReply> put_work_back(Relay& relay, const ApiRequest& request) {
    const Services& services = relay.services();
    const SessionId id = request.parameter("id");
    const bool is_lost = !services.store.audience_of(id);
    auto asked = read_fields<PutBackRequest>(request.body);
    auto steps = asked.and_then(read_steps);
    // A commenter can put comments back, but not bring a session out of the trash.
    const MemberRole needed = services.store.was_deleted(id) ? MemberRole::editor : MemberRole::commenter;
    if (const auto allowed = require_session(services.store, request.caller, id, needed); !allowed && !is_lost) {
        // So that a viewer's browser can let go of its copy once an editor has put the same work back.
        const bool has_nothing_to_add =
            allowed.error().status() == HttpStatus::forbidden && steps && has_all_words(relay, id, *steps);
        return has_nothing_to_add ? Result<ApiReply>(ApiReply{200, {{"left_out", nullptr}}}) : propagate(allowed);
    }
    if (!steps) return propagate(steps);

    if (services.store.was_deleted(id) && !relay.restore(id)) return refuse(ErrorCode::session_erased);
    const auto session = is_lost ? make_again(relay, request, *asked) : relay.find(id);
    if (!session) return propagate(session);
    const Actor person = request.caller.person();
    if (asked->is_private) {
        if (const auto hidden = (*session)->submit({asked->id, SetPrivate{}}, person); !hidden)
            return propagate(hidden);
    }
    if (asked->picture && steps->empty()) return take_picture(**session, std::move(*asked->picture), person);
    const ProjectId& project_id = (*session)->project().id;
    const auto author = services.team.accounts.find(asked->author);
    const bool is_for_another = is_lost && !asked->is_private && author && author->name() != person.name &&
                                author->rights.role_in({project_id}).has_value();
    auto reply = take_steps(**session, *steps, asked->is_private, person, is_for_another ? author->name() : "");
    if (reply)
        services.team.store.record(
            {.account = person.name, .action = "put_back", .project_id = project_id, .session_id = id});
    return reply;
}

}  // namespace

ApiRoutes put_back_routes(Relay& relay) {
    return {
        {"POST", "/api/missing", OpenTo::accounts, std::bind_front(list_missing, std::ref(relay.services().store))},
        {"POST", "/api/brainstorm/sessions/:id/put_back", OpenTo::accounts,
         std::bind_front(put_work_back, std::ref(relay))},
    };
}

}  // namespace stemma
