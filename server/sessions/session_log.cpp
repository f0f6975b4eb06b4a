#include "sessions/session_log.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "session/erasure.hpp"
#include "system/clock.hpp"
#include "system/random.hpp"

namespace stemma {

SessionLog::SessionLog(SessionId session_id, Store& store, Team& team, const Limits& limits, Briefer briefer)
    : session_id_(std::move(session_id)),
      store_(store),
      team_(team),
      context_{.limits = limits, .brief = std::move(briefer)} {
    context_.log = [this](Seq seq) {
        const std::vector<Event>& staged = staged_.events;
        if (staged.empty() || seq < staged.front().seq) return read_stored_event(store_.event_at(session_id_, seq));
        return staged.at(static_cast<std::size_t>(seq - staged.front().seq));
    };
    load();
}

void SessionLog::load() {
    SessionState state;
    LiveReply reply;
    JobRequesters requesters;
    for_each_stored_event(store_, session_id_, 0, [&](const Event& event) {
        fold(state, event);
        reply.apply(event.payload);
        requesters.apply(event);
    });
    for (const Delta& delta : store_.checkpoint(session_id_)) reply.apply(delta);
    for (const Delta& delta : reply_.catch_up()) reply.apply(delta);
    state_ = std::move(state);
    reply_ = std::move(reply);
    requesters_ = std::move(requesters);
}

void SessionLog::publish(Hub::Kind kind, const Json& payload) {
    team_.hub.publish(session_id_, audience(), kind, dump_json(payload));
}

Result<> SessionLog::stage(const Command& command, const Actor& actor, MemberRole role,
                           const std::function<Result<>(const EventPayloads&)>& admit) {
    drop_orphaned_messages();
    context_.actor = actor;
    context_.role = role;
    auto payloads = decide(state_, command, context_);
    if (!payloads) return propagate(payloads);
    if (auto admitted = admit ? admit(*payloads) : Result<>(); !admitted) return admitted;
    const Timestamp at = now();
    for (EventPayload& payload : *payloads) {
        const bool more = &payload != &payloads->back();
        fold(state_, staged_.add(Event{session_id_, state_.seq + 1, random_uuid(), command.id, at, actor,
                                       std::move(payload), more}));
    }
    return {};
}

Result<> SessionLog::stage(CommandPayload request, const Actor& actor) {
    return stage(Command{random_uuid(), std::move(request)}, actor);
}

void SessionLog::drop_orphaned_messages() {
    reload_if_stale();
    for (const MessageRef& message : std::vector(state_.queue)) {
        const std::string sender = requesters_.of(message.id);  // Empty while the message itself is only staged.
        if (sender.empty() || team_.accounts.role_in(sender, audience()) >= MemberRole::editor) continue;
        fold(state_, staged_.add(Event{session_id_, state_.seq + 1, random_uuid(), random_uuid(), now(), the_relay,
                                       MessageDropped{message.id}}));
    }
}

void SessionLog::stage_imported(Event event) {
    reload_if_stale();
    if (staged_.is_full() && (has_hidden_part_ || std::ssize(staged_.events) == state_.seq)) store_hidden_part();
    event.session_id = session_id_;
    event.seq = state_.seq + 1;
    fold(state_, staged_.add(std::move(event)));
}

void SessionLog::store_hidden_part() {
    has_hidden_part_ = true;
    store_.append_hidden(state_, staged_);
    for (const Event& event : staged_.events) {
        reply_.apply(event.payload);
        requesters_.apply(event);
    }
    staged_ = {};
}

std::vector<Notice> SessionLog::staged_notices(const CommandId& command_id) const {
    const auto event = std::ranges::find_if(
        staged_.events, [&](const Event& each) { return each.command_id == command_id && bears_on_notices(each); });
    if (event == staged_.events.end()) return {};
    const auto* signed_off = std::get_if<SignedOff>(&event->payload);
    const std::vector<std::string> askers =
        signed_off == nullptr ? std::vector<std::string>() : store_.review_askers(session_id_, signed_off->artifact_id);
    return notices_of(state_, *event, {team_.accounts.readers_of(audience()), askers});
}

void SessionLog::commit(const std::optional<Receipt>& receipt) {
    if (staged_.events.empty() && staged_.pictures.empty() && !receipt) return;
    // Only a command that someone has just sent has a receipt. History that is imported or put back tells nobody.
    const std::vector<Notice> notices = receipt ? staged_notices(receipt->command_id) : std::vector<Notice>();
    store_.append(state_, staged_, receipt, notices);
    has_hidden_part_ = false;
    if (std::ranges::any_of(staged_.events, bears_on_notices))
        team_.hub.announce_inbox(team_.accounts.readers_of(audience()));
    if (!notices.empty() && !state_.is_private && team_.pass_on) team_.pass_on(notices);
    // It may have been erased with a message.
    if (!withdrawn_in(staged_.events).empty()) state_.topic = store_.topic_of(session_id_);
    std::erase_if(review_progress_, [&](const auto& each) { return !state_.is_judging(each.first); });
    const LogBatch committed = std::exchange(staged_, {});
    for (const auto& [event, payload] : std::views::zip(committed.events, committed.payloads)) {
        reply_.apply(event.payload);
        requesters_.apply(event);
        if (std::holds_alternative<StopRequested>(event.payload)) wait_ends_at_ = 0;
        if (const auto* ended = std::get_if<TaskEnded>(&event.payload)) progress_.erase(ended->task_id);
        team_.hub.publish(session_id_, audience(), Hub::Kind::logged, payload);
        // Those who can no longer see the session learn it from their feed.
        if (std::holds_alternative<PrivacySet>(event.payload) && state_.is_private)
            team_.hub.announce_change(state_.project_id);
    }
}

void SessionLog::roll_back() {
    is_stale_ |= !std::exchange(staged_, {}).events.empty() || has_hidden_part_;
    if (std::exchange(has_hidden_part_, false)) store_.discard_hidden(session_id_);
    reload_if_stale();
}

void SessionLog::reload_if_stale() {
    if (is_stale_) load();
    is_stale_ = false;
}

void SessionLog::stream(const Delta& delta) {
    if (delta.message_id != reply_.message_id()) return;
    reply_.apply(delta);
    reply_saved_ = false;
    publish(Hub::Kind::streamed, delta_to_json(session_id_, delta));
}

void SessionLog::stream(TaskProgress progress) {
    if (state_.find_task(progress.task_id) == nullptr) return;
    publish(Hub::Kind::streamed, progress_to_json(session_id_, progress));
    progress_[progress.task_id] = std::move(progress);
}

void SessionLog::stream(ReviewProgress progress) {
    if (!state_.is_judging(progress.job_id)) return;
    publish(Hub::Kind::streamed, progress_to_json(session_id_, progress));
    review_progress_[progress.job_id] = std::move(progress);
}

void SessionLog::stream(const ModelWait& wait) {
    wait_cause_ = wait.cause;
    wait_ends_at_ = now() + wait.delay_ms;
    publish(Hub::Kind::streamed, wait_to_json(session_id_, wait));
}

std::vector<std::string> SessionLog::unlogged() const {
    std::vector<std::string> payloads;
    for (const Delta& delta : reply_.catch_up()) payloads.push_back(dump_json(delta_to_json(session_id_, delta)));
    for (const auto& [task_id, progress] : progress_)
        payloads.push_back(dump_json(progress_to_json(session_id_, progress)));
    for (const auto& [job_id, progress] : review_progress_)
        payloads.push_back(dump_json(progress_to_json(session_id_, progress)));
    if (const Timestamp left = wait_ends_at_ - now(); left > 0)
        payloads.push_back(dump_json(wait_to_json(session_id_, {wait_cause_, left})));
    return payloads;
}

void SessionLog::checkpoint() {
    stage_checkpoint();
    store_.save_checkpoints();
}

void SessionLog::stage_checkpoint() {
    if (!reply_saved_ && !reply_.message_id().empty()) store_.stage_checkpoint(session_id_, reply_.catch_up());
    reply_saved_ = true;
}

Result<> SessionLog::check(const Cursor& cursor) const {
    const auto id_at = [&](Seq seq) { return text_member(Json::parse(store_.event_at(session_id_, seq)), "id"); };
    const bool names_an_event = cursor.seq > 0 && !cursor.event_id.empty();
    if (cursor.seq <= state_.seq && (!names_an_event || id_at(cursor.seq) == cursor.event_id)) return {};
    return refuse(ErrorCode::cursor_mismatch,
                  "This log has no such event; the relay may have been restored from a backup. Read it from 0.");
}

void SessionLog::move_to_trash() {
    checkpoint();
    store_.move_to_trash(session_id_, now());
    publish(Hub::Kind::logged,
            {{"event_type", "brainstorm_session_deleted"}, {"session_id", session_id_}, {"data", Json::object()}});
    state_ = {};
    reply_ = {};
}

}  // namespace stemma
