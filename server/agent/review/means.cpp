#include "agent/review/means.hpp"

#include <algorithm>

#include "tools/tools.hpp"

namespace stemma {

bool ReviewMeans::shows_code() const {
    return resolver != nullptr && std::ranges::contains(tools, ReadFileTool::info.name);
}

EvidenceVerifier::Source ReviewMeans::sources(const std::string& document) const {
    return [this, document](const std::string& path) -> std::optional<std::string> {
        if (!shows_code() || files.listed_name(path) == files.listed_name(document)) return std::nullopt;
        auto text = resolver->source_of({path}, {}, {.stop = options.stop});
        return text ? std::optional(std::move(*text)) : std::nullopt;
    };
}

}  // namespace stemma
