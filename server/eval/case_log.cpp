#include "eval/case_log.hpp"

#include <fmt/format.h>

namespace stemma::eval {

void submit_for(const Case& of, MemoryLog& log, CommandPayload request) {
    if (const auto taken = log.stage(std::move(request), {ActorKind::person, "author"}); !taken)
        throw std::runtime_error(fmt::format("{}: {}", of.name, taken.error().message));
}

void lay_out(const Case& of, const std::string& text, MemoryLog& log) {
    const auto submit = [&](CommandPayload request) { submit_for(of, log, std::move(request)); };
    submit(CreateSession{.topic = of.name, .playbook = of.playbook});
    for (const CaseDecision& each : of.decisions) submit(AddDecision{.kind = each.kind, .text = each.text});
    for (const auto& [title, body, marks] : of.cards) {
        submit(AddIdeas{.ideas = {{title, body}}});
        submit(MarkIdea{.artifact_id = log.state().ideas.back().id,
                        .pinned = marks.pinned,
                        .kind = marks.kind,
                        .tags = marks.tags,
                        .aliases = marks.aliases});
    }
    for (std::size_t number = 1; const auto& [title, body] : of.chapters) {
        submit(AddDocument{.title = title,
                           .body = body,
                           .doc_type = DocType::chapter,
                           .path = fmt::format("docs/chapter-{}.md", number++)});
    }
    submit(AddDocument{.title = of.name, .body = text, .doc_type = of.type, .path = std::string(design_path)});
}

}  // namespace stemma::eval
