#include "system/metrics.hpp"

#include <ctime>
#include <fstream>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <unistd.h>

#include "base/json.hpp"

namespace stemma::metrics {
namespace {

struct Family {
    Metric metric;
    std::map<std::string, double> samples;  ///< By what follows the metric's name.
    std::map<double, double> buckets;       ///< By their upper bounds.
};

std::mutex families_mutex;
std::map<std::string_view, Family> families;

Family& family_of(const Metric& metric) { return families.try_emplace(metric.name, metric).first->second; }

void measure_process() {
    set(cpu_seconds, static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    double size = 0;
    double resident = 0;
    if (std::ifstream("/proc/self/statm") >> size >> resident) set(memory_bytes, resident * getpagesize());
}

}  // namespace

void add(const Metric& metric, double amount, Labels labels) {
    std::string key;
    for (const auto& [name, value] : labels)
        key += fmt::format("{}{}={}", key.empty() ? '{' : ',', name, dump_json(value));
    if (!key.empty()) key += '}';
    const std::scoped_lock lock(families_mutex);
    family_of(metric).samples[key] += amount;
}

void set(const Metric& metric, double value) {
    const std::scoped_lock lock(families_mutex);
    family_of(metric).samples[""] = value;
}

void observe(const Metric& metric, double seconds) {
    const std::scoped_lock lock(families_mutex);
    Family& family = family_of(metric);
    for (const double bound : {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0})
        family.buckets[bound] += seconds <= bound ? 1 : 0;
    family.samples[R"(_bucket{le="+Inf"})"] += 1;
    family.samples["_count"] += 1;
    family.samples["_sum"] += seconds;
}

std::string report() {
    measure_process();
    const std::scoped_lock lock(families_mutex);
    std::string text;
    for (const auto& [name, family] : families) {
        text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, family.metric.help, family.metric.type);
        for (const auto& [bound, count] : family.buckets)
            text += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", name, bound, count);
        for (const auto& [key, value] : family.samples) text += fmt::format("{}{} {}\n", name, key, value);
    }
    return text;
}

}  // namespace stemma::metrics
