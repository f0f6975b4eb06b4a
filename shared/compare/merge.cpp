#include "compare/merge.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "compare/alignment.hpp"
#include "markdown/formatting.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

bool is_insertion(const Change& change) { return change.begin == change.end; }

/// Whether the other side's `neighbour` already adds what `insertion` adds, at the same place.
bool includes(const Change& neighbour, const Change& insertion) {
    if (!is_insertion(insertion) || is_insertion(neighbour) || is_blank(insertion.text)) return false;
    return (insertion.begin == neighbour.begin && neighbour.text.starts_with(insertion.text)) ||
           (insertion.begin == neighbour.end && neighbour.text.ends_with(insertion.text));
}

struct SidedChange {
    AlignedChange change;
    bool is_ours = false;
};

/// Changes that bear on one another.
struct ChangeGroup {
    Change joint;  ///< Covers them all. Its text is what they come to, unless they clash.
    std::vector<SidedChange> changes;
    bool clashes = false;

    /// Takes `change` in, unless it lies beyond this group.
    bool absorb(const AlignedChange& change) {
        if (!clashes && (joint == change || includes(joint, change))) return true;
        if (!clashes && includes(change, joint)) {
            joint = static_cast<const Change&>(change);
            return true;
        }
        if (change.begin >= joint.end && change.end > joint.begin && !adds_beside_a_move(change)) return false;
        clashes = clashes || !change.text.empty() || !joint.text.empty();
        joint.end = std::max(joint.end, change.end);
        return true;
    }

    /// What is added at the edge of text that has moved may belong to that text.
    [[nodiscard]] bool adds_beside_a_move(const AlignedChange& change) const {
        return change.begin == joint.end && std::ranges::any_of(changes, [&](const SidedChange& each) {
                   const AlignedChange& other = each.change;
                   return other.end == change.begin &&
                          ((other.kind == AlignedChange::Kind::unsure && is_insertion(change)) ||
                           (change.kind == AlignedChange::Kind::unsure && is_insertion(other)));
               });
    }

    [[nodiscard]] bool is_only_formatted_by(bool ours) const {
        return std::ranges::all_of(changes, [&](const SidedChange& each) {
            return each.is_ours != ours || each.change.kind == AlignedChange::Kind::formatting;
        });
    }

    /// What one side made of the passage.
    [[nodiscard]] std::string wording(std::string_view base, bool ours) const {
        std::vector<Change> own;
        for (const auto& [change, is_ours] : changes) {
            if (is_ours == ours) own.push_back({change.begin - joint.begin, change.end - joint.begin, change.text});
        }
        return apply_changes(joint.place().of(base), own);
    }

    /// Nothing on a conflict.
    [[nodiscard]] std::optional<std::string> result(std::string_view base) const {
        if (!clashes) return std::string(joint.text);
        for (const bool ours : {true, false}) {
            if (is_only_formatted_by(ours))
                return format_like(joint.place().of(base), wording(base, ours), wording(base, !ours));
        }
        return std::nullopt;
    }
};

std::vector<ChangeGroup> find_groups(std::string_view base, std::string_view ours, std::string_view theirs) {
    std::vector<SidedChange> both;
    for (const bool is_ours : {true, false}) {
        const Alignment alignment(base, is_ours ? ours : theirs);
        for (const AlignedChange& change : alignment.changes()) both.push_back({change, is_ours});
    }
    sort_by(both, [](const SidedChange& each) { return std::pair(each.change.begin, each.change.end); });
    std::vector<ChangeGroup> groups;
    for (const SidedChange& each : both) {
        if (groups.empty() || !groups.back().absorb(each.change))
            groups.push_back({.joint = static_cast<const Change&>(each.change)});
        groups.back().changes.push_back(each);
    }
    return groups;
}

MergeOutline merge_sentences(std::string_view base, std::string_view ours, std::string_view theirs,
                             const NeedsChoice& needs_choice) {
    const auto is_held = [&](const SidedChange& each) {
        return needs_choice && needs_choice(each.change.place(), each.is_ours);
    };
    MergeOutline outline;
    std::size_t done = 0;
    for (const ChangeGroup& group : find_groups(base, ours, theirs)) {
        const Passage place = group.joint.place();
        outline.agreed += base.substr(done, place.begin - done);
        done = place.end;
        if (const auto result = std::ranges::any_of(group.changes, is_held) ? std::nullopt : group.result(base)) {
            outline.agreed += *result;
        } else {
            outline.conflicts.push_back({outline.agreed.size(), std::string(place.of(base)), group.wording(base, true),
                                         group.wording(base, false)});
        }
    }
    outline.agreed += base.substr(done);
    return outline;
}

}  // namespace

MergeOutline outline_merge(std::string_view base, std::string_view ours, std::string_view theirs,
                           const NeedsChoice& needs_choice) {
    if (ours == theirs || (ours == base && !needs_choice)) return {.agreed = std::string(theirs)};
    if (theirs == base && !needs_choice) return {.agreed = std::string(ours)};

    // An item that kept its old bullet would start a list of its own.
    BulletChange bullet = find_bullet_change(base, ours);
    if (bullet.from == 0) bullet = find_bullet_change(base, theirs);
    return merge_sentences(change_bullets(base, bullet), change_bullets(ours, bullet), change_bullets(theirs, bullet),
                           needs_choice);
}

std::optional<std::string> merge_text(std::string_view base, std::string_view ours, std::string_view theirs) {
    MergeOutline outline = outline_merge(base, ours, theirs);
    if (!outline.conflicts.empty()) return std::nullopt;
    return std::move(outline.agreed);
}

}  // namespace stemma
