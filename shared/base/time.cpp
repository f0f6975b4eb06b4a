#include "base/time.hpp"

#include <charconv>
#include <chrono>

#include <fmt/format.h>

namespace stemma {

using namespace std::chrono;

std::string to_iso(Timestamp time) {
    const sys_time<milliseconds> instant{milliseconds(time)};
    const year_month_day date(floor<days>(instant));
    const hh_mm_ss clock(instant - floor<days>(instant));
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                       clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

std::optional<Timestamp> from_iso(std::string_view text) {
    if (text.size() != std::string_view("2026-01-31T12:09:00.000Z").size()) return std::nullopt;
    const auto number = [text](std::size_t start, std::size_t length) {
        unsigned value = 0;
        std::from_chars(&text[start], &text[start + length], value);
        return value;
    };
    const sys_days date = year(static_cast<int>(number(0, 4))) / month(number(5, 2)) / day(number(8, 2));
    const auto instant =
        date + hours(number(11, 2)) + minutes(number(14, 2)) + seconds(number(17, 2)) + milliseconds(number(20, 3));
    const Timestamp time = instant.time_since_epoch().count();
    return to_iso(time) == text ? std::optional(time) : std::nullopt;
}

}  // namespace stemma
