// What holds for ideas and documents alike. A completed session takes these too: an edit that was typed before
// the Yes may arrive after it.

#include <algorithm>
#include <iterator>

#include "session/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

constexpr std::size_t max_locks = 100;

Result<const Version*> require_version(const Artifact& artifact, const Id& version_id) {
    if (const Version* version = artifact.graph.find(version_id)) return version;
    return refuse(Fault::not_found, "version_not_found", "This artifact has no such version. Check its lineage.");
}

bool is_document(const Case& at, const Artifact& artifact) { return at.state.find_document(artifact.id) != nullptr; }

Result<> check_draft(const Case& at, const Artifact& artifact, const Draft& draft) {
    if (artifact.graph.find(draft.id) != nullptr) return id_taken();
    const Limits& limits = at.context.limits;
    return is_document(at, artifact) ? limits.check_document(draft.content) : limits.check_idea(draft.content);
}

// The fields that the person has not settled are merged three-way.
Result<Content> merged_content(const Case& at, const Artifact& artifact, const Version& one, const Version& other,
                               const Merge& merge) {
    const auto side = [&](const Version& version) {
        Content content = read_content(artifact, version, at.context.log);
        if (merge.body) content.body = normalize_text(*merge.body);
        if (merge.title) content.title = trim(*merge.title);
        return content;
    };
    auto merged = merge_content(side(artifact.graph.common_ancestor(one.id, other.id)), side(one), side(other));
    if (merged && !merge.title && is_document(at, artifact)) {
        merged->title = title_after({merged->title, read_content(artifact, one, at.context.log).body}, merged->body);
    }
    if (merged) return std::move(*merged);
    return refuse(Fault::conflict, "merge_conflict",
                  "Both versions change the same passage or title. Send the `title` and `body` that settle it.");
}

Draft draft_of(const Case& at, const Artifact& artifact, const Edit& edit, const Content& before) {
    Content content{before.title, edit.body ? normalize_text(*edit.body) : before.body};
    if (is_document(at, artifact)) content.title = title_after(before, content.body);
    if (edit.title) content.title = trim(*edit.title);
    // The sender counts on a version with this id, but one that changes nothing is nobody's edit.
    const Transform transform{.name = edit.made_on_disk ? "changed_on_disk" : "edit", .automatic = content == before};
    return {at.command_id, std::move(content), transform};
}

Result<Facts> edit_foreseen_merge(const Case& at, const Artifact& artifact, const Edit& edit) {
    const Content& before = edit.base_merge->content;
    const Draft merged{edit.base, {before.title, normalize_text(before.body)}, automatic_merge(Author::human)};
    VersionRecord base = first_version(merged);
    // One of its parents may be another merge that only the browser made.
    for (const Id& parent : edit.base_merge->parents) {
        const bool fits = base.parents.size() < 2 && !std::ranges::contains(base.parents, parent);
        if (fits && artifact.graph.find(parent) != nullptr) base.parents.push_back(parent);
    }
    if (base.parents.empty() || !is_uuid(base.id) || base.id == at.command_id)
        return pass_on(require_version(artifact, edit.base));
    const Draft draft = draft_of(at, artifact, edit, merged.content);
    return check_draft(at, artifact, merged).and_then([&] { return check_draft(at, artifact, draft); }).transform([&] {
        return facts_of(artifact,
                        place_edit(artifact.graph, base, draft, artifact.locks, version_reader(at.context.log)));
    });
}

// The wordings that ceased to be locked because the head changed, and not because somebody unlocked them.
std::vector<std::string> displaced_locks(const Artifact& artifact, const EventReader& log) {
    std::vector<std::string> displaced;
    std::vector<std::string> locks;
    for (const Seq seq : artifact.lock_changes) {
        const Event change = log(seq);
        const Event cause = log(seq - 1);
        if (cause.command_id == change.command_id && std::holds_alternative<HeadPlaced>(cause.fact))
            std::ranges::move(locks, std::back_inserter(displaced));
        locks = std::get<LocksChanged>(change.fact).locks;
        std::erase_if(displaced, [&](const std::string& text) { return std::ranges::contains(locks, text); });
    }
    return displaced;
}

// Nothing if they stay as they are.
std::optional<std::vector<std::string>> locks_at(const Case& at, const Artifact& artifact, const Version& new_head) {
    std::vector<std::string> displaced = displaced_locks(artifact, at.context.log);
    if (displaced.empty()) return std::nullopt;
    auto locks = restore_locks(artifact.locks, std::move(displaced),
                               read_content(artifact, artifact.graph.head(), at.context.log),
                               read_content(artifact, new_head, at.context.log));
    return locks == artifact.locks ? std::nullopt : std::optional(std::move(locks));
}

}  // namespace

std::unexpected<Error> no_such_artifact() {
    return refuse(Fault::not_found, "artifact_not_found", "This session has no such artifact. Check its id or path.");
}

Result<const Artifact*> require_artifact(const SessionState& state, const Id& artifact_id) {
    if (const Artifact* artifact = state.find_artifact(artifact_id)) return artifact;
    return no_such_artifact();
}

Result<std::pair<const Version*, const Version*>> require_two_versions(const Artifact& artifact,
                                                                       const std::vector<Id>& ids) {
    if (ids.size() != 2 || ids[0] == ids[1])
        return refuse(Fault::invalid, "invalid_field", "`versions` must name two different versions.");
    return require_version(artifact, ids[0]).and_then([&](const Version* one) {
        return require_version(artifact, ids[1]).transform([&](const Version* other) { return std::pair(one, other); });
    });
}

Result<GraphChange> revise(const Case& at, const Artifact& artifact, const Version& base, const Draft& draft) {
    return check_draft(at, artifact, draft).transform([&] {
        return place_edit(artifact.graph, base, draft, artifact.locks, version_reader(at.context.log));
    });
}

Facts facts_of(const Artifact& artifact, GraphChange change) {
    Facts facts;
    for (VersionRecord& version : change.added) facts.emplace_back(VersionAdded{artifact.id, std::move(version)});
    facts.emplace_back(HeadPlaced{artifact.id, change.head.empty() ? artifact.graph.head().id : change.head,
                                  std::move(change.unsettled), std::move(change.settled)});
    if (change.locks) facts.emplace_back(LocksChanged{artifact.id, std::move(*change.locks)});
    return facts;
}

Result<Facts> judge(const Case& at, const Edit& edit) {
    const auto artifact = require_artifact(at.state, edit.artifact_id);
    if (!artifact) return pass_on(artifact);
    if (!edit.title && !edit.body) return refuse(Fault::invalid, "invalid_field", "Send a `title`, a `body` or both.");
    const auto base = require_version(**artifact, edit.base);
    if (!base) return edit.base_merge ? edit_foreseen_merge(at, **artifact, edit) : pass_on(base);

    const Draft draft = draft_of(at, **artifact, edit, read_content(**artifact, **base, at.context.log));
    if (edit.as_branch) {
        return check_draft(at, **artifact, draft).transform([&] {
            return facts_of(**artifact,
                            place_branch((*artifact)->graph, **base, draft, version_reader(at.context.log)));
        });
    }
    auto change = revise(at, **artifact, **base, draft);
    if (!change) return pass_on(change);
    return facts_of(**artifact, std::move(*change));
}

Result<Facts> judge(const Case& at, const SetHead& set) {
    const auto artifact = require_artifact(at.state, set.artifact_id);
    const auto version =
        artifact.and_then([&](const Artifact* found) { return require_version(*found, set.version_id); });
    if (!version) return pass_on(version);
    const VersionGraph& graph = (*artifact)->graph;
    if (set.version_id == graph.head().id) return Facts{};
    GraphChange change = move_head(graph, **version);
    change.locks = locks_at(at, **artifact, **version);
    return facts_of(**artifact, std::move(change));
}

Result<Facts> judge(const Case& at, const Merge& merge) {
    const auto artifact = require_artifact(at.state, merge.artifact_id);
    const auto sides =
        artifact.and_then([&](const Artifact* found) { return require_two_versions(*found, merge.versions); });
    if (!sides) return pass_on(sides);
    const auto& [one, other] = *sides;
    auto content = merged_content(at, **artifact, *one, *other, merge);
    if (!content) return pass_on(content);

    const Draft draft{at.command_id, std::move(*content), {.name = "merge", .automatic = !merge.title && !merge.body}};
    if (const auto fits = check_draft(at, **artifact, draft); !fits) return pass_on(fits);
    return facts_of(**artifact, place_merge((*artifact)->graph, *one, *other, draft, (*artifact)->locks,
                                            version_reader(at.context.log)));
}

Result<Facts> judge(const Case& at, const Lock& lock) {
    const auto artifact = require_artifact(at.state, lock.artifact_id);
    if (!artifact) return pass_on(artifact);
    std::vector<std::string> locks = (*artifact)->locks;
    const std::string text = normalize_text(trim(lock.text));
    if (std::ranges::contains(locks, text)) return Facts{};
    if (text.empty() || !holds(read_content(**artifact, (*artifact)->graph.head(), at.context.log), text)) {
        return refuse(Fault::conflict, "text_not_found",
                      "Only the whole title, or a passage that the text now holds, can be locked.");
    }
    if (locks.size() == max_locks)
        return refuse(Fault::too_large, "too_large", "An artifact takes at most 100 locks. Unlock one first.");
    locks.push_back(text);
    return Facts{LocksChanged{lock.artifact_id, std::move(locks)}};
}

Result<Facts> judge(const Case& at, const Unlock& unlock) {
    return require_artifact(at.state, unlock.artifact_id).transform([&](const Artifact* artifact) {
        std::vector<std::string> locks = artifact->locks;
        if (std::erase(locks, normalize_text(trim(unlock.text))) == 0) return Facts{};
        return Facts{LocksChanged{artifact->id, std::move(locks)}};
    });
}

}  // namespace stemma::rules
