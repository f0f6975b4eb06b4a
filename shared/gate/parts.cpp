#include "gate/parts.hpp"

#include <algorithm>

#include "text/plain.hpp"

namespace stemma {

std::string_view first_part(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) return text;
    const std::string_view most = whole_characters(text, max_bytes);
    for (const std::string_view seam : {"\n\n#", "\n\n", "\n"}) {
        const std::size_t at = most.rfind(seam);
        if (at != most.npos && at > most.size() / 2) return most.substr(0, at + 1);
    }
    return most;
}

Verdict join_verdicts(const std::vector<Verdict>& verdicts) {
    Verdict joined;
    for (const Verdict& verdict : verdicts) {
        joined.summary = verdict.summary;
        joined.judgements.insert(joined.judgements.end(), verdict.judgements.begin(), verdict.judgements.end());
        for (std::size_t index = 0; index < verdict.issues.size(); ++index) {
            const Issue& issue = verdict.issues[index];
            const auto same = std::ranges::find(joined.issues, issue.description, &Issue::description);
            if (same != joined.issues.end()) {
                same->severity = std::min(same->severity, issue.severity);
                continue;
            }
            if (verdict.repeats.contains(index)) joined.repeats[joined.issues.size()] = verdict.repeats.at(index);
            joined.issues.push_back(issue);
        }
    }
    return joined;
}

}  // namespace stemma
