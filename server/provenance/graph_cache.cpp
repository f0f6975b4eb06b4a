#include "provenance/graph_cache.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "store/stored_log.hpp"

namespace stemma {

void GraphCache::catch_up(const SessionId& id, ProvenanceBuilder& builder) const {
    for_each_stored_event(store_, id, builder.end().seq, [&](const Event& event) { builder.add(event); });
}

void GraphCache::forget_after_erasure() {
    if (const std::size_t count = store_.erasure_count(); std::exchange(erasures_, count) == count) return;
    recent_.clear();
    digests_.clear();
}

void GraphCache::with_builder(const SessionId& id, const std::function<void(ProvenanceBuilder&)>& use) {
    constexpr std::size_t most_kept = 8;
    std::shared_ptr<Recent> entry;
    {
        const std::scoped_lock lock(mutex_);
        forget_after_erasure();
        const auto found = std::ranges::find(recent_, id, &Recent::id);
        entry = found == recent_.end() ? std::make_shared<Recent>(id) : *found;
        recent_.remove(entry);
        recent_.push_front(entry);
        if (recent_.size() > most_kept) recent_.pop_back();
    }
    const std::scoped_lock lock(entry->mutex);
    catch_up(id, entry->builder);
    use(entry->builder);
}

std::shared_ptr<const SessionDigest> GraphCache::digest(const SessionId& id) {
    std::shared_ptr<const SessionDigest> known;
    {
        const std::scoped_lock lock(mutex_);
        forget_after_erasure();
        if (const auto found = digests_.find(id); found != digests_.end()) known = found->second;
    }
    if (known && store_.events_after(id, known->seq).empty()) return known;

    const auto made = std::make_shared<SessionDigest>();
    with_builder(id, [&](const ProvenanceBuilder& builder) {
        *made = {builder.end().seq, outline_session(builder)};
        for (const ProvenanceNode& node : made->outline.graph.nodes) {
            if (node.kind == NodeKind::document)
                made->heads[node.opens.artifact_id] = builder.head_events(node.opens.artifact_id);
        }
    });
    const std::scoped_lock lock(mutex_);
    return digests_[id] = made;
}

std::vector<SessionSummary> GraphCache::sessions(const Rights& reader, const ProjectId& project_id) const {
    return store_.sessions(reader, {.project_id = project_id, .limit = std::numeric_limits<std::int64_t>::max()});
}

ProvenanceGraph GraphCache::of_project(const Rights& reader, const ProjectId& project_id) {
    std::vector<OutlinedSession> outlined;
    for (const SessionSummary& session : sessions(reader, project_id) | std::views::reverse) {
        const auto whole = digest(session.id);
        outlined.push_back({session.id, session.topic, session.author, session.created_at, {whole, &whole->outline}});
    }
    return project_graph(outlined);
}

}  // namespace stemma
