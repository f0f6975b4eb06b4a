#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "context/briefer.hpp"
#include "rules/decide.hpp"

namespace stemma {

/// A session in memory, driven as the relay drives one. Every event goes through its JSON, as a stored one does.
class Story {
public:
    Story() : Story(CreateSession{.topic = "Tides"}) {}
    explicit Story(const CommandPayload& first) { must(first); }

    SessionState state;
    std::vector<Event> log;
    std::string sender_name = "someone";
    Briefer briefer = make_briefer();

    [[nodiscard]] EventReader reader() const {
        return [this](Seq seq) { return log.at(static_cast<std::size_t>(seq - 1)); };
    }

    /// Sends the command as whoever may send it, unless told otherwise. Gives its id.
    Result<std::string> attempt(const CommandPayload& request, std::optional<ActorKind> sender = std::nullopt) {
        const Actor actor{sender.value_or(std::visit([](const auto& known) { return known.sender; }, request)),
                          sender_name};
        const Command command{derive_id("command", std::to_string(++commands_)), request};
        auto payloads = decide(state, command, {actor, {}, reader(), MemberRole::owner, briefer});
        if (!payloads) return propagate(payloads);
        for (EventPayload& payload : *payloads) {
            const Event event{"session", state.seq + 1, "", command.id, state.seq, actor, std::move(payload)};
            log.push_back(event_from_json(event_to_json(event)).value());
            fold(state, log.back());
        }
        return command.id;
    }

    std::string must(const CommandPayload& request) {
        const auto id = attempt(request);
        EXPECT_TRUE(id) << id.error().message;
        return id.value_or("");
    }

    /// The code that the command is refused with; empty if it is carried out.
    std::string refusal(const CommandPayload& request) {
        const auto id = attempt(request);
        return id ? "" : std::string(name_of(id.error().code));
    }

    void end_reply(ReplyEnding ending = ReplyEnding::complete) {
        must(EndReply{{}, {state.last_turn->message_id, {}, ending}});
    }

    ArtifactId add_idea(const std::string& title, const std::string& body) {
        must(AddIdeas{{}, {{title, body}}});
        return state.ideas.back().id;
    }

    [[nodiscard]] const VersionGraph& graph(const ArtifactId& id) const { return state.find_artifact(id)->graph; }
    [[nodiscard]] VersionId head(const ArtifactId& id) const { return graph(id).head().id; }
    [[nodiscard]] std::string body(const ArtifactId& id, const VersionId& version_id = {}) const {
        return read_content(state, {id, version_id.empty() ? head(id) : version_id}, reader()).body;
    }

    VersionId edit(const ArtifactId& id, const std::string& text, const VersionId& base = {}) {
        return must(Edit{.artifact_id = id, .base = base.empty() ? head(id) : base, .body = text});
    }

    TaskId start_ai_edit(const ArtifactId& id, const std::string& selection = {}) {
        must(AiEdit{{}, {id}, "Make it darker", selection});
        return state.tasks.back().task.id;
    }

    VersionId answer(const TaskId& task_id, const std::string& text, const std::string& title = {}) {
        VersionId made(task_id);
        must(EndTask{{}, task_id, "model", {{title, text}}});
        return made;
    }

    VersionId ai_edit(const ArtifactId& id, const std::string& text) { return answer(start_ai_edit(id), text); }

    /// Why the last task on the artifact did not do what was asked; empty if it did.
    [[nodiscard]] std::string task_error(const ArtifactId& id) const {
        const std::optional<Error>& error = state.find_artifact(id)->last_task.value().error;
        return error ? std::string(name_of(error->code)) : "";
    }

    template <typename T>
    [[nodiscard]] const T& last() const {
        return std::get<T>(std::find_if(log.rbegin(), log.rend(), [](const Event& event) {
                               return std::holds_alternative<T>(event.payload);
                           })->payload);
    }

private:
    int commands_ = 0;
};

}  // namespace stemma
