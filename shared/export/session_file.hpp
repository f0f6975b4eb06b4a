#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "session/erasure.hpp"

// Stemma JSON: a session's log as a file, `{"format": "stemma-session", "version": 1, "events": [...]}`.
namespace stemma {

inline constexpr std::string_view session_file_format = "stemma-session";

/// The actor of the events with which a relay makes an imported log its own.
inline const Actor the_importer{ActorKind::relay, "import"};

/// Whether the event only fits an imported log to the relay and the project that it came into.
[[nodiscard]] bool is_local(const Event& event);

/// A log without what belongs to one relay: its project's id, its driver's session and its own part in an import.
/// That is why exporting what was imported gives the same bytes. What the log takes back is erased from it.
class PortableLog {
public:
    explicit PortableLog(std::set<MessageId> withdrawn) : eraser_(std::move(withdrawn)) {}

    /// Takes the log's next event, and gives the portable events that follow from it.
    [[nodiscard]] std::vector<Event> take(Event event);

private:
    Eraser eraser_;
    std::vector<Event> held_;  ///< The importer's, which stay only if the session has gone on.
    Seq seq_ = 0;
};

/// Takes a log's events and then its pictures. It appends the portable log to `out`, an event a line.
class SessionFileWriter {
public:
    SessionFileWriter(std::set<MessageId> withdrawn, std::string& out);

    void add(Event event);
    /// The files that the events so far name.
    [[nodiscard]] const std::set<std::string>& pictures() const { return pictures_; }
    void add_picture(const std::string& file, std::string_view bytes);
    void finish();

private:
    PortableLog log_;
    std::string& out_;
    std::set<std::string> pictures_;
    bool has_written_picture_ = false;
};
/// Without pictures.
[[nodiscard]] std::string session_to_file(std::span<const Event> log);

/// The portable log. Each event is well formed, but one from a stranger must pass `check_log` before it is folded.
[[nodiscard]] Result<std::vector<Event>> session_from_file(const Json& file);

// The steps of `session_from_file`, for whoever parses a file in parts.
[[nodiscard]] Result<> check_file_version(const Json& version, bool has_events);
/// `seq` is its place in the file.
[[nodiscard]] Result<Event> event_in_file(const Json& json, Seq seq);

}  // namespace stemma
