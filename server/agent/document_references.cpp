#include "agent/document_references.hpp"

#include <ranges>

namespace stemma {

DocumentToCheck document_to_check(const AgentLog& log, const Document& document, const VersionId& version_id) {
    return {document.path, log.content_of(document, version_id).body,
            document.base ? std::optional(*document.base) : std::nullopt};
}

CheckOptions check_options(const SessionState& state, const std::stop_token& stop) {
    return {.documents = state.documents | std::views::transform(&Document::path) | std::ranges::to<std::vector>(),
            .stop = stop};
}

}  // namespace stemma
