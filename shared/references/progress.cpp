#include "references/progress.hpp"

#include <algorithm>
#include <set>

#include "references/status.hpp"

namespace stemma {
namespace {

/// A design that gives a function new parameters is a mismatch until that is done, and is then no decay.
std::optional<Standing> standing_of(ReferenceStatus now, bool was_planned, bool was_there) {
    switch (now) {
        case ReferenceStatus::built: return Standing::built;
        case ReferenceStatus::absent: return Standing::to_build;
        case ReferenceStatus::gone: return Standing::gone;
        case ReferenceStatus::changed: return was_planned ? Standing::built : Standing::changed;
        case ReferenceStatus::mismatch: return was_there ? Standing::changed : Standing::to_build;
        case ReferenceStatus::found: break;
    }
    return std::nullopt;
}

}  // namespace

HandoffProgress progress_between(std::span<const ResolvedReference> then, std::span<const ResolvedReference> now) {
    std::set<std::string> planned;
    std::set<std::string> there;
    for (const ResolvedReference& each : then) (is_wrong(each, true) ? planned : there).insert(claim_key(each));
    std::set<std::pair<std::string, Standing>> counted;
    std::vector<TrackedReference> tracked;
    for (const ResolvedReference& each : now) {
        const std::string key = claim_key(each);
        const auto standing = standing_of(each.status, planned.contains(key), there.contains(key));
        if (!standing || each.is_excused) continue;
        // A design says once in which file a name goes, and then uses the name alone.
        if (counted.emplace(each.kind == ReferenceKind::symbol ? each.text : key, *standing).second)
            tracked.push_back({each, *standing});
    }
    const auto count = [&](Standing standing) {
        return static_cast<std::size_t>(std::ranges::count(tracked, standing, &TrackedReference::standing));
    };
    return {.built = count(Standing::built),
            .to_build = count(Standing::to_build),
            .gone = count(Standing::gone),
            .changed = count(Standing::changed),
            .references = std::move(tracked)};
}

}  // namespace stemma
