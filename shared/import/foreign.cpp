#include "import/foreign.hpp"

#include <algorithm>
#include <memory>

#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view digits = "0123456789";

// `zone` is empty, `Z`, or such as `+08`, `+0800` or `-03:30`.
Timestamp offset_of(std::string_view zone) {
    if (zone.size() < 3) return 0;
    const int minutes = number_at_start<int>(zone.substr(1, 2)) * 60 +
                        (zone.size() > 3 ? number_at_start<int>(zone.substr(zone.size() - 2)) : 0);
    return Timestamp{zone.front() == '-' ? -60'000 : 60'000} * minutes;
}

std::optional<Timestamp> read_spelt_time(std::string_view text) {
    constexpr std::size_t up_to_seconds = std::string_view("2026-01-31T12:09:00").size();
    if (text.size() < up_to_seconds) return std::nullopt;
    std::string iso = std::string(text.substr(0, up_to_seconds)) + ".000Z";
    if (iso[10] == ' ') iso[10] = 'T';
    text.remove_prefix(up_to_seconds);
    if (text.starts_with('.')) {
        const std::size_t end = std::min(text.find_first_not_of(digits, 1), text.size());
        text.substr(1, end - 1).copy(&iso[up_to_seconds + 1], 3);
        text.remove_prefix(end);
    }
    return from_iso(iso).transform([&](Timestamp time) { return time - offset_of(trim(text)); });
}

}  // namespace

FoundLog FoundLog::of(std::vector<Event> events) {
    const auto log = std::make_shared<const std::vector<Event>>(std::move(events));
    return {std::ssize(*log), [log](Seq seq) { return log->at(static_cast<std::size_t>(seq - 1)); }};
}

LogWriter::LogWriter(SessionId session_id, std::string_view topic, std::string playbook, Timestamp at) {
    log_.push_back({.session_id = std::move(session_id),
                    .seq = 1,
                    .at = at,
                    .payload = SessionCreated{.topic = fit_title(topic), .playbook = std::move(playbook)}});
}

void LogWriter::add(EventPayload payload, std::optional<Timestamp> at, Actor actor) {
    log_.push_back({.session_id = session_id(),
                    .seq = log_.back().seq + 1,
                    .at = std::max(at.value_or(0), log_.back().at),
                    .actor = std::move(actor),
                    .payload = std::move(payload)});
}

std::optional<Timestamp> read_time(const Json& json) {
    constexpr double year_5000_in_seconds = 95'617'584'000;
    if (json.is_string()) {
        const auto time = read_spelt_time(json.get_ref<const std::string&>());
        return time > 0 && static_cast<double>(*time) < year_5000_in_seconds * 1000 ? time : std::nullopt;
    }
    const double number = json.is_number() ? json.get<double>() : 0;
    if (number <= 0 || number >= year_5000_in_seconds * 1000) return std::nullopt;
    return static_cast<Timestamp>(number < year_5000_in_seconds ? number * 1000 : number);
}

const Json::array_t& array_member(const Json& object, std::string_view key) {
    static const Json::array_t none;
    const Json& value = member(object, key);
    return value.is_array() ? value.get_ref<const Json::array_t&>() : none;
}

std::string fit_title(std::string_view title) {
    constexpr std::size_t max_bytes = 400;
    return one_line(excerpt(title, max_bytes));
}

std::unexpected<Error> unusable(std::string reason) { return refuse(ErrorCode::unusable, std::move(reason)); }

}  // namespace stemma
