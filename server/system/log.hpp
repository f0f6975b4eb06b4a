#pragma once

#include <array>
#include <string_view>

#include "base/json.hpp"

// The relay's log, on standard error. What is given to spdlog comes out here too.
namespace stemma {

enum class LogLevel { info, warning, error };
constexpr auto names_of(LogLevel /*unused*/) { return std::array{"info", "warning", "error"}; }

enum class LogFormat { json, text };
constexpr auto names_of(LogFormat /*unused*/) { return std::array{"json", "text"}; }

/// The config file's `[log]` table. By default a person at a terminal is told only of trouble, and in words.
struct LogSettings {
    [[nodiscard]] static bool goes_to_terminal();

    LogLevel level = goes_to_terminal() ? LogLevel::warning : LogLevel::info;
    LogFormat format = goes_to_terminal() ? LogFormat::text : LogFormat::json;

    void fields(this auto& self, auto& field) {
        field("level", self.level);
        field("format", self.format);
    }
};

/// Before the first thread starts.
void start_log(const LogSettings& settings);

/// One line. Neither the message nor the fields may hold a secret, or anything that a person or a model wrote.
void write_log(LogLevel level, std::string_view message, const Json& fields = Json::object());

}  // namespace stemma
