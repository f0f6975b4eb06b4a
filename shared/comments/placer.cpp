#include "comments/placer.hpp"

#include "comments/thread.hpp"

namespace stemma {
namespace {

std::vector<AnchorPlace> place_with(AnchorTracker& tracker, const VersionGraph& graph,
                                    std::span<const Comment* const> comments, const Version& version,
                                    const EventReader& log, std::optional<std::string_view> typed) {
    std::vector<Anchor> anchors;
    for (const Comment* comment : comments) anchors.push_back(comment->is_on_title ? Anchor{} : comment->anchor);
    std::vector<AnchorPlace> places = tracker.place(graph, anchors, version, version_reader(log), typed);
    for (std::size_t i = 0; i < comments.size(); ++i) {
        const Version* titled = comments[i]->is_on_title ? graph.find(comments[i]->anchor.version_id) : nullptr;
        if (titled != nullptr) places[i] = {Passage{}, titled->title != version.title};
    }
    return places;
}

}  // namespace

std::vector<AnchorPlace> CommentPlacer::place(const Artifact& artifact, const Version& version, const EventReader& log,
                                              std::optional<std::string_view> typed) {
    if (artifact.comments.empty()) return {};
    return place_with(trackers_[artifact.id], artifact.graph, all_comments(artifact), version, log, typed);
}

std::vector<AnchorPlace> place_comments(const Artifact& artifact, std::span<const Comment* const> comments,
                                        const Version& version, const EventReader& log) {
    AnchorTracker tracker;
    return place_with(tracker, artifact.graph, comments, version, log, std::nullopt);
}

}  // namespace stemma
