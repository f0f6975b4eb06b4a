#include <algorithm>
#include <ranges>

#include "api/api.hpp"
#include "api/chapters_json.hpp"
#include "api/comments_json.hpp"
#include "api/session_json.hpp"
#include "export/lineage_json.hpp"
#include "foundations/foundations.hpp"
#include "import/fork_session.hpp"
#include "sessions/file_ownership.hpp"
#include "sessions/handoff.hpp"
#include "system/random.hpp"
#include "team/audience.hpp"

namespace stemma {
namespace {

Result<ApiReply> create_session(Relay& relay, const ApiRequest& request) {
    return command_in(request.body, CreateSession::type)
        .and_then([&](const Command& command) {
            const ProjectId& project_id = std::get<CreateSession>(command.request).project_id;
            return project_for(relay, request.caller, project_id, MemberRole::editor).and_then([&](const auto& home) {
                return relay.create(SessionId(command.id), command, home, request.caller.person());
            });
        })
        .transform([](const auto& session) { return ApiReply{201, summary_json(*session)}; });
}

Result<ApiReply> list_sessions(Relay& relay, const ApiRequest& request) {
    constexpr std::int64_t max_limit = 1000;
    const auto limit = request.number("limit", 50);
    if (!limit) return propagate(limit);
    const SessionFilter filter{request.parameter("profile_id"), request.parameter("status"),
                               request.parameter("before"), std::min(*limit, max_limit)};
    if (!filter.status.empty() && !from_name<SessionStatus>(filter.status)) {
        return refuse(ErrorCode::invalid_parameter, "`status` must be one of: " + list_names<SessionStatus>() + ".");
    }
    if (!filter.before.empty() && !is_uuid(filter.before) && !from_iso(filter.before)) {
        return refuse(ErrorCode::invalid_parameter, "`before` must be a session's `id` or its `created_at`.");
    }
    Json sessions = Json::array();
    for (const auto& session : relay.services().store.sessions(request.caller, filter)) {
        sessions.push_back(summary_to_json(session));
        if (request.parameter("include") == "documents")
            sessions.back()["documents"] = relay.services().store.documents(session.id);
    }
    return ApiReply{200, std::move(sessions)};
}

std::vector<LapsedDecision> lapsed_seen_by(const Rights& caller, const Project& project, const SessionLog& log) {
    std::vector<LapsedDecision> lapsed = project.lapsed_for(log.state(), log.reader());
    if (lapsed.empty() || caller.opens_files_of(project.id)) return lapsed;
    return lapsed_among(gather_decisions(project.session_memory("")));
}

Json all_but_messages(const Rights& caller, const Project& project, const SessionLog& log) {
    const SessionState& state = log.state();
    Json json{
        {"session", summary_to_json(summarize(state))},
        {"comparisons", write_fields(state.comparisons)},
        {"proposed_cards", write_fields(state.proposed_cards)},
        {"tasks", write_fields(state.tasks | std::views::transform(&TaskState::task) | std::ranges::to<std::vector>())},
        {"decisions", write_fields(state.decisions)},
        {"superseded", write_fields(state.supersessions)},
        {"spec_draft", state.spec_draft ? write_fields(*state.spec_draft) : Json()},
        {"focus", state.focus},
        {"usage", write_fields(state.usage)},
        {"cost_microdollars", state.usage.microdollars},
        {"summarised_messages", state.summarised()},
        {"seq", state.seq}};
    json["artifacts"] = documents_to_json(state, log.reader(), lapsed_seen_by(caller, project, log));
    json["ideas"] = ideas_to_json(state, log.reader());
    json["comments"] = comments_to_json(log);
    return json;
}

/// `object` with one more member, an array whose elements `write_elements` writes once the route has returned.
ApiReply with_streamed_array(const Json& object, std::string_view key,
                             std::function<bool(const TextSink&)> write_elements) {
    std::string start = dump_json(object);
    start.back() = ',';
    start.append(dump_json(key)).append(":[");
    return {.stream = [start = std::move(start), write_elements = std::move(write_elements)](const TextSink& write) {
        return write(start) && write_elements(write) && write("]}");
    }};
}

Result<ApiReply> get_session(Session& session, const ApiRequest& request) {
    return session.read_log([&](const SessionLog& log) {
        std::vector<MessageRef> messages;
        messages.reserve(log.state().messages.size() + log.state().queue.size());
        for (const auto* some : {&log.state().messages, &log.state().queue})
            messages.insert(messages.end(), some->begin(), some->end());
        return with_streamed_array(all_but_messages(request.caller, session.project(), log), "messages",
                                   std::bind_front(write_messages_json, std::ref(session.services().store),
                                                   log.state().id, std::move(messages)));
    });
}

Result<ApiReply> fork_session(Relay& relay, const ApiRequest& request) {
    const SessionId id = member(request.body, "id").is_null() ? random_uuid() : text_member(request.body, "id");
    if (!is_uuid(id)) return refuse(ErrorCode::invalid_field, "`id` must be a UUID.");
    return make_fork(relay, {request.parameter("id"), text_member(request.body, "message_id"), id, request.caller.name,
                             request.is_abandoned})
        .transform([](const SessionSummary& fork) { return ApiReply{201, summary_to_json(fork)}; });
}

Result<ApiReply> send_message(Session& session, const ApiRequest& request) {
    return command_in(request.body, SendMessage::type).and_then([&](const Command& command) {
        return session.submit(command, request.caller.person()).transform([&](Seq seq) {
            return ApiReply{202, {{"message_id", command.id}, {"seq", seq}}};
        });
    });
}

// A repeat has no handoff of its own, and is told of the one that it repeats.
Result<ApiReply> describe_handoff(const SessionState& state, const CommandId& command_id, Seq seq) {
    if (state.handoffs.empty()) return no_such_session();
    const HandoffAttempt* own = state.find_handoff(handoff_id_of(state.id, command_id));
    const HandoffAttempt* attempt = own == nullptr ? &state.handoffs.back() : own;
    if (attempt->error) {
        return with_status(calls_out(attempt->handoff.target.kind) ? HttpStatus::bad_gateway : HttpStatus::conflict,
                           *attempt->error);
    }
    return ApiReply{attempt->status == HandoffStatus::pending ? 202 : 200,
                    {{"workflow_id", attempt->handoff.handoff_id},
                     {"status", name_of(attempt->status)},
                     {"feature_path", attempt->handoff.feature.path},
                     {"seq", seq}}};
}

Result<ApiReply> run_command(Session& session, Command command, const Actor& person) {
    const CommandId id = command.id;
    const bool is_handoff = std::holds_alternative<HandOff>(command.request);
    const auto seq = session.submit(std::move(command), person);
    if (!seq) return propagate(seq);
    if (!is_handoff) return ApiReply{200, {{"seq", *seq}}};
    session.await_handoff(std::chrono::seconds(20));
    return session.read_log([&](const SessionLog& log) { return describe_handoff(log.state(), id, *seq); });
}

Result<ApiReply> hand_off(Session& session, const ApiRequest& request) {
    return command_in(request.body, HandOff::type).and_then([&](const Command& command) {
        return run_command(session, command, request.caller.person());
    });
}

Result<ApiReply> preview(Session& session, const ApiRequest& request) {
    return command_in(request.body, HandOff::type)
        .and_then([&](const Command& command) {
            Result<HandoffPreview> shown;
            const auto code = look_at_code(session, std::get<HandOff>(command.request));
            session.change_log([&](SessionLog& log) {
                shown =
                    preview_handoff(log, session.project(), command, request.caller.person(), code ? &*code : nullptr);
            });
            return shown;
        })
        .transform([](const HandoffPreview& shown) { return ApiReply{200, write_fields(shown)}; });
}

// It needs no lock: whoever is let in a moment later reads the whole log anyway.
Result<> check_audience(Session& session, const Command& command, const Json& named) {
    if (named.is_null()) return {};
    const auto seen = read_fields<std::vector<std::string>>(named);
    if (!seen) return refuse(ErrorCode::invalid_field, "`audience` must be an array of names.");
    const auto [id, audience] =
        session.read_log([](const SessionLog& log) { return std::pair(log.state().id, log.audience()); });
    const Services& services = session.services();
    if (services.store.receipt(id, command.id)) return {};
    return require_no_new_reader(*seen, services.team.accounts.readers_of(audience));
}

Result<ApiReply> list_staying_files(Session& session, const ApiRequest& /*request*/) {
    return session.read_log(
        [&](const SessionLog& log) { return ApiReply{200, {{"paths", staying_files(log, session.project())}}}; });
}

Result<ApiReply> post_command(Session& session, const ApiRequest& request) {
    return command_from_json(request.body).and_then([&](Command command) {
        return check_audience(session, command, member(request.body, "audience")).and_then([&] {
            return run_command(session, std::move(command), request.caller.actor());
        });
    });
}

Result<ApiReply> list_events(Session& session, const ApiRequest& request) {
    const auto after = request.number("after", 0);
    if (!after) return propagate(after);
    return session.read_log([&](const SessionLog& log) -> Result<ApiReply> {
        const Cursor cursor{*after, request.parameter("after_id")};
        if (const auto known = log.check(cursor); !known && !cursor.event_id.empty()) return propagate(known);
        const SessionState& state = log.state();
        std::string events;
        Seq end = *after;
        for (const std::string& payload : session.services().store.events_after(state.id, *after))
            events.append(end++ == *after ? "" : ",").append(payload);
        return with_streamed_array({{"seq", state.seq}, {"more", end < state.seq}}, "events",
                                   [events = std::move(events)](const TextSink& write) { return write(events); });
    });
}

Result<ApiReply> list_chapters(Session& session, const ApiRequest& /*request*/) {
    return session.read_log(
        [](const SessionLog& log) { return ApiReply{200, chapters_to_json(log.state(), log.reader())}; });
}

Result<ApiReply> get_lineage(Session& session, const ApiRequest& request) {
    return session.read_log([&](const SessionLog& log) -> Result<ApiReply> {
        const Artifact* artifact = log.state().find_artifact(request.parameter("artifact_id"));
        if (artifact == nullptr) return refuse(ErrorCode::artifact_not_found);
        return ApiReply{.stream = [copy = *artifact, read = stored_log_reader(session.services().store,
                                                                              log.state().id)](const TextSink& write) {
            return write_in_pieces([&](std::string& out) { return write_lineage_json(copy, read, out); }, write);
        }};
    });
}

}  // namespace

ApiRoutes session_routes(Relay& relay) {
    const std::string all = "/api/brainstorm/sessions";
    const std::string one = all + "/:id";
    const auto in_session = [&relay](auto handle) { return std::bind_front(call_in_session, std::ref(relay), handle); };
    const auto delete_session = [&relay](const ApiRequest& request) {
        return relay.move_to_trash(request.parameter("id")).transform([] { return ApiReply{204}; });
    };
    return {
        {"POST", all, OpenTo::accounts, std::bind_front(create_session, std::ref(relay))},
        for_agents_too({"GET", all, OpenTo::accounts, std::bind_front(list_sessions, std::ref(relay))}),
        for_agents_too({"GET", one, OpenTo::session_viewers, in_session(get_session)}),
        {"DELETE", one, OpenTo::session_editors, delete_session, "delete_session"},
        {"POST", one + "/message", OpenTo::session_editors, in_session(send_message)},
        {"POST", one + "/handoff", OpenTo::session_editors, in_session(hand_off)},
        {"POST", one + "/handoff/preview", OpenTo::session_editors, in_session(preview)},
        {"POST", one + "/fork", OpenTo::session_editors, std::bind_front(fork_session, std::ref(relay)), "fork"},
        for_agents_too({"POST", one + "/commands", OpenTo::session_commenters, in_session(post_command)}),
        {"GET", one + "/staying_files", OpenTo::session_editors, in_session(list_staying_files)},
        {"GET", one + "/chapters", OpenTo::session_viewers, in_session(list_chapters)},
        {"GET", one + "/events", OpenTo::session_viewers, in_session(list_events)},
        for_agents_too({"GET", one + "/lineage/:artifact_id", OpenTo::session_viewers, in_session(get_lineage)}),
    };
}

}  // namespace stemma
