#include "sync/open_session.hpp"

#include <algorithm>

#include "session/erasure.hpp"

namespace stemma::app {
namespace {

std::vector<VersionId> versions_added(std::span<const Event> events) {
    std::vector<VersionId> ids;
    for (const Event& event : events) {
        if (const auto* added = std::get_if<VersionAdded>(&event.payload)) ids.push_back(added->version.id);
        if (const auto* created = std::get_if<IdeaCreated>(&event.payload)) ids.push_back(created->version.id);
    }
    return ids;
}

const Event* find_in_log(const OpenSession& open, Seq seq) {
    const std::span<const Event> rest = open.events_after(seq - 1);
    return !rest.empty() && rest.front().seq == seq ? &rest.front() : nullptr;
}

/// From what the open session holds in memory.
void erase_from_memory(OpenSession& open, const MessageId& message_id) {
    Eraser eraser({message_id});
    // A snapshot passes over no waiting message, so `log` has it.
    for (Event& event : open.log) eraser.erase(event);
    if (eraser.took_topic()) open.state.topic.clear();
}

}  // namespace

std::span<const Event> OpenSession::events_after(Seq seq) const {
    return {std::partition_point(log.begin(), log.end(), [seq](const Event& each) { return each.seq <= seq; }),
            log.end()};
}

bool OpenSession::has_event(Seq seq) const { return seq > earlier.unread || find_in_log(*this, seq) != nullptr; }

const Event& OpenSession::event(Seq seq) const {
    if (const Event* found = find_in_log(*this, seq)) return *found;
    return earlier.events.at(earlier.events.size() - static_cast<std::size_t>(seq - earlier.unread));
}

std::vector<Event> OpenSession::whole_log() const {
    const EventReader read = reader();
    std::vector<Event> whole;
    while (std::ssize(whole) < state.seq) whole.push_back(read(std::ssize(whole) + 1));
    return whole;
}

const ReplyEnded& OpenSession::reply_of(const MessageRef& message) const {
    return std::get<ReplyEnded>(event(message.seq).payload);
}

Content OpenSession::content_of(const Artifact& artifact, const Version& version) const {
    return read_content(artifact, version, reader());
}

std::vector<AnchorPlace> OpenSession::place_comments(const Artifact& artifact, const Version& version,
                                                     std::optional<std::string_view> typed) const {
    return comment_placer.place(artifact, version, reader(), typed);
}

bool OpenSession::is_provisional(const Version& version) const {
    return version.seq > confirmed_seq() &&
           (version.parents.size() > 1 || version.transform.name == applied_suggestion);
}

EventReader OpenSession::reader() const {
    return [this](Seq seq) { return event(seq); };
}

Cursor OpenSession::end() const {
    if (arriving.empty() && confirmed_seq() == 0) return {};
    const Event& last = arriving.empty() ? event(confirmed_seq()) : arriving.back();
    return {last.seq, last.id};
}

void OpenSession::confirm(Event event) {
    undo_optimistic();
    fold(state, event);
    reply.apply(event.payload);
    if (const auto* ended = std::get_if<TaskEnded>(&event.payload)) {
        task_output.erase(ended->task_id);
        task_pieces.erase(ended->task_id);
    }
    std::erase_if(review_progress, [&](const auto& each) { return !state.is_judging(each.first); });
    if (std::holds_alternative<StopRequested>(event.payload)) wait_ends_at = 0;
    if (const auto* withdrawn = std::get_if<MessageWithdrawn>(&event.payload))
        erase_from_memory(*this, withdrawn->message_id);
    commands.insert(event.command_id);
    log.push_back(std::move(event));
    ++revision;
}

void OpenSession::apply_optimistic(const std::vector<Outgoing>& outbox, const Actor& person, const Limits& limits) {
    undo_optimistic();
    for (const Outgoing& outgoing : outbox) {
        if (outgoing.session_id != id || outgoing.is_refused()) continue;
        for (EventPayload& payload : decide_ahead(state, outgoing.command, {person, limits, reader()})) {
            if (!confirmed) confirmed = state;
            log.push_back({id, state.seq + 1, "", outgoing.command.id, outgoing.at, person, std::move(payload)});
            fold(state, log.back());
            ++revision;
        }
    }

    const std::vector<VersionId> now = versions_added(events_after(optimistic.after));
    if (std::ranges::mismatch(optimistic.versions, now).in1 != optimistic.versions.end()) ++rewinds;
    optimistic.after = confirmed_seq();
    optimistic.versions = versions_added(events_after(optimistic.after));
}

void OpenSession::undo_optimistic() {
    if (!confirmed) return;
    state = std::move(*confirmed);
    confirmed.reset();
    log.resize(static_cast<std::size_t>(state.seq - earlier.passed_over));
    ++revision;
}

}  // namespace stemma::app
