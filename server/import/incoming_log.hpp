#pragma once

#include <map>
#include <optional>
#include <set>

#include "import/foreign.hpp"
#include "store/store.hpp"

namespace stemma {

/// Whether a model call, a review or a handoff is running.
[[nodiscard]] bool has_running_work(const SessionState& state);

/// A file's checked log, and how it stands to a session that is here.
class IncomingLog {
public:
    explicit IncomingLog(FoundLog log);

    [[nodiscard]] Seq length() const { return log_.length; }
    [[nodiscard]] Event at(Seq seq) const { return log_.read(seq); }

    /// How many of its events the session has, unless the rest cannot follow on from the session's log, which is read
    /// by pages. From then on it lacks the messages that the session has taken back.
    [[nodiscard]] std::optional<Seq> events_in_common(Store& store, const SessionState& state);
    /// Whether the events after the first `common` may be added to a session that has those.
    [[nodiscard]] bool may_extend(const SessionState& state, Seq common) const;
    /// Whether the document or idea gets another text after the first `taken` events.
    [[nodiscard]] bool revises_later(const ArtifactId& id, Seq taken) const;

private:
    void erase(std::set<MessageId> message_ids);

    FoundLog log_;
    std::set<MessageId> withdrawn_;
    std::map<Seq, CommentId> applied_comments_;
    std::map<ArtifactId, Seq> last_heads_;
};

}  // namespace stemma
