// The text has a line for its header, one for each event, and a last one for all the messages. That one is no JSON,
// which would take most of the time that a long session needs to open.
#include "sync/snapshot.hpp"

#include <algorithm>
#include <iterator>

#include "base/is_any_of.hpp"
#include "sync/store_keys.hpp"

namespace stemma::app {
namespace {

/// Enough to fill a window. At least one is needed, to overwrite what else those before it have left in the state.
constexpr std::size_t exchanges_kept = 12;

struct SnapshotHeader {
    std::size_t events = 0;
    std::size_t messages = 0;
    Usage usage;
    std::vector<std::uint64_t> costs;  ///< Of each message, if the session has cost anything.

    void fields(this auto& self, auto& field) {
        field("events", self.events);
        field("messages", self.messages);
        field("usage", self.usage);
        field("cost_microdollars", self.usage.microdollars);
        field("costs", self.costs);
    }
};

/// Empty unless `log` starts with one.
std::span<const Event> plain_exchange_at(std::span<const Event> log) {
    if (log.size() < 3) return {};
    const auto* sent = std::get_if<MessageSent>(&log[0].payload);
    const auto* started = std::get_if<TurnStarted>(&log[1].payload);
    if (sent == nullptr || started == nullptr || started->taken != std::vector{sent->message_id} || started->replaces ||
        !started->briefing.shown.empty())
        return {};
    const auto last = std::find_if_not(log.begin() + 2, log.end(), [](const Event& event) {
        return is_any_of<TokensUsed, ToolCalled, ToolReturned>(event.payload);
    });
    if (last == log.end() || !std::holds_alternative<ReplyEnded>(last->payload)) return {};
    return {log.begin(), last + 1};
}

std::vector<const Event*> events_to_keep(std::span<const Event> log) {
    std::vector<std::span<const Event>> exchanges;
    for (std::size_t at = 0; at < log.size(); ++at) {
        if (const auto exchange = plain_exchange_at(log.subspan(at)); !exchange.empty()) exchanges.push_back(exchange);
    }
    exchanges.resize(exchanges.size() - std::min(exchanges.size(), exchanges_kept));
    std::vector<const Event*> kept;
    auto next = exchanges.begin();
    for (std::size_t at = 0; at < log.size();) {
        if (next != exchanges.end() && next->data() == &log[at]) {
            at += next++->size();
        } else {
            kept.push_back(&log[at++]);
        }
    }
    return kept;
}

void write_message(std::string& text, const MessageRef& message) {
    const auto& [id, role, seq, turn_seq, usage, replaced] = message;  // A new member must be added here.
    fmt::format_to(std::back_inserter(text), "{} {} {} {} {} {} {} {} {}", static_cast<int>(role), seq, turn_seq,
                   usage.input, usage.cached, usage.output, replaced ? 1 : 0, id.size(), id);
}

/// Takes a text apart from its start. Once something was not there, it is `damaged`.
struct SnapshotReader {
    const char* at;
    const char* end;
    bool damaged = false;

    std::string_view take(std::size_t size) {
        damaged |= size > static_cast<std::size_t>(end - at);
        return damaged ? std::string_view() : std::string_view(std::exchange(at, at + size), size);
    }
    Json line() {
        const std::size_t size = std::string_view(at, end).find('\n');
        return parse_json(take(size == std::string_view::npos ? size : size + 1), max_event_depth).value_or(Json());
    }
    /// With the space after it.
    std::uint64_t number() {
        std::uint64_t value = 0;
        for (; at != end && *at >= '0' && *at <= '9'; ++at) value = 10 * value + static_cast<unsigned>(*at - '0');
        const bool ends_well = take(1) == " ";
        damaged |= !ends_well;
        return value;
    }
    void read(MessageRef& message) {
        message.role = number() == static_cast<int>(Role::user) ? Role::user : Role::assistant;
        message.seq = static_cast<Seq>(number());
        message.turn_seq = static_cast<Seq>(number());
        message.usage = {.input = number(), .cached = number(), .output = number()};
        message.replaced = number() != 0;
        message.id = MessageId(take(number()));
    }
};

}  // namespace

std::optional<std::string> snapshot_to_text(std::span<const Event> log, const SessionState& state) {
    const std::vector<const Event*> kept = events_to_keep(log);
    if (std::ssize(kept) > state.seq / 2) return std::nullopt;
    SnapshotHeader header{kept.size(), state.messages.size(), state.usage};
    if (state.usage.microdollars > 0) {
        for (const MessageRef& message : state.messages) header.costs.push_back(message.usage.microdollars);
    }
    std::string text = dump_json(write_fields(header)) + '\n';
    for (const Event* event : kept) text.append(dump_json(event_to_json(*event))).append("\n");
    for (const MessageRef& message : state.messages) write_message(text, message);
    return text;
}

std::optional<Snapshot> snapshot_from_text(std::string_view text) {
    SnapshotReader reader{text.data(), text.data() + text.size()};
    const auto header = read_fields<SnapshotHeader>(reader.line());
    if (!header || header->events == 0 || header->messages > text.size()) return std::nullopt;
    Snapshot snapshot{.usage = header->usage};
    while (snapshot.events.size() < header->events) {
        auto event = event_from_json(reader.line());
        if (!event) return std::nullopt;
        snapshot.events.push_back(std::move(*event));
    }
    snapshot.messages.resize(header->messages);
    for (MessageRef& message : snapshot.messages) reader.read(message);
    for (std::size_t i = 0; i < std::min(header->costs.size(), header->messages); ++i)
        snapshot.messages[i].usage.microdollars = header->costs[i];
    if (reader.damaged || reader.at != reader.end) return std::nullopt;
    return snapshot;
}

}  // namespace stemma::app
