#pragma once

#include <map>
#include <string>
#include <vector>

#include "agent/playbook.hpp"
#include "context/context.hpp"
#include "session/command.hpp"

namespace stemma {

/// Plays a script of import/examples through the real rules, with the script in the model's place. The same script and
/// session id give the same events. It throws at a step that the rules refuse.
///
/// One key says what a step is, and the others are its fields:
/// - `person`: a command of the API, which `by` may have somebody else send. An `edit` can give `replacements`.
/// - `tool`: a call in the running reply, with its `input`.
/// - `model`: a `reply`, the `answer` to the running task, the document to `write`, or the running review's `verdict`.
///
/// `name` names what the step makes, and `cards` its new cards. Later steps write "@name" for the id, and "@name.head"
/// or "@name.first" for a version's.
class ExamplePlayer {
public:
    ExamplePlayer(const SessionId& session_id, const std::string& topic, const Playbook& playbook, Timestamp at);

    void play(const Json& steps);
    /// Goes on in a fork, made at the reply with this "@name".
    void fork(const SessionId& fork_id, const std::string& topic, const std::string& reply);

    [[nodiscard]] const std::vector<Event>& log() const { return log_; }
    [[nodiscard]] const SessionState& state() const { return state_; }

private:
    [[nodiscard]] EventReader reader() const;
    [[nodiscard]] Json resolved(Json value) const;
    [[nodiscard]] CommandId next_id() const;
    void append(const CommandId& command_id, const Actor& actor, EventPayload payload);
    CommandId send(const Actor& actor, CommandPayload request);
    void give_context(const AnyId& job_id, const ContextRequest& request);

    // Each gives the id of what it made, if that can be named.
    AnyId take_step(const Json& step);
    AnyId act_as_person(Json step);
    AnyId call_tool(const std::string& name, const Json& input, const Json& step);
    AnyId reply(const Json& step);
    AnyId write(const Json& step);
    void answer(const Json& step);
    void give_verdict(const Json& step);

    Timestamp at_;
    SessionId session_id_;
    SessionState state_;
    std::vector<Event> log_;
    std::vector<Part> parts_;  ///< Of the running reply.
    std::map<std::string, AnyId> names_;
};

}  // namespace stemma
