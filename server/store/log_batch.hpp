#pragma once

#include <string>
#include <vector>

#include "pictures/pasted.hpp"
#include "session/event.hpp"

namespace stemma {

/// What one transaction adds to a log. The JSON is made here, since others wait while a transaction runs.
struct LogBatch {
    std::vector<Event> events;
    std::vector<std::string> payloads;  ///< Each event as JSON.
    PictureBytes pictures;
    std::size_t bytes = 0;

    const Event& add(Event event) {
        bytes += payloads.emplace_back(dump_json(event_to_json(event))).size();
        return events.emplace_back(std::move(event));
    }

    void add(PictureBytes more) {
        for (const auto& [file, data] : more) bytes += data.size();
        pictures.merge(more);
    }

    /// Whether storing more at once would keep others waiting.
    [[nodiscard]] bool is_full() const {
        constexpr std::size_t most_events = 500;
        constexpr std::size_t most_bytes = 512U << 10U;
        return events.size() >= most_events || bytes >= most_bytes;
    }
};

}  // namespace stemma
