#include <fmt/format.h>

#include "base/find.hpp"
#include "handoff/coding_agents.hpp"
#include "handoff/package.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string first_step(const Package& package) {
    const std::string reviewed = package.reviewed_path();
    switch (package.handoff.target.kind) {
        case TargetKind::spec_kit:
            return fmt::format("Plan and implement {} with spec-kit. It was drafted from {}, which prevails.",
                               package.path_of("spec.md"), reviewed);
        case TargetKind::openspec:
            return fmt::format("Apply the OpenSpec change in {}. It was drafted from {}, which prevails.",
                               package.handoff.feature.path, reviewed);
        default: return fmt::format("Read {}, then plan and implement it.", reviewed);
    }
}

}  // namespace

std::string agent_prompt(const Package& package) {
    const Handoff& handoff = package.handoff;
    std::string prompt = first_step(package);
    if (!calls_out(handoff.target.kind))
        prompt += fmt::format(" Keep to the decisions and mind the review in {}.", package.path_of(record_name));
    if (handoff.gate.state != GateState::passed) prompt += " The text has not passed a review, so ask about any gap.";
    if (handoff.mode == HandoffMode::full) prompt += " Verify each phase before you start the next.";
    return one_line(prompt);
}

std::string shell_word(std::string_view text) { return "'" + markdown::replace_all(text, "'", R"('\'')") + "'"; }

std::string start_command(const Handoff& handoff, std::string_view prompt, std::string_view start) {
    const CodingAgent* named = find_by(coding_agents, start, &CodingAgent::id);
    // spec-kit's own pointer to the current feature does not travel with a commit or a download.
    const std::string pointer = handoff.target.kind == TargetKind::spec_kit
                                    ? fmt::format("SPECIFY_FEATURE_DIRECTORY={} ", shell_word(handoff.feature.path))
                                    : "";
    return fmt::format("{}{} {}", pointer, named == nullptr ? start : named->start, shell_word(prompt));
}

std::string agent_command(const Package& package, std::string_view agent) {
    return start_command(package.handoff, agent_prompt(package), agent);
}

}  // namespace stemma
