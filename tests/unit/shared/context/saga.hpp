#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "context/briefer.hpp"
#include "rules/decide.hpp"

namespace stemma {

/// A story with `size` cards and standing decisions, and a tenth as many chapters and decisions of its own. Every
/// twentieth card is pinned, and every other one has a Chinese name. The benchmark uses it too.
class Saga {
public:
    explicit Saga(std::size_t size) {
        send(CreateSession{.topic = "Saga"});
        for (std::size_t i = 0; i < size; ++i) {
            send(AddIdeas{{}, {{name(i), fmt::format("Secret {}. {}", i, prose(i, 8))}}, CardKind::character});
            if (i % 20 == 0) send(MarkIdea{.artifact_id = state.ideas.back().id, .pinned = true});
            sources.standing.push_back({.id = derive_id("decision", std::to_string(i)),
                                        .text = fmt::format("The gate{} stays shut. {}", i, prose(i, 1)),
                                        .session_id = "earlier",
                                        .topic = "Book one",
                                        .date = "2026-01-31"});
        }
        for (std::size_t i = 0; i < size / 10; ++i) {
            send(AddDecision{.text = fmt::format("Part {} is told in the past tense.", i)});
            send(AddDocument{.title = fmt::format("Chapter {}", i + 1),
                             .body = fmt::format("# Chapter {}\n\n{} rode out. {}\n", i + 1, name(i), prose(i, 200)),
                             .doc_type = DocType::chapter,
                             .path = fmt::format("story/{}.md", i + 1)});
        }
    }
    Saga(const Saga&) = delete;
    Saga& operator=(const Saga&) = delete;

    static std::string name(std::size_t i) { return i % 2 == 0 ? fmt::format("Rider{}", i) : fmt::format("林{}秋", i); }

    void send(const CommandPayload& request) {
        const Actor actor{std::visit([](const auto& known) { return known.sender; }, request), "someone"};
        const Command command{derive_id("command", std::to_string(log.size())), request};
        auto payloads = decide(state, command, {actor, {}, reader, MemberRole::owner, briefer});
        if (!payloads) throw std::runtime_error(payloads.error().message);
        for (EventPayload& payload : *payloads) {
            log.push_back({"session", state.seq + 1, "", command.id, state.seq, actor, std::move(payload)});
            fold(state, log.back());
        }
    }

    SessionState state;
    std::vector<Event> log;
    ContextSources sources;
    EventReader reader = [this](Seq seq) { return log.at(static_cast<std::size_t>(seq - 1)); };
    Briefer briefer = make_briefer([this](const SessionState& /*state*/) { return sources; });

private:
    static std::string prose(std::size_t seed, std::size_t sentences) {
        std::string text;
        for (std::size_t i = 0; i < sentences; ++i) text += fmt::format("The road{} ran on to 灯塔. ", (seed + i) % 97);
        return text;
    }
};

}  // namespace stemma
