#include "foundations/foundations.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/find.hpp"
#include "context/record.hpp"
#include "memory/withdrawal.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string stated(const auto& decision) { return std::string(name_of(decision.kind)) + ": " + decision.text; }

std::string without_kind(const std::string& statement) { return statement.substr(statement.find(": ") + 2); }

/// A reworded decision keeps its id, so a wording that has lapsed is named by that id and the time at which it ended.
/// These sort by time.
AnyId wording_id(const AnyId& decision_id, Timestamp ended) { return decision_id + '@' + to_iso(ended); }

/// The wordings that a decision has lost since `time`, the oldest first.
std::vector<const LapsedDecision*> wordings_since(std::span<const LapsedDecision> lapsed, const AnyId& decision_id,
                                                  Timestamp time) {
    const AnyId prefix = decision_id + '@';
    const AnyId earliest = wording_id(decision_id, time);
    std::vector<const LapsedDecision*> found;
    for (const LapsedDecision& each : lapsed) {
        if (each.id.starts_with(prefix) && each.id >= earliest) found.push_back(&each);
    }
    std::ranges::sort(found, {}, &LapsedDecision::id);
    return found;
}

/// A fork may still hold the old wording, or the decision may have been given it again.
LapsedDecision lapsed_wording(const StandingDecision& old, const StandingDecisions& decisions) {
    const DecisionId& id = old.superseded_by->successor.decision_id;
    LapsedDecision lapsed{wording_id(id, old.superseded_by->at), stated(old), old.superseded_by->reason};
    for (const StandingDecision& each : decisions) {
        if (each.id != id || lapsed.successor_text == lapsed.text) continue;
        if (lapsed.successor_text.empty() || each.session_id == old.session_id || stated(each) == lapsed.text)
            lapsed.successor_text = stated(each);
    }
    return lapsed;
}

std::string card_text(const Idea& card, const VersionId& version_id, const EventReader& log) {
    const Content content = read_content(card, card.graph.at(version_id), log);
    return std::string(trim(content.title + "\n\n" + content.body));
}

/// For each version, whether the head has taken anything from it.
std::vector<bool> taken_by_head(const VersionGraph& graph) {
    const std::vector<Version>& versions = graph.versions();
    std::vector<bool> taken(versions.size());
    taken[graph.index_of(graph.head().id)] = true;
    for (std::size_t index = versions.size(); index-- > 0;) {
        if (!taken[index]) continue;
        for (const std::size_t parent : versions[index].parents) {
            taken[parent] = true;
            if (versions[index].turns_down) break;
        }
    }
    return taken;
}

/// What the reply that logged event `seq` had decided by then. Its context was chosen earlier, and so lacks that.
std::vector<Decision> decided_in_reply(Seq seq, const EventReader& log) {
    constexpr Seq max_events = 200;
    for (Seq at = seq - 1; at > 0 && seq - at <= max_events; --at) {
        Event event = log(at);
        if (std::holds_alternative<TurnStarted>(event.payload)) break;
        auto* changed = std::get_if<DecisionsChanged>(&event.payload);
        if (changed == nullptr || event.actor.kind != ActorKind::model || changed->decisions.empty()) continue;
        const MessageId reply = changed->decisions.back().message_id;
        std::erase_if(changed->decisions, [&](const Decision& each) { return each.message_id != reply; });
        return std::move(changed->decisions);
    }
    return {};
}

}  // namespace

class FoundationFinder::Search {
public:
    Search(FoundationFinder& finder, const SessionState& state, const Document& document, const EventReader& log)
        : finder_(finder), state_(state), document_(document), log_(log), given_(finder.given_[document.id]) {
        const std::vector<bool> taken = taken_by_head(document.graph);
        read_given(taken);
        for (const Seq seq : document.confirmations) {
            const auto confirmed = std::get<DocumentConfirmed>(log(seq).payload);
            const Version* update = document.graph.find(confirmed.update_id);
            const bool counts =
                confirmed.update_id.empty() || (update != nullptr && taken[document.graph.index_of(update->id)]);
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

    [[nodiscard]] bool has_standing_decisions() const {
        return std::ranges::any_of(
            given_.items, [](const Given::Item& each) { return each.item.kind == GivenKind::standing_decision; });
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
        for (const auto& [item, seq] : given_.items) {
            const Idea* card = item.kind == GivenKind::card ? state_.find_idea(ArtifactId(item.id)) : nullptr;
            const Version* version = card == nullptr ? nullptr : card->graph.find(item.version_id);
            if (version == nullptr || has_card_.contains(card)) continue;
            const bool is_used = card->marks.kind == CardKind::rule && uses(card_text(*card, version->id, log_));
            if (is_used || item.why != GivenWhy::always) add_card(*card, *version, seq, is_used);
        }
    }

    void add_decisions(std::span<const LapsedDecision> lapsed) {
        for (const auto& [item, seq] : given_.items) {
            if (item.kind == GivenKind::decision) add_own_decision(DecisionId(item.id), seq);
            if (item.kind == GivenKind::standing_decision && !confirmed_.contains(item.id))
                add_standing_decision(item.id, seq, lapsed);
        }
    }

    std::vector<Foundation> found;

private:
    /// An edit leaves most of a text as it was, whatever its model knew. Only writing it anew starts afresh.
    void read_given(const std::vector<bool>& taken) {
        std::vector<Seq> contexts;
        std::vector<Seq> replies;
        for (std::size_t index = 0; index < taken.size(); ++index) {
            if (!taken[index]) continue;
            const Version& version = document_.graph.versions()[index];
            const Seq context = context_of_version(state_, document_, version, log_);
            if (index == 0 || version.transform.name == "write_document") {
                origin_ = &version;
                begun_ = context != 0 ? context : version.seq;
                contexts.clear();
                replies.clear();
                first_reply_.clear();
            }
            if (context != 0) first_reply_.try_emplace(context, version.transform.message_id);
            if (context != 0 && !version.transform.message_id.empty()) replies.push_back(version.seq);
            if (context != 0 && (contexts.empty() || contexts.back() != context)) contexts.push_back(context);
        }
        if (contexts == given_.contexts && replies == given_.replies) return;
        given_ = {std::move(contexts), std::move(replies)};
        read_given_items();
    }

    void read_given_items() {
        std::unordered_set<AnyId> known;
        for (const Seq seq : given_.contexts) {
            for (GivenItem& item : read_context(seq, log_).value_or(ContextGiven{}).items) {
                const bool is_foundation = item.kind == GivenKind::card || item.kind == GivenKind::decision ||
                                           item.kind == GivenKind::standing_decision;
                if (is_foundation && item.as != GivenAs::left_out && known.insert(item.id).second)
                    given_.items.push_back({std::move(item), seq});
            }
        }
        for (const Seq seq : given_.replies) {
            for (const Decision& each : decided_in_reply(seq, log_)) {
                if (known.insert(each.id).second) given_.items.push_back({{GivenKind::decision, each.id}, seq});
            }
        }
    }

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
        for (const auto& [item, seq] : given_.items) {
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

    /// One record serves the conversation for as long as it is given the same things, however they are worded.
    [[nodiscard]] Timestamp time_given(Seq context) const {
        const auto first = first_reply_.find(context);
        const MessageRef* reply =
            first == first_reply_.end() ? nullptr : find_by(state_.messages, first->second, &MessageRef::id);
        return log_(reply == nullptr ? context : std::max(context, reply->turn_seq)).at;
    }

    void add_standing_decision(const AnyId& id, Seq given_at, std::span<const LapsedDecision> lapsed) {
        auto wordings = wordings_since(lapsed, id, 0);
        if (!wordings.empty()) wordings = wordings_since(lapsed, id, time_given(given_at));
        const LapsedDecision* gone = find_by(lapsed, id, &LapsedDecision::id);
        if (gone == nullptr && wordings.empty()) return;
        const auto is_unseen = [&](const LapsedDecision* each) { return !confirmed_.contains(each->id); };
        const auto unseen = std::ranges::find_if_not(wordings | std::views::reverse, is_unseen).base();
        const LapsedDecision* known = unseen == wordings.end() ? nullptr : *unseen;
        if (gone == nullptr && (known == nullptr || known->text == known->successor_text)) return;

        Foundation made{.kind = Foundation::Kind::standing_decision,
                        .change = Foundation::Change::removed,
                        .label = known == nullptr ? gone->text : without_kind(known->text),
                        .before = {id},
                        .now = {.id = id, .is_gone = true}};
        made.is_firm = uses(made.label) || (!wordings.empty() && uses(without_kind(wordings.front()->text)));
        if (gone == nullptr) {
            // `now` is logged when it is confirmed, so it must not hold another session's words.
            made.change = Foundation::Change::edited;
            made.before.text = known->text;
            made.now.id = wordings.back()->id;
            made.successor_text = known->successor_text;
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
    Given& given_;
    const Version* origin_ = nullptr;  ///< The version in which it was last written whole.
    Seq begun_ = 0;                    ///< When the call that wrote that was given its context.
    std::unordered_map<AnyId, FoundationState> confirmed_;
    std::unordered_map<Seq, MessageId> first_reply_;  ///< For each context, the first that wrote with it, if any.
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
    return Search(*this, state, document, log).has_standing_decisions();
}

std::vector<LapsedDecision> lapsed_among(const StandingDecisions& decisions) {
    std::vector<LapsedDecision> lapsed;
    for (const StandingDecision& each : decisions) {
        if (!each.superseded_by) continue;
        const Supersession& mark = *each.superseded_by;
        const bool is_wording = mark.reason == withdrawal::reworded && !mark.successor.decision_id.empty();
        lapsed.push_back(is_wording ? lapsed_wording(each, decisions)
                                    : LapsedDecision{each.id, each.text, mark.reason, each.successor_text});
    }
    return lapsed;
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
