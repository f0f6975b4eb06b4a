#include "projects/project.hpp"

#include <algorithm>

#include "foundations/lapsed.hpp"
#include "foundations/writing_context.hpp"
#include "tools/tools.hpp"

namespace stemma {

MemorySources Project::session_memory(const std::string& private_reader) const {
    return {.sessions = store_.decisions(id, private_reader), .file_supersessions = store_.file_supersessions(id)};
}

MemorySources Project::memory(const std::string& private_reader, const std::string& feature_path) const {
    MemorySources sources = session_memory(private_reader);
    sources.adrs = decisions_in(decision_files.adrs());
    sources.records = decision_files.of_feature(feature_path);
    return sources;
}

StandingDecisions Project::decisions_for_models(const std::string& feature_path) const {
    const bool may_read = !std::ranges::contains(settings().disabled_tools, ReadFileTool::info.name);
    return gather_decisions(may_read ? memory("", feature_path) : session_memory(""));
}

std::vector<LapsedDecision> Project::lapsed_for(const SessionState& state, const EventReader& log) const {
    const auto was_given_some = [&](const Document& each) {
        return WritingContext().follow(state, each, log).has_standing_decisions();
    };
    if (std::ranges::none_of(state.documents, was_given_some)) return {};
    return lapsed_among(decisions_for_models(state.feature_path));
}

}  // namespace stemma
