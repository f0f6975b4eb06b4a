#include "projects/project.hpp"

namespace stemma {

MemorySources Project::session_memory(const std::string& private_reader) const {
    return {.sessions = store_.decisions(id, private_reader), .file_supersessions = store_.file_supersessions(id)};
}

MemorySources Project::memory(const std::string& private_reader, const std::string& /*feature_path*/) const {
    return session_memory(private_reader);
}

StandingDecisions Project::decisions_for_models(const std::string& feature_path) const {
    return gather_decisions(memory("", feature_path));
}

}  // namespace stemma
