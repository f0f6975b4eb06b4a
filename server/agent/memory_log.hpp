#pragma once

#include <vector>

#include "agent/agent_session.hpp"
#include "context/briefer.hpp"
#include "system/random.hpp"

namespace stemma {

/// The real rules, over events that are kept nowhere and sent to nobody.
class MemoryLog final : public AgentLog {
public:
    MemoryLog() = default;
    MemoryLog(const MemoryLog&) = delete;
    MemoryLog& operator=(const MemoryLog&) = delete;

    [[nodiscard]] const SessionState& state() const override { return state_; }
    [[nodiscard]] const LiveReply& reply() const override { return reply_; }
    [[nodiscard]] const EventReader& reader() const override { return reader_; }
    [[nodiscard]] const Limits& limits() const override { return limits_; }
    [[nodiscard]] std::optional<std::string> picture(const std::string& /*file*/) const override { return {}; }

    Result<> stage(CommandPayload request, const Actor& actor = the_relay) override {
        const Command command{random_uuid(), std::move(request)};
        return decide(state_, command, {actor, limits_, reader_, MemberRole::editor, briefer})
            .transform([&](const EventPayloads& payloads) {
                const SessionId id = state_.seq == 0 ? SessionId(command.id) : state_.id;
                for (const EventPayload& payload : payloads) {
                    events_.push_back({id, state_.seq + 1, random_uuid(), command.id, 0, actor, payload});
                    fold(state_, events_.back());
                    reply_.apply(payload);
                }
            });
    }
    void commit() override {}
    void stream(const Delta& delta) override { reply_.apply(delta); }
    void stream(TaskProgress /*progress*/) override {}
    void stream(ReviewProgress /*progress*/) override {}
    void stream(const ModelWait& /*wait*/) override {}
    void checkpoint() override {}

    Briefer briefer = make_briefer();

private:
    std::vector<Event> events_;
    SessionState state_;
    LiveReply reply_;
    Limits limits_;
    EventReader reader_ = [this](Seq seq) { return events_.at(static_cast<std::size_t>(seq - 1)); };
};

}  // namespace stemma
