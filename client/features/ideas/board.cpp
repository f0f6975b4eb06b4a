#include "features/ideas/board.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/names.hpp"

namespace stemma::app {
namespace {

using Heading = CardGroup::Heading;

struct GroupName {
    std::string key;
    Heading heading = Heading::none;
    std::string_view text;
};

GroupName batch_of(const Idea& idea, const Collection& collection) {
    if (collection.author == Author::human) return {"by hand", Heading::by_hand};
    if (was_proposed(idea)) return {"proposed", Heading::proposed};
    return {collection.id, Heading::brief, collection.brief};
}

GroupName group_of(const SessionState& state, std::size_t index, Grouping grouping) {
    const Idea& idea = state.ideas[index];
    if (grouping == Grouping::kind) return {std::string(name_of(idea.marks.kind)), Heading::kind};
    if (grouping == Grouping::tag) {
        const std::string_view tag = idea.marks.tags.empty() ? std::string_view() : idea.marks.tags.front();
        return {label_key(tag), Heading::tag, tag};
    }
    const auto next = std::ranges::upper_bound(state.collections, index, {}, &Collection::first_idea);
    return batch_of(idea, *std::prev(next));
}

/// Whether each card still stands among those that it came with.
bool keeps_batches(const SessionState& state) {
    const std::vector<std::size_t>& order = state.idea_order;
    for (std::size_t place = 0; place < order.size(); ++place) {
        if (order[place] != place &&
            group_of(state, order[place], Grouping::batch).key != group_of(state, place, Grouping::batch).key)
            return false;
    }
    return true;
}

/// Kinds stand in their own order, and the cards without a tag come last.
std::vector<CardGroup> in_order(const SessionState& state, std::vector<CardGroup> groups, Grouping grouping) {
    const auto rank = [&](const CardGroup& group) -> std::size_t {
        if (grouping == Grouping::kind) return static_cast<std::size_t>(state.ideas[group.cards.front()].marks.kind);
        return grouping == Grouping::tag && group.text.empty() ? 1 : 0;
    };
    std::vector<CardGroup> ordered;
    ordered.reserve(groups.size());
    for (std::size_t wanted = 0; wanted < names_of(CardKind{}).size(); ++wanted) {
        for (CardGroup& group : groups) {
            if (!group.cards.empty() && rank(group) == wanted) ordered.push_back(std::exchange(group, {}));
        }
    }
    return ordered;
}

}  // namespace

bool CardFilter::admits(const Idea& idea) const {
    const CardMarks& marks = idea.marks;
    return (!bible || is_of_bible(marks.kind)) && (!pinned || marks.pinned) && (!starred || idea.starred) &&
           (!kind || marks.kind == kind) &&
           (tag.empty() || std::ranges::contains(marks.tags, label_key(tag), label_key));
}

bool was_proposed(const Idea& idea) { return idea.graph.versions().front().transform.name == proposed_card_transform; }

std::vector<CardGroup> arrange_cards(const SessionState& state, const BoardView& view,
                                     const std::function<bool(const Idea&)>& has_text) {
    const bool keeps_order = view.grouping == Grouping::none;
    const bool has_headings = !keeps_order || keeps_batches(state);
    std::vector<CardGroup> groups;
    std::unordered_map<std::string, std::size_t> places;
    for (const std::size_t index : state.idea_order) {
        const Idea& idea = state.ideas[index];
        if ((idea.hidden && !view.shows_hidden) || !view.filter.admits(idea) || !has_text(idea)) continue;
        const GroupName name = has_headings ? group_of(state, index, view.grouping) : GroupName{};
        if (keeps_order && !places.contains(name.key)) places.clear();
        const auto [place, is_new] = places.try_emplace(name.key, groups.size());
        if (is_new) groups.push_back({name.heading, std::string(name.text)});
        groups[place->second].cards.push_back(index);
    }
    return in_order(state, std::move(groups), view.grouping);
}

std::vector<std::string> tags_in(const SessionState& state) {
    std::vector<std::string> tags;
    std::vector<std::size_t> uses;
    std::unordered_map<std::string, std::size_t> places;
    for (const Idea& idea : state.ideas) {
        if (idea.hidden) continue;
        for (const std::string& tag : idea.marks.tags) {
            const auto [place, is_new] = places.try_emplace(label_key(tag), tags.size());
            if (is_new) tags.push_back(tag);
            uses.resize(tags.size());
            ++uses[place->second];
        }
    }
    std::vector<std::string> most_used;
    while (most_used.size() < std::min(tags.size(), max_listed_tags)) {
        const auto most = std::ranges::max_element(uses);
        most_used.push_back(std::move(tags[most - uses.begin()]));
        *most = 0;
    }
    return most_used;
}

}  // namespace stemma::app
