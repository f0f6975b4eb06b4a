#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.hpp"

// What the readers of other programs' files have in common.
namespace stemma {

/// A log whose events are made when they are read, since all of them at once would take many times the file's bytes.
struct FoundLog {
    Seq length = 0;
    EventReader read;

    /// For a short one, which is held whole.
    [[nodiscard]] static FoundLog of(std::vector<Event> events);
};

/// A session that was found in a file. Reading the same thing again gives the same session id and the same events.
struct FoundSession {
    std::string title;
    Result<FoundLog> log;               ///< Or why it cannot come in. The relay supplies the ids that events lack.
    std::vector<std::string> warnings;  ///< What was left out.
    PictureBytes pictures;
};

/// `text` with the first or every match of a Python expression replaced. Nothing if it has none, or cannot be used.
using ReplaceMatches = std::function<std::optional<std::string>(const std::string& text, const std::string& pattern,
                                                                const std::string& replacement, bool every_match)>;

/// Makes the short log of a session that never had one.
class LogWriter {
public:
    LogWriter(SessionId session_id, std::string_view topic, std::string playbook, Timestamp at);

    [[nodiscard]] const SessionId& session_id() const { return log_.front().session_id; }
    /// An event whose time is unknown, or earlier, takes that of the one before.
    void add(EventPayload payload, std::optional<Timestamp> at, Actor actor = {});
    [[nodiscard]] FoundLog finish() && { return FoundLog::of(std::move(log_)); }

private:
    std::vector<Event> log_;
};

/// Reads seconds or milliseconds since 1970, ISO 8601, or PostgreSQL's spelling of it.
[[nodiscard]] std::optional<Timestamp> read_time(const Json& json);

/// The elements of `object[key]`: none, unless that is an array.
[[nodiscard]] const Json::array_t& array_member(const Json& object, std::string_view key);

/// A title from elsewhere, on one line and of a length that the app can show.
[[nodiscard]] std::string fit_title(std::string_view title);

[[nodiscard]] std::unexpected<Error> unusable(std::string reason);

}  // namespace stemma
