#include "lineage/anchor_tracker.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "base/find.hpp"
#include "compare/anchor.hpp"

namespace stemma {
namespace {

constexpr std::size_t answers_kept = 8;
/// How much unchanged text on each side of a change is aligned with it.
constexpr std::size_t context_bytes = 4096;

/// For each version, the next one on its way to the target. A version that leads there goes forwards, by first
/// parents where it can. Any other goes back until it meets one that does.
class Routes {
public:
    Routes(const VersionGraph& graph, std::size_t target)
        : target_(target), next_(graph.versions().size()), leads_there_(next_.size()) {
        const std::vector<Version>& versions = graph.versions();
        for (std::size_t i = 1; i < next_.size(); ++i) next_[i] = versions[i].parents.front();
        for (std::vector<std::pair<std::size_t, std::size_t>> open{{target, target}}; !open.empty();) {
            const auto [index, child] = open.back();
            open.pop_back();
            if (leads_there_[index]) continue;
            leads_there_[index] = true;
            next_[index] = child;
            for (const std::size_t parent : versions[index].parents | std::views::reverse)
                open.emplace_back(parent, index);
        }
    }

    [[nodiscard]] std::size_t next(std::size_t index) const { return next_[index]; }

    [[nodiscard]] bool passes(std::size_t from, std::size_t via) const {
        while (from != via && from != target_) from = next_[from];
        return from == via;
    }

    /// Grows along every route, and is greatest at the target.
    [[nodiscard]] std::size_t progress(std::size_t index) const {
        return leads_there_[index] ? next_.size() + index : next_.size() - 1 - index;
    }
    [[nodiscard]] std::size_t index_at(std::size_t progress) const {
        return progress >= next_.size() ? progress - next_.size() : next_.size() - 1 - progress;
    }

private:
    std::size_t target_;
    std::vector<std::size_t> next_;
    std::vector<bool> leads_there_;
};

/// All of `before` that a change may have touched, wherever among repeated text it was made.
Passage changed_part(std::string_view before, std::string_view after) {
    const std::size_t shorter = std::min(before.size(), after.size());
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const auto end = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
    return {std::min(start, shorter - end), before.size() - std::min(end, shorter - start)};
}

Passage widened(Passage passage, std::size_t bytes, std::string_view text) {
    return {passage.begin - std::min(passage.begin, bytes), std::min(passage.end + bytes, text.size())};
}

}  // namespace

/// From one text to the next.
class AnchorTracker::Step {
public:
    Step(const VersionGraph& graph, const VersionReader& read, const Version& from, std::string_view before,
         std::string_view after)
        : graph_(graph),
          read_(read),
          from_(from),
          before_(before),
          after_(after),
          changed_(changed_part(before, after)),
          near_(widened(changed_, context_bytes, before)),
          window_(near_) {}

    void take(const std::vector<Trail*>& trails) && {
        if (before_ == after_) return;
        for (const Trail* trail : trails) {
            if (const auto& passage = trail->place.passage; passage && passage->overlaps(near_))
                window_ = {std::min(window_.begin, passage->begin), std::max(window_.end, passage->end)};
        }
        window_ = lines_holding(before_, window_);
        for (Trail* trail : trails) {
            if (const auto passage = trail->place.passage) move(*trail, *passage);
            if (!trail->place.is_intact()) attach_again(*trail);
        }
    }

private:
    /// For an offset that lies after the change.
    [[nodiscard]] std::size_t shifted(std::size_t offset) const { return offset + after_.size() - before_.size(); }
    /// For a passage that holds the change.
    [[nodiscard]] Passage grown(Passage passage) const { return {passage.begin, shifted(passage.end)}; }

    [[nodiscard]] bool recurs_outside(std::string_view text) const {
        return before_.substr(0, window_.begin).contains(text) || before_.substr(window_.end).contains(text);
    }

    Carried carry_over(Passage passage) {
        if (!passage.overlaps(near_)) {
            return {Carried::Status::kept,
                    passage.end <= near_.begin ? passage : Passage{shifted(passage.begin), shifted(passage.end)}};
        }
        // What is unique within the window could pass for moved when it is only a lookalike.
        if (passage.overlaps(changed_) && recurs_outside(passage.of(before_))) {
            if (!whole_) whole_.emplace(before_, after_);
            return carry(*whole_, passage);
        }
        if (!within_) within_.emplace(window_.of(before_), grown(window_).of(after_));
        Carried carried = carry(*within_, {passage.begin - window_.begin, passage.end - window_.begin});
        carried.place = {carried.place.begin + window_.begin, carried.place.end + window_.begin};
        return carried;
    }

    void move(Trail& trail, Passage passage) {
        const Carried carried = carry_over(passage);
        trail.place.passage = carried.is_detached() ? std::nullopt : std::optional(carried.place);
        if (carried.is_kept()) return;
        Wording& left = trail.place.is_reworded ? trail.last : trail.quoted;
        left = {{from_.id, passage}, std::string(passage.of(before_))};
        trail.place.is_reworded = trail.place.passage && carried.place.of(after_) != trail.quoted.text;
        if (trail.place.passage) trail.last = {};
    }

    void attach_again(Trail& trail) {
        const std::optional<Passage> present = trail.place.passage;
        if (const auto found = find_again(trail.quoted); found && (!present || found->overlaps(*present))) {
            trail.place = {found, false};
        } else if (const auto reworded = present ? std::nullopt : find_again(trail.last)) {
            trail.place = {reworded, true};
        }
        if (trail.place.passage) trail.last = {};
    }

    /// The version that last had the wording also had its lookalikes, so an alignment with that tells them apart.
    std::optional<Passage> find_again(const Wording& wording) {
        const auto& [version_id, passage] = wording.anchor;
        if (version_id.empty() || version_id == from_.id ||
            !widened(grown(changed_), wording.text.size(), after_).of(after_).contains(wording.text))
            return std::nullopt;
        Earlier& earlier = earlier_[version_id];
        if (!earlier.alignment) {
            earlier.body = read_content(graph_, graph_.at(version_id), read_).body;
            earlier.alignment.emplace(earlier.body, after_);
        }
        const Carried carried = carry(*earlier.alignment, passage);
        return carried.is_kept() ? std::optional(carried.place) : std::nullopt;
    }

    struct Earlier {
        std::string body;
        std::optional<Alignment> alignment;
    };

    const VersionGraph& graph_;
    const VersionReader& read_;
    const Version& from_;
    std::string_view before_;
    std::string_view after_;
    // Of `before_`. Each holds the one above it.
    Passage changed_;
    Passage near_;
    Passage window_;
    std::optional<Alignment> within_;
    std::optional<Alignment> whole_;
    std::map<VersionId, Earlier> earlier_;
};

const std::string& AnchorTracker::body_of(const VersionGraph& graph, const Version& version,
                                          const VersionReader& read) {
    if (version.fingerprint == body_fingerprint_) return body_;
    if (version.splice_depth > 0 && graph.versions()[version.parents.front()].fingerprint == body_fingerprint_) {
        apply_splice(body_, read(version.seq).splice.value());
    } else {
        body_ = read_content(graph, version, read).body;
    }
    body_fingerprint_ = version.fingerprint;
    return body_;
}

// Only along first parents is the way to an earlier target the start of the way to this one.
const AnchorTracker::Answer* AnchorTracker::nearest_answer(const VersionGraph& graph, const Version& target) const {
    for (const Version* version = &target;; version = &graph.versions()[version->parents.front()]) {
        const Answer* known = find_by(answers_, version->id, &Answer::version_id);
        if (known != nullptr || version->parents.empty()) return known;
    }
}

std::vector<AnchorTracker::Trail> AnchorTracker::follow(const VersionGraph& graph, std::span<const Anchor> anchors,
                                                        const Version& target, const VersionReader& read) {
    const Routes routes(graph, graph.index_of(target.id));
    const Answer* known = nearest_answer(graph, target);
    std::vector<Trail> trails(anchors.size());
    std::map<std::size_t, std::vector<Trail*>> waiting;  // By the progress of the version that they have reached.
    for (std::size_t i = 0; i < anchors.size(); ++i) {
        if (anchors[i].version_id.empty()) continue;
        std::size_t start = graph.index_of(anchors[i].version_id);
        if (known != nullptr && i < known->trails.size() && known->trails[i].origin == anchors[i] &&
            (known->version_id == target.id || routes.passes(start, graph.index_of(known->version_id)))) {
            trails[i] = known->trails[i];
            start = graph.index_of(known->version_id);
        } else {
            trails[i] = {anchors[i], {anchors[i].passage}};
        }
        waiting[routes.progress(start)].push_back(&trails[i]);
    }
    while (!waiting.empty()) {
        const auto reached = waiting.extract(waiting.begin());
        const std::size_t index = routes.index_at(reached.key());
        const Version& from = graph.versions()[index];
        if (from.id == target.id) break;
        const std::string before = body_of(graph, from, read);
        Step(graph, read, from, before, body_of(graph, graph.versions()[routes.next(index)], read))
            .take(reached.mapped());
        std::ranges::copy(reached.mapped(), std::back_inserter(waiting[routes.progress(routes.next(index))]));
    }
    return trails;
}

std::vector<AnchorPlace> AnchorTracker::place(const VersionGraph& graph, std::span<const Anchor> anchors,
                                              const Version& target, const VersionReader& read,
                                              std::optional<std::string_view> typed) {
    std::vector<Trail> trails = follow(graph, anchors, target, read);
    std::erase_if(answers_, [&](const Answer& each) { return each.version_id == target.id; });
    if (answers_.size() == answers_kept) answers_.erase(answers_.begin());
    answers_.push_back({target.id, trails});
    if (typed) {
        std::vector<Trail*> all;
        all.reserve(trails.size());
        for (Trail& trail : trails) all.push_back(&trail);
        Step(graph, read, target, body_of(graph, target, read), *typed).take(all);
    }
    return trails | std::views::transform(&Trail::place) | std::ranges::to<std::vector>();
}

}  // namespace stemma
