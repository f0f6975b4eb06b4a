#include "foundations/mentions.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "base/sort.hpp"
#include "memory/terms.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_former_titles = 8;

std::size_t hash_of_cards(const SessionState& state) {
    std::size_t hash = 0;
    const auto add = [&](std::string_view text) { hash = (hash * 31) + std::hash<std::string_view>()(text) + 1; };
    for (const Idea& idea : state.ideas) {
        add(idea.graph.head().id);
        add(idea.hidden ? "hidden" : "");
        add(name_of(idea.marks.kind));
        for (const std::string& alias : idea.marks.aliases) add(alias);
    }
    return hash;
}

std::vector<ReadCard> former_cards(const SessionState& state, const EventReader& log) {
    std::vector<ReadCard> cards;
    for (const Idea& idea : state.ideas) {
        const std::size_t first = cards.size();
        if (idea.hidden) cards.push_back({&idea, read_content(idea, idea.graph.head(), log)});
        for (const HeadChange& change : idea.head_changes | std::views::reverse) {
            const std::string& title = idea.graph.versions()[change.from].title;
            const auto has_title = [&](const ReadCard& each) { return each.content.title == title; };
            if (title == idea.title() || std::ranges::any_of(std::span(cards).subspan(first), has_title)) continue;
            cards.push_back({&idea, {title}});
            if (cards.size() - first == max_former_titles) break;
        }
    }
    return cards;
}

void sort_distinct(std::vector<std::size_t>& numbers) {
    sort_by(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

std::vector<std::size_t> telling_terms(std::string_view text) {
    constexpr std::size_t least_bytes = 3;
    constexpr std::string_view in_any_text =
        " all alway alwai any ani but did each ever everi every had her him his into may must never now off one onli "
        "only out she than them then there they too two use who would ";
    std::vector<std::size_t> terms;
    for_each_term(text, [&](const std::string& term) {
        if (term.size() >= least_bytes && !in_any_text.contains(' ' + term + ' '))
            terms.push_back(std::hash<std::string>()(term));
    });
    sort_distinct(terms);
    return terms;
}

}  // namespace

Mentions::Finder::Finder(const SessionState& state, const std::vector<ReadCard>& cards) : names(cards) {
    ideas.reserve(cards.size());
    for (const ReadCard& card : cards) ideas.push_back(static_cast<std::size_t>(card.idea - state.ideas.data()));
}

std::vector<std::size_t> Mentions::Finder::find(std::string_view text) const {
    if (ideas.empty()) return {};
    std::vector<std::size_t> found = names.named_in(text);
    for (std::size_t& each : found) each = ideas[each];
    sort_distinct(found);
    return found;
}

void Mentions::follow(const SessionState& state, const EventReader& log) {
    // Each save leaves a text behind that is seldom asked for again.
    const std::size_t room = (4 * state.documents.size()) + state.ideas.size() + 256;
    if (named_.size() > room) named_.clear();
    if (terms_.size() > room) terms_.clear();

    const std::size_t hash = hash_of_cards(state);
    if (cards_hash_ == hash) return;
    cards_hash_ = hash;
    Finder present(state, read_cards(state, log));
    Finder former(state, former_cards(state, log));
    if (present == present_ && former == former_) return;
    present_ = std::move(present);
    former_ = std::move(former);
    named_.clear();
}

std::string Mentions::read(const Document& document, const Version& version, const EventReader& log) {
    std::string body = read_content(document, version, log).body;
    bytes_read_ += body.size();
    return body;
}

const Mentions::Named& Mentions::named_in(const Document& document, const Version& version, const EventReader& log) {
    const auto [known, is_new] = named_.try_emplace(version.fingerprint);
    if (is_new && !(present_.ideas.empty() && former_.ideas.empty())) {
        const std::string body = read(document, version, log);
        known->second = {present_.find(body), former_.find(body)};
    }
    return known->second;
}

bool Mentions::uses(const Document& document, const std::string& statement, const EventReader& log) {
    const Version& head = document.graph.head();
    if (!terms_.contains(head.fingerprint)) terms_[head.fingerprint] = telling_terms(read(document, head, log));
    if (!terms_.contains(statement)) terms_[statement] = telling_terms(statement);
    const Terms& text = terms_.at(head.fingerprint);
    const Terms& wanted = terms_.at(statement);
    const auto shared = static_cast<std::size_t>(
        std::ranges::count_if(wanted, [&](std::size_t term) { return std::ranges::binary_search(text, term); }));
    return shared > 0 && shared >= std::min<std::size_t>(wanted.size(), 2) && 4 * shared >= wanted.size();
}

}  // namespace stemma
