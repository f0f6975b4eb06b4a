// Cards that a model proposes for the bible, and what a person makes of them.

#include <algorithm>
#include <unordered_set>

#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

/// A model's aliases are cut to the limits, where a person's would be refused.
std::vector<std::string> fitting_aliases(std::vector<std::string> aliases, std::string_view title) {
    std::erase_if(aliases, [&](const std::string& alias) {
        return alias.size() > max_card_label_bytes || label_key(alias) == label_key(title);
    });
    aliases = tidy_labels(aliases);
    aliases.resize(std::min(aliases.size(), max_card_labels));
    return aliases;
}

/// Two people may share an alias, such as "the captain", so it takes a title to make two cards one.
class KnownNames {
public:
    void add(std::string_view title, const std::vector<std::string>& aliases) {
        titles_.insert(label_key(title));
        for (const std::string& alias : aliases) aliases_.insert(label_key(alias));
    }

    [[nodiscard]] bool has(const CardProposal& card) const {
        const auto is_title = [&](const std::string& name) { return titles_.contains(label_key(name)); };
        return is_title(card.title) || aliases_.contains(label_key(card.title)) ||
               std::ranges::any_of(card.aliases, is_title);
    }

private:
    std::unordered_set<std::string> titles_;
    std::unordered_set<std::string> aliases_;
};

bool is_same_card(const CardProposal& one, const CardProposal& other) {
    return label_key(one.title) == label_key(other.title) ||
           std::ranges::contains(one.aliases, label_key(other.title), label_key) ||
           std::ranges::contains(other.aliases, label_key(one.title), label_key);
}

/// A card that is found again keeps its first text, and gains the new names.
void add_proposal(std::vector<CardProposal>& waiting, CardProposal card) {
    const auto same = std::ranges::find_if(waiting, [&](const CardProposal& each) { return is_same_card(each, card); });
    if (same == waiting.end()) {
        if (waiting.size() < max_proposals) waiting.push_back(std::move(card));
        return;
    }
    same->aliases.push_back(card.title);
    same->aliases.insert(same->aliases.end(), card.aliases.begin(), card.aliases.end());
    same->aliases = fitting_aliases(std::move(same->aliases), same->title);
}

}  // namespace

Result<> check_card_proposal(const Limits& limits, const CardProposal& proposal) {
    if (proposal.body.size() > max_proposal_bytes) return refuse(ErrorCode::too_large);
    if (auto fits = check_labels(proposal.aliases); !fits) return fits;
    if (auto fits = limits.check_title(proposal.title); !fits) return fits;
    return limits.check_idea({proposal.title, proposal.body});
}

Result<EventPayloads> decide(const DecideContext& ctx, const ProposeCards& propose) {
    const SessionState& state = ctx.state;
    const auto proposes = [](const TaskState& each) { return each.task.kind == TaskKind::propose_cards; };
    if (std::ranges::any_of(state.tasks, proposes)) return refuse(ErrorCode::already_proposing);
    Task task{.kind = TaskKind::propose_cards};
    const auto read = [&](const Document& document) {
        if (!std::ranges::contains(task.inputs, document.id, &VersionRef::artifact_id))
            task.inputs.push_back({document.id, document.graph.head().id});
    };
    for (const ArtifactId& id : propose.artifact_ids) {
        const Document* document = state.find_document(id);
        if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
        read(*document);
    }
    if (task.inputs.empty()) {
        for (const Document* chapter : chapters_of(state)) read(*chapter);
    }
    if (task.inputs.empty()) std::ranges::for_each(state.documents, read);
    if (task.inputs.empty()) return refuse(ErrorCode::artifact_not_found, "This session has no document to read.");
    return start_tasks(ctx, {std::move(task)});
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordProposals& record) {
    const SessionState& state = ctx.state;
    const TaskState* running = state.find_task(record.task_id);
    if (running == nullptr || running->task.kind != TaskKind::propose_cards || state.completion) return EventPayloads{};
    KnownNames known;
    for (const Idea& idea : state.ideas) {
        if (is_of_bible(idea.marks.kind)) known.add(idea.title(), idea.marks.aliases);
    }
    for (const std::string& title : state.settled_proposals) known.add(title, {});

    std::vector<CardProposal> waiting = state.proposed_cards;
    for (CardProposal card : record.proposals) {
        card.title = one_line(card.title);
        card.aliases = fitting_aliases(std::move(card.aliases), card.title);
        card.body = normalize_text(whole_characters(trim(card.body), max_proposal_bytes));
        card.id = derive_id(record.task_id, label_key(card.title));
        if (is_of_bible(card.kind) && check_card_proposal(ctx.context.limits, card) && !known.has(card))
            add_proposal(waiting, std::move(card));
    }
    CardsProposed proposed;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        if (i >= state.proposed_cards.size() || waiting[i] != state.proposed_cards[i])
            proposed.proposals.push_back(std::move(waiting[i]));
    }
    return proposed.proposals.empty() ? EventPayloads{} : EventPayloads{std::move(proposed)};
}

// A card's id derives from its proposal's, so two people who accept it at once make the same card.
Result<EventPayloads> decide(const DecideContext& ctx, const SettleProposals& settle) {
    if (const auto open = require_active_session(ctx.state); !open && settle.accept) return propagate(open);
    EventPayloads payloads;
    ProposalsSettled settled;
    for (const CardProposal& card : ctx.state.proposed_cards) {
        if (!std::ranges::contains(settle.proposal_ids, card.id) ||
            std::ranges::contains(settled.proposal_ids, card.id))
            continue;
        settled.proposal_ids.push_back(card.id);
        const CollectionId collection_id = collection_id_of(card.id);
        if (!settle.accept || ctx.state.find_collection(collection_id) != nullptr) continue;
        auto made =
            create_ideas(ctx, {collection_id, Author::llm}, {{card.title, card.body}},
                         {.type = Author::llm, .name = std::string(proposed_card_transform), .model = card.model},
                         {card.source}, {.kind = card.kind, .aliases = card.aliases});
        if (!made) return propagate(made);
        std::ranges::move(*made, std::back_inserter(payloads));
    }
    if (!settled.proposal_ids.empty()) payloads.emplace_back(std::move(settled));
    return payloads;
}

}  // namespace stemma::rules
