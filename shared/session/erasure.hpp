#pragma once

#include <set>
#include <span>

#include "session/event.hpp"

// What becomes of a message that is taken back. This is the one change that is ever made to a stored event.
namespace stemma {

[[nodiscard]] inline bool is_erased(const MessageSent& sent) {
    return sent.content.empty() && sent.attachments.empty() && sent.pictures.empty();
}

/// Erases some messages from a log: their text, attachments and pictures, and any topic that was made of their words.
class Eraser {
public:
    explicit Eraser(std::set<MessageId> message_ids) : message_ids_(std::move(message_ids)) {}

    /// Takes the log's events in order, or just its `MessageSent` and `SessionRenamed`. Returns whether it changed
    /// this.
    bool erase(Event& event);
    /// Whether the session's topic, after the events so far, came from one of the messages.
    [[nodiscard]] bool took_topic() const { return took_topic_; }

private:
    std::set<MessageId> message_ids_;
    bool took_topic_ = false;
};

[[nodiscard]] std::set<MessageId> withdrawn_in(std::span<const Event> log);
void erase_messages(std::span<Event> log, std::set<MessageId> message_ids);

}  // namespace stemma
