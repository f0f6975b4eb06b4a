#pragma once

#include <cstddef>
#include <string_view>

#include "agent/agent_session.hpp"

namespace stemma {

/// Turns a driver's stream into the parts of one reply.
class ReplyWriter {
public:
    ReplyWriter(AgentSession& session, MessageId message_id) : session_(session), message_id_(std::move(message_id)) {}

    /// The index for a part that is not streamed: the start of a step, or a tool call.
    std::size_t reserve_part();
    void write(Delta::Kind kind, std::string_view text);
    /// For a reply that is one text, which grows, or shrinks when the provider abandons its end.
    void show_so_far(std::string_view text);
    /// Takes back the text since the last reserved part.
    void discard_text();

private:
    AgentSession& session_;
    MessageId message_id_;
    std::size_t part_count_ = 0;
    std::size_t settled_count_ = 0;         ///< The parts that `discard_text` leaves alone.
    std::optional<Delta::Kind> open_part_;  ///< The kind of the last part, if it can still grow.
    std::size_t open_length_ = 0;
};

}  // namespace stemma
