#include "system/log.hpp"

#include <mutex>

#include <fmt/format.h>
#include <poll.h>
#include <spdlog/sinks/callback_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "base/names.hpp"
#include "system/clock.hpp"
#include "system/metrics.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

LogSettings log_settings;

std::string log_line(LogLevel level, std::string_view message, const Json& fields) {
    // A short line fits whole into a pipe that has any room.
    const std::string shown = excerpt(one_line(message), 1000);
    if (log_settings.format == LogFormat::json) {
        std::string line =
            fmt::format(R"({{"time":"{}","level":"{}","message":{})", to_iso(now()), name_of(level), dump_json(shown));
        return line + (fields.empty() ? "}" : ',' + dump_json(fields).substr(1));
    }
    std::string line = fmt::format("{} {}: {}", to_iso(now()), name_of(level), shown);
    for (const auto& [name, value] : fields.items()) line += fmt::format(" {}={}", name, dump_json(value));
    return line;
}

// If nothing reads the log, its lines are dropped rather than the relay brought to a halt.
void write_to_standard_error(const std::string& line) {
    constexpr int timeout_ms = 100;
    static std::mutex mutex;
    static bool is_stuck = false;
    const std::scoped_lock lock(mutex);
    pollfd target{STDERR_FILENO, POLLOUT};
    is_stuck = poll(&target, 1, is_stuck ? 0 : timeout_ms) != 1 || write(target.fd, line.data(), line.size()) < 0;
    if (is_stuck) metrics::add(metrics::log_lines_dropped);
}

}  // namespace

bool LogSettings::goes_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void start_log(const LogSettings& settings) {
    log_settings = settings;
    metrics::add(metrics::errors, 0);
    spdlog::set_default_logger(spdlog::callback_logger_mt("relay", [](const spdlog::details::log_msg& entry) {
        const LogLevel below_error = entry.level == spdlog::level::warn ? LogLevel::warning : LogLevel::info;
        write_log(entry.level >= spdlog::level::err ? LogLevel::error : below_error,
                  {entry.payload.data(), entry.payload.size()});
    }));
}

void write_log(LogLevel level, std::string_view message, const Json& fields) {
    if (level == LogLevel::error) metrics::add(metrics::errors);
    if (level >= log_settings.level) write_to_standard_error(log_line(level, message, fields) + '\n');
}

}  // namespace stemma
