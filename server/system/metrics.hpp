#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

// The process's figures, for Prometheus. Thread-safe. docs/operations.md lists them.
namespace stemma::metrics {

struct Metric {
    std::string_view name;
    std::string_view type;
    std::string_view help;
};

// clang-format off
inline constexpr Metric
    requests{"stemma_requests_total", "counter", "HTTP requests that were answered."},
    request_seconds{"stemma_request_duration_seconds", "histogram", "From a request's first line to its answer."},
    sockets{"stemma_sockets", "gauge", "Open event sockets."},
    jobs{"stemma_running_jobs", "gauge", "Replies, AI edits, reviews and handoffs that are running."},
    replies{"stemma_replies_total", "counter", "Replies that have ended."},
    tokens{"stemma_model_tokens_total", "counter", "Tokens that providers have reported."},
    sessions{"stemma_loaded_sessions", "gauge", "Sessions in memory."},
    errors{"stemma_errors_total", "counter", "Errors in the log."},
    log_lines_dropped{"stemma_log_lines_dropped_total", "counter", "Lines that standard error did not take."},
    database_bytes{"stemma_database_bytes", "gauge", "The database with its write-ahead log."},
    disk_free_bytes{"stemma_disk_free_bytes", "gauge", "Room on the data folder's disk."},
    snapshot_time{"stemma_snapshot_timestamp_seconds", "gauge", "When the newest snapshot was taken."},
    cpu_seconds{"process_cpu_seconds_total", "counter", "User and system time."},
    memory_bytes{"process_resident_memory_bytes", "gauge", "Resident memory."},
    start_time{"process_start_time_seconds", "gauge", "When the relay started."};
// clang-format on

/// Each value is one of a few that the code spells out, never text from outside.
using Labels = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void add(const Metric& metric, double amount = 1, Labels labels = {});
void set(const Metric& metric, double value);
/// For a histogram of seconds.
void observe(const Metric& metric, double seconds);

/// In Prometheus's text format.
[[nodiscard]] std::string report();

}  // namespace stemma::metrics
