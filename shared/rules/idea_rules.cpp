#include <algorithm>

#include <fmt/format.h>

#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {

Result<EventPayloads> create_ideas(const DecideContext& ctx, CollectionCreated collection,
                                   const std::vector<Content>& ideas, const Transform& transform,
                                   const std::vector<VersionRef>& sources, const CardMarks& marks) {
    const CollectionId collection_id = collection.id;
    EventPayloads payloads{std::move(collection)};
    for (std::size_t i = 0; i < ideas.size(); ++i) {
        Content content{std::string(trim(ideas[i].title)), normalize_text(ideas[i].body)};
        if (const auto fits = ctx.context.limits.check_idea(content); !fits) return propagate(fits);
        const ArtifactId id = derive_id(collection_id, fmt::format("[{}]", i));
        payloads.emplace_back(
            IdeaCreated{id, first_version({derive_id(id, "version"), std::move(content), transform}), sources});
        if (marks != CardMarks{}) payloads.emplace_back(IdeaMarked{.artifact_id = id, .marks = marks});
    }
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const AddIdeas& add) {
    constexpr std::size_t max_added = 500;
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    if (add.ideas.empty() || add.ideas.size() > max_added) {
        return refuse(ErrorCode::invalid_field, fmt::format("`ideas` must hold from 1 to {} ideas.", max_added));
    }
    return create_ideas(ctx, {.id = collection_id_of(ctx.command_id)}, add.ideas, {.name = "add_ideas"}, {},
                        {.kind = add.kind});
}

Result<EventPayloads> decide(const DecideContext& ctx, const MarkIdea& mark) {
    const Idea* idea = ctx.state.find_idea(mark.artifact_id);
    if (idea == nullptr) return refuse(ErrorCode::artifact_not_found);
    const CardMarks& old = idea->marks;
    const IdeaMarked marked{
        idea->id,
        mark.starred.value_or(idea->starred),
        mark.hidden.value_or(idea->hidden),
        {mark.pinned.value_or(old.pinned), mark.kind.value_or(old.kind), tidy_labels(mark.tags.value_or(old.tags)),
         tidy_labels(mark.aliases.value_or(old.aliases))}};
    for (const auto* labels : {&marked.marks.tags, &marked.marks.aliases}) {
        if (const auto fits = check_labels(*labels); !fits) return propagate(fits);
    }
    const bool is_same = marked.starred == idea->starred && marked.hidden == idea->hidden && marked.marks == old;
    return is_same ? EventPayloads{} : EventPayloads{marked};
}

Result<EventPayloads> decide(const DecideContext& ctx, const MoveIdea& move) {
    const SessionState& state = ctx.state;
    if (!move.after.empty() && !move.before.empty())
        return refuse(ErrorCode::invalid_field, "Give `after` or `before`, not both.");
    const ArtifactId& neighbour = move.before.empty() ? move.after : move.before;
    if (state.find_idea(move.artifact_id) == nullptr || (!neighbour.empty() && state.find_idea(neighbour) == nullptr))
        return refuse(ErrorCode::artifact_not_found);
    const auto predecessor = [&](const ArtifactId& id) {
        const auto place = std::ranges::find(state.idea_order, state.idea_indices.at(id));
        return place == state.idea_order.begin() ? ArtifactId() : state.ideas[*std::prev(place)].id;
    };
    const ArtifactId after = move.before.empty() ? move.after : predecessor(move.before);
    if (after == move.artifact_id || after == predecessor(move.artifact_id)) return EventPayloads{};
    return EventPayloads{IdeaMoved{move.artifact_id, after}};
}

}  // namespace stemma::rules
