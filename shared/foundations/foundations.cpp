#include "foundations/foundations.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/find.hpp"
#include "memory/withdrawal.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string stated(const Decision& decision) { return with_kind(decision.kind, decision.text); }

/// Under which the log says that a person has seen a wording lapse.
AnyId wording_id(const LapsedDecision& wording) { return wording.id + '@' + to_iso(wording.reworded_at); }

bool is_worded_as_before(const LapsedDecision& wording) {
    return wording.kind == wording.successor_kind && wording.text == wording.successor_text;
}

std::string card_text(const Idea& card, const VersionId& version_id, const EventReader& log) {
    const Content content = read_content(card, card.graph.at(version_id), log);
    return std::string(trim(content.title + "\n\n" + content.body));
}

}  // namespace

class FoundationFinder::Search {
public:
    Search(FoundationFinder& finder, const SessionState& state, const Document& document, const EventReader& log)
        : finder_(finder),
          state_(state),
          document_(document),
          log_(log),
          written_(finder.written_[document.id].follow(state, document, log)),
          origin_(&document.graph.versions()[written_.origin()]),
          begun_(written_.begun()) {
        for (const Seq seq : document.confirmations) {
            const auto confirmed = std::get<DocumentConfirmed>(log(seq).payload);
            const Version* update = document.graph.find(confirmed.update_id);
            const bool counts = confirmed.update_id.empty() ||
                                (update != nullptr && written_.is_taken(document.graph.index_of(update->id)));
            if (!counts || seq < origin_->seq) continue;
            for (const FoundationState& seen : confirmed.seen) confirmed_[seen.id] = seen;
        }
    }

    [[nodiscard]] bool may_have_changed_cards() const {
        const auto is_later = [&](const Idea& card) {
            return (card.hidden && card.hidden_at > begun_) ||
                   (!card.head_changes.empty() && card.head_changes.back().seq > begun_);
        };
        return !document_.sources.empty() || std::ranges::any_of(state_.ideas, is_later);
    }

    void add_cards() {
        if (!std::exchange(finder_.is_current_, true)) finder_.mentions_.follow(state_, log_);
        const Mentions::Named& named = named_in(document_.graph.head());
        for (const VersionRef& source : document_.sources) {
            const Idea* card = state_.find_idea(source.artifact_id);
            if (card == nullptr) continue;
            const Version* version = origin_->parents.empty() ? card->graph.find(source.version_id) : nullptr;
            add_card(*card, version != nullptr ? *version : card->head_at(begun_), begun_, true);
        }
        for (const std::size_t index : named.now) add_named(index, false);
        for (const std::size_t index : named.formerly) add_named(index, true);
        for (const auto& [item, seq] : written_.items()) {
            const Idea* card = item.kind == GivenKind::card ? state_.find_idea(ArtifactId(item.id)) : nullptr;
            const Version* version = card == nullptr ? nullptr : card->graph.find(item.version_id);
            if (version == nullptr || has_card_.contains(card)) continue;
            const bool is_used = card->marks.kind == CardKind::rule && uses(card_text(*card, version->id, log_));
            if (is_used || item.why != GivenWhy::always) add_card(*card, *version, seq, is_used);
        }
    }

    void add_decisions(std::span<const LapsedDecision> lapsed) {
        for (const auto& [item, seq] : written_.items()) {
            if (item.kind == GivenKind::decision) add_own_decision(DecisionId(item.id), seq);
            if (item.kind == GivenKind::standing_decision && !confirmed_.contains(item.id))
                add_standing_decision(item.id, seq, lapsed);
        }
    }

    std::vector<Foundation> found;

private:
    const Mentions::Named& named_in(const Version& version) {
        return finder_.mentions_.named_in(document_, version, log_);
    }
    bool uses(const std::string& statement) { return finder_.mentions_.uses(document_, statement, log_); }

    bool names_at(Seq seq, std::size_t index) {
        const Mentions::Named& named = named_in(document_.head_at(seq));
        return std::ranges::binary_search(named.now, index) || std::ranges::binary_search(named.formerly, index);
    }

    /// The card as it was before the first change at which the document named it. Earlier ones were known by then.
    const Version& first_named_version(std::size_t index) {
        const Idea& card = state_.ideas[index];
        const std::vector<HeadChange>& changes = card.head_changes;
        const auto later = std::ranges::upper_bound(changes, origin_->seq, {}, &HeadChange::seq);
        auto low = static_cast<std::size_t>(later - changes.begin());
        if (low == changes.size() || names_at(changes[low].seq, index)) return version_written_with(card);
        for (std::size_t high = changes.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (names_at(changes[middle].seq, index)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low == changes.size() ? card.graph.head() : card.graph.versions()[changes[low].from];
    }

    /// The card may have been changed while the model wrote.
    const Version& version_written_with(const Idea& card) const {
        const Version& then = card.head_at(origin_->seq);
        if (&then == &card.head_at(begun_)) return then;
        for (const auto& [item, seq] : written_.items()) {
            const Version* given = seq == begun_ && item.id == card.id ? card.graph.find(item.version_id) : nullptr;
            if (given != nullptr) return *given;
        }
        return then;
    }

    void add_named(std::size_t index, bool is_former_name) {
        const Idea& card = state_.ideas[index];
        if (has_card_.contains(&card)) return;
        const Version& before = first_named_version(index);
        // A name that it had lost by then is now somebody else's, or just a word.
        const bool had_name = card.hidden ? card.hidden_at > origin_->seq && names_at(card.hidden_at, index)
                                          : before.title != card.title();
        if (!is_former_name || had_name) add_card(card, before, origin_->seq, true);
    }

    void add_card(const Idea& card, const Version& then, Seq since, bool is_firm) {
        if (!has_card_.insert(&card).second) return;
        Foundation made{
            .is_firm = is_firm,
            .label = card.title(),
            .before = {.id = card.id, .version_id = then.id, .is_gone = card.hidden && card.hidden_at < since},
            .now = {.id = card.id, .version_id = card.graph.head().id, .is_gone = card.hidden}};
        const auto seen = confirmed_.find(card.id);
        if (seen != confirmed_.end() && card.graph.find(seen->second.version_id) != nullptr) made.before = seen->second;
        if (card.hidden) {
            if (!made.before.is_gone) made.change = Foundation::Change::hidden;
        } else if (card.graph.at(made.before.version_id).fingerprint != card.graph.head().fingerprint &&
                   one_line(card_text(card, made.before.version_id, log_)) !=
                       one_line(card_text(card, made.now.version_id, log_))) {
            made.change = Foundation::Change::edited;
        }
        found.push_back(std::move(made));
    }

    void add_own_decision(const DecisionId& id, Seq given_at) {
        const Decision* present = find_by(state_.decisions, id, &Decision::id);
        const auto past = std::ranges::find_if(state_.past_decisions, [&](const PastDecision& each) {
            return each.until > given_at && each.decision.id == id;
        });
        const Decision* given = past == state_.past_decisions.end() ? present : &past->decision;
        if (given == nullptr) return;
        const Supersession* superseded = state_.supersession_of(id);
        const auto seen = confirmed_.find(id);
        Foundation made{
            .kind = Foundation::Kind::decision,
            .label = given->text,
            .before = seen == confirmed_.end() ? FoundationState{id, {}, stated(*given)} : seen->second,
            .now = {id, {}, present == nullptr ? "" : stated(*present), present == nullptr || superseded != nullptr}};
        if (made.now.is_gone ? made.before.is_gone : made.before.text == made.now.text) return;
        made.change = present == nullptr ? Foundation::Change::removed : Foundation::Change::edited;
        if (superseded != nullptr) {
            made.change = Foundation::Change::superseded;
            made.reason = superseded->reason;
            if (const Decision* next = find_by(state_.decisions, superseded->successor.decision_id, &Decision::id))
                made.successor_text = next->text;
        }
        // A design must carry every decision of its session, whereas one chapter has little to do with most.
        made.is_firm = document_.type != DocType::chapter || uses(given->text);
        found.push_back(std::move(made));
    }

    void add_standing_decision(const AnyId& id, Seq given_at, std::span<const LapsedDecision> lapsed) {
        std::vector<const LapsedDecision*> wordings = lost_wordings(lapsed, id);
        const Timestamp given = wordings.empty() ? 0 : written_.time_given(given_at, state_, log_);
        std::erase_if(wordings, [&](const LapsedDecision* each) { return each->reworded_at < given; });
        const LapsedDecision* gone = find_ended(lapsed, id);
        if (gone == nullptr && wordings.empty()) return;
        const auto is_unseen = [&](const LapsedDecision* each) { return !confirmed_.contains(wording_id(*each)); };
        const auto unseen = std::ranges::find_if_not(wordings | std::views::reverse, is_unseen).base();
        const LapsedDecision* known = unseen == wordings.end() ? nullptr : *unseen;
        if (gone == nullptr && (known == nullptr || is_worded_as_before(*known))) return;

        Foundation made{.kind = Foundation::Kind::standing_decision,
                        .change = Foundation::Change::removed,
                        .label = known == nullptr ? gone->text : known->text,
                        .before = {id},
                        .now = {.id = id, .is_gone = true}};
        made.is_firm = uses(made.label) || (!wordings.empty() && uses(wordings.front()->text));
        if (gone == nullptr) {
            // `now` is logged when it is confirmed, so it must not hold another session's words.
            made.change = Foundation::Change::edited;
            made.before.text = with_kind(known->kind, known->text);
            made.now.id = wording_id(*wordings.back());
            if (!known->successor_text.empty())
                made.successor_text = with_kind(known->successor_kind, known->successor_text);
        } else if (gone->reason != withdrawal::removed) {
            made.change = Foundation::Change::superseded;
            made.reason = gone->reason;
            made.successor_text = gone->successor_text;
        }
        found.push_back(std::move(made));
    }

    FoundationFinder& finder_;
    const SessionState& state_;
    const Document& document_;
    const EventReader& log_;
    const WritingContext& written_;
    const Version* origin_;
    Seq begun_;
    std::unordered_map<AnyId, FoundationState> confirmed_;
    std::unordered_set<const Idea*> has_card_;
};

std::vector<Foundation> FoundationFinder::all(const SessionState& state, const Document& document,
                                              const EventReader& log, std::span<const LapsedDecision> lapsed) {
    Search search(*this, state, document, log);
    search.add_cards();
    search.add_decisions(lapsed);
    return std::move(search.found);
}

std::vector<Foundation> FoundationFinder::changed(const SessionState& state, const Document& document,
                                                  const EventReader& log, std::span<const LapsedDecision> lapsed) {
    Search search(*this, state, document, log);
    if (search.may_have_changed_cards()) search.add_cards();
    search.add_decisions(lapsed);
    std::erase_if(search.found, [](const Foundation& each) { return each.change == Foundation::Change::none; });
    return std::move(search.found);
}

bool FoundationFinder::has_standing_decisions(const SessionState& state, const Document& document,
                                              const EventReader& log) {
    return written_[document.id].follow(state, document, log).has_standing_decisions();
}

FoundationTexts texts_of(const Foundation& foundation, const SessionState& state, const EventReader& log) {
    if (foundation.kind != Foundation::Kind::card) {
        const bool is_edited = foundation.change == Foundation::Change::edited;
        return {is_edited ? foundation.before.text : foundation.label,
                foundation.now.is_gone ? foundation.successor_text : foundation.now.text};
    }
    const Idea& card = *state.find_idea(ArtifactId(foundation.now.id));
    return {card_text(card, foundation.before.version_id, log),
            foundation.now.is_gone ? "" : card_text(card, foundation.now.version_id, log)};
}

}  // namespace stemma
