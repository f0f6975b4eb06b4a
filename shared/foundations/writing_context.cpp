#include "foundations/writing_context.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/find.hpp"
#include "context/record.hpp"

namespace stemma {
namespace {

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

const WritingContext& WritingContext::follow(const SessionState& state, const Document& document,
                                             const EventReader& log) {
    taken_ = document.graph.taken_by_head();
    std::vector<Seq> contexts;
    std::vector<Seq> replies;
    for (std::size_t index = 0; index < taken_.size(); ++index) {
        if (!taken_[index]) continue;
        const Version& version = document.graph.versions()[index];
        const Seq context = context_of_version(state, document, version, log);
        if (index == 0 || version.transform.name == "write_document") {
            origin_ = index;
            begun_ = context != 0 ? context : version.seq;
            contexts.clear();
            replies.clear();
            first_reply_.clear();
        }
        if (context == 0) continue;
        first_reply_.try_emplace(context, version.transform.message_id);
        if (!version.transform.message_id.empty()) replies.push_back(version.seq);
        if (contexts.empty() || contexts.back() != context) contexts.push_back(context);
    }
    if (contexts == contexts_ && replies == replies_) return *this;
    contexts_ = std::move(contexts);
    replies_ = std::move(replies);
    read_items(log);
    return *this;
}

void WritingContext::read_items(const EventReader& log) {
    items_.clear();
    std::unordered_set<AnyId> known;
    for (const Seq seq : contexts_) {
        for (GivenItem& item : read_context(seq, log).value_or(ContextGiven{}).items) {
            const bool is_foundation = item.kind == GivenKind::card || item.kind == GivenKind::decision ||
                                       item.kind == GivenKind::standing_decision;
            if (is_foundation && item.as != GivenAs::left_out && known.insert(item.id).second)
                items_.push_back({std::move(item), seq});
        }
    }
    for (const Seq seq : replies_) {
        for (const Decision& each : decided_in_reply(seq, log)) {
            if (known.insert(each.id).second) items_.push_back({{GivenKind::decision, each.id}, seq});
        }
    }
}

bool WritingContext::has_standing_decisions() const {
    return std::ranges::any_of(items_, [](const Item& each) { return each.item.kind == GivenKind::standing_decision; });
}

Timestamp WritingContext::time_given(Seq context, const SessionState& state, const EventReader& log) const {
    const auto first = first_reply_.find(context);
    const MessageRef* reply =
        first == first_reply_.end() ? nullptr : find_by(state.messages, first->second, &MessageRef::id);
    return log(reply == nullptr ? context : std::max(context, reply->turn_seq)).at;
}

}  // namespace stemma
