#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "context/briefer.hpp"
#include "protocol/summary.hpp"
#include "restore/put_back.hpp"
#include "sync/effect.hpp"

namespace stemma::app {

/// The relay's side of the protocol, over the real rules. Copying it is a backup.
class FakeRelay {
public:
    struct Session {
        SessionState state;
        std::vector<Event> log;
        std::map<CommandId, std::pair<Json, Seq>> receipts;
        bool deleted = false;

        [[nodiscard]] EventReader reader() const {
            return [this](Seq seq) { return log.at(static_cast<std::size_t>(seq - 1)); };
        }
        [[nodiscard]] Cursor end() const { return {state.seq, log.back().id}; }
    };

    AccountId account = "owner";
    std::map<SessionId, Session> sessions;
    std::vector<std::string> broadcast;  ///< Frames for every socket, until the network takes them.

    HttpResponse answer(const Fetch& fetch) {
        const Result<Json> body = route(fetch);
        if (body) return {200, dump_json(*body)};
        const std::string_view code = name_of(body.error().code);
        return {code.starts_with("session_") && code != "session_completed" ? 404 : 409,
                dump_json({{"error", {{"code", code}, {"message", body.error().message}}}})};
    }

    /// The frames that answer one from a browser.
    std::vector<std::string> answer(const std::string& frame) {
        const Json asked = parse_json(frame).value();
        const SessionId id = text_member(asked, "session_id");
        if (id.empty()) return {R"({"type":"subscribed"})"};
        const Cursor after{asked.at("after").get<Seq>(), text_member(asked, "after_id")};
        const auto events = events_after(id, after, Seq{1} << 30);
        if (!events)
            return {dump_json({{"type", "error"}, {"session_id", id}, {"error", {{"code", events.error().code}}}})};
        std::vector<std::string> frames;
        if (!after.event_id.empty()) frames.push_back(dump_json({{"type", "resumed"}, {"session_id", id}}));
        for (const Json& event : events->at("events")) frames.push_back(frame_of(event));
        frames.push_back(dump_json({{"type", "subscribed"}, {"session_id", id}, {"seq", sessions.at(id).state.seq}}));
        return frames;
    }

    Result<Json> carry_out(const SessionId& session_id, const Command& command, ActorKind sender = ActorKind::person) {
        if (SessionId(command.id) == session_id) sessions.try_emplace(session_id);
        const auto found = find(session_id);
        if (!found) return propagate(found);
        Session& session = **found;
        const Json content = sender == ActorKind::person ? command_to_json(command) : Json();
        if (const auto receipt = session.receipts.find(command.id); receipt != session.receipts.end()) {
            if (receipt->second.first == content) return Json{{"seq", receipt->second.second}};
            return refuse(ErrorCode::id_taken, "A different command already has this id.");
        }
        const Actor actor{sender, "owner"};
        auto payloads =
            decide(session.state, command, {actor, {}, session.reader(), MemberRole::editor, make_briefer()});
        if (!payloads) return propagate(payloads);
        for (EventPayload& payload : *payloads) {
            const bool more = &payload != &payloads->back();
            session.log.push_back(
                {session_id, session.state.seq + 1, random_id(), command.id, 0, actor, std::move(payload), more});
            fold(session.state, session.log.back());
            broadcast.push_back(frame_of(event_to_json(session.log.back())));
        }
        session.receipts[command.id] = {content, session.state.seq};
        changes_.emplace_back(random_id(), session_id);
        return Json{{"seq", session.state.seq}};
    }

    void set_deleted(const SessionId& session_id, bool deleted) {
        sessions.at(session_id).deleted = deleted;
        changes_.emplace_back(random_id(), session_id);
        broadcast.push_back(frame_of({{"event_type", "brainstorm_session_deleted"}, {"session_id", session_id}}));
    }

    /// Never the same twice, even after a restore.
    static std::string random_id() {
        static std::uint64_t count = 0;
        return format_uuid(1, ++count);
    }

private:
    static std::string frame_of(const Json& payload) { return dump_json({{"type", "event"}, {"payload", payload}}); }

    static std::string between(const std::string& text, std::string_view opening, char closing) {
        const std::size_t start = text.find(opening) + opening.size();
        return text.substr(start, text.find(closing, start) - start);
    }

    Result<Session*> find(const SessionId& id) {
        const auto found = sessions.find(id);
        if (found == sessions.end()) return refuse(ErrorCode::session_not_found, "No such session.");
        if (found->second.deleted) return refuse(ErrorCode::session_deleted, "This session was deleted.");
        return &found->second;
    }

    Result<Json> route(const Fetch& fetch) {
        const std::string& path = fetch.path;
        if (path == "/api/relay")
            return Json{{"account", {{"id", account}, {"name", "owner"}}},
                        {"profiles", Json::array({{{"id", "harbour"}}})}};
        if (path.starts_with("/api/changes")) return changes_after(between(path, "after=", '&'));
        if (fetch.method == "GET") {
            const Cursor after{std::stoll(between(path, "after=", '&')), between(path, "after_id=", '&')};
            return events_after(between(path, "sessions/", '/'), after, 5);
        }
        if (path == "/api/missing") return missing(fetch.body);
        if (path.ends_with("/put_back")) return put_work_back(between(path, "sessions/", '/'), fetch.body);
        const Command command = command_from_json(fetch.body).value();
        return carry_out(path.ends_with("/commands") ? between(path, "sessions/", '/') : std::string(command.id),
                         command);
    }

    Json missing(const Json& held) {
        Json logs = Json::array();
        for (const Json& each : held.at("logs")) {
            const auto session = sessions.find(text_member(each, "session_id"));
            const EventId last = text_member(each.at("end"), "event_id");
            if (session == sessions.end() || !std::ranges::contains(session->second.log, last, &Event::id))
                logs.push_back(each);
        }
        return {{"logs", logs}, {"notes", Json::array()}};
    }

    Result<Json> put_work_back(const SessionId& id, const Json& body) {
        if (!sessions.contains(id)) carry_out(id, {CommandId(id), CreateSession{.project_id = "harbour"}}).value();
        Session& session = sessions.at(id);
        session.deleted = false;
        std::vector<RestoreItem> steps;
        for (const Json& step : body.at("steps")) steps.push_back(restore_item_from_json(step).value());
        const auto append = [&](Event event) {
            event.session_id = id;
            event.seq = session.state.seq + 1;
            event.id = random_id();
            fold(session.state, session.log.emplace_back(std::move(event)));
            broadcast.push_back(frame_of(event_to_json(session.log.back())));
        };
        const auto left_out = put_back({session.state, [](RestoreItem& /*step*/) { return Result<>(); }, append}, steps,
                                       {{ActorKind::person, "owner"}, {}, session.reader()});
        changes_.emplace_back(random_id(), id);
        return Json{{"left_out", left_out ? write_fields(*left_out) : Json()}};
    }

    Result<Json> events_after(const SessionId& id, const Cursor& after, Seq page) {
        const auto found = find(id);
        if (!found) return propagate(found);
        const Session& session = **found;
        if (after.seq > session.state.seq || (after.seq > 0 && session.reader()(after.seq).id != after.event_id))
            return refuse(ErrorCode::cursor_mismatch, "No such event.");
        Json events = Json::array();
        for (const Event& event : session.log | std::views::drop(after.seq) | std::views::take(page))
            events.push_back(event_to_json(event));
        return Json{{"events", events}, {"more", after.seq + page < session.state.seq}};
    }

    Result<Json> changes_after(const std::string& cursor) {
        auto next = std::ranges::find(changes_, cursor, &std::pair<std::string, SessionId>::first);
        if (!cursor.empty() && next == changes_.end()) return refuse(ErrorCode::cursor_mismatch, "No such change.");
        std::map<SessionId, Json> changed;
        for (next = cursor.empty() ? changes_.begin() : next + 1; next != changes_.end(); ++next) changed[next->second];
        Json list = Json::array();
        for (const SessionId& id : changed | std::views::keys) {
            const Session& session = sessions.at(id);
            list.push_back({{"session_id", id},
                            {"deleted", session.deleted},
                            {"session", summary_to_json(summarize(session.state))},
                            {"end", write_fields(session.end())}});
        }
        return Json{{"changes", list}, {"cursor", changes_.empty() ? "" : changes_.back().first}};
    }

    std::vector<std::pair<std::string, SessionId>> changes_;  ///< Each one's id, and its session's.
};

}  // namespace stemma::app
