#include "export/session_file.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/is_any_of.hpp"
#include "base/json.hpp"
#include "pictures/base64.hpp"
#include "session/named_pictures.hpp"

namespace stemma {
namespace {

constexpr int file_version = 1;

bool is_by_importer(const Event& event) {
    return event.actor.kind == the_importer.kind && event.actor.name == the_importer.name;
}

// Once the session has gone on, its log makes no sense without these.
bool ends_unfinished_work(const EventPayload& payload) {
    return is_any_of<ReplyEnded, TaskEnded, HandoffFailed, MessageWithdrawn>(payload);
}

std::unexpected<Error> damaged(std::string message) { return refuse(ErrorCode::damaged_log, std::move(message)); }

std::vector<Event> portable_log(std::vector<Event> log) {
    PortableLog portable(withdrawn_in(log));
    // None is given before it has been taken, so the log needs no second copy.
    auto end = log.begin();
    for (Event& event : log) {
        for (Event& kept : portable.take(std::move(event))) *end++ = std::move(kept);
    }
    log.erase(end, log.end());
    return log;
}

}  // namespace

bool is_local(const Event& event) { return is_by_importer(event) && !ends_unfinished_work(event.payload); }

std::vector<Event> PortableLog::take(Event event) {
    eraser_.erase(event);
    if (is_local(event)) return {};
    event.seq = ++seq_;
    if (auto* created = std::get_if<SessionCreated>(&event.payload)) created->project_id.clear();
    if (auto* reply = std::get_if<ReplyEnded>(&event.payload)) reply->driver_session_id.clear();
    return is_by_importer(held_.emplace_back(std::move(event))) ? std::vector<Event>() : std::exchange(held_, {});
}

SessionFileWriter::SessionFileWriter(std::set<MessageId> withdrawn, std::string& out)
    : log_(std::move(withdrawn)), out_(out) {
    out_ += fmt::format(R"({{"format":"{}","version":{},"events":[)", session_file_format, file_version);
}

void SessionFileWriter::add(Event event) {
    for (const Event& kept : log_.take(std::move(event))) {
        out_.append(kept.seq == 1 ? "\n" : ",\n").append(dump_json(event_to_json(kept)));
        for (const std::string& file : pictures_named_in({&kept, 1})) pictures_.insert(file);
    }
}

void SessionFileWriter::add_picture(const std::string& file, std::string_view bytes) {
    out_.append(std::exchange(has_written_picture_, true) ? ",\n" : "\n],\"pictures\":[\n")
        .append(dump_json({{"file", file}, {"data", to_base64(bytes)}}));
}

void SessionFileWriter::finish() { out_ += "\n]}\n"; }

std::string session_to_file(std::span<const Event> log) {
    std::string text;
    SessionFileWriter file(withdrawn_in(log), text);
    for (const Event& event : log) file.add(event);
    file.finish();
    return text;
}

Result<> check_file_version(const Json& version, bool has_events) {
    if (version.is_number() && version > file_version)
        return refuse(ErrorCode::update_needed, "A later version of Stemma wrote this file. Update Stemma.");
    if (version != file_version || !has_events) return damaged("Its `version` or its `events` are missing.");
    return {};
}

Result<Event> event_in_file(const Json& json, Seq seq) {
    auto event = event_from_json(json);
    if (!event) return damaged(fmt::format("Event {} is damaged, or needs a later version of Stemma.", seq));
    if (event->seq != seq) return damaged(fmt::format("Event {} is missing or out of order.", seq));
    return event;
}

Result<std::vector<Event>> session_from_file(const Json& file) {
    const Json& events = member(file, "events");
    if (const auto known = check_file_version(member(file, "version"), events.is_array()); !known)
        return propagate(known);
    std::vector<Event> log;
    for (const Json& json : events) {
        auto event = event_in_file(json, std::ssize(log) + 1);
        if (!event) return propagate(event);
        log.push_back(std::move(*event));
    }
    return portable_log(std::move(log));
}

}  // namespace stemma
