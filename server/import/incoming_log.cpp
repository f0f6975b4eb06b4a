#include "import/incoming_log.hpp"

#include <algorithm>
#include <utility>

#include "base/fields.hpp"
#include "export/session_file.hpp"
#include "rules/availability.hpp"
#include "session/erasure.hpp"
#include "store/stored_log.hpp"

namespace stemma {
namespace {

// A chat that was renamed between two exports is still the same chat, so first events never differ.
bool says_the_same(const Event& ours, const Event& theirs) {
    const auto data = [](const auto& known) { return write_fields(known); };
    return ours.seq == 1 || (type_of(ours.payload) == type_of(theirs.payload) &&
                             std::visit(data, ours.payload) == std::visit(data, theirs.payload));
}

}  // namespace

bool has_running_work(const SessionState& state) {
    return is_model_working(state) || state.pending_handoff() != nullptr || !state.running_reviews().empty();
}

IncomingLog::IncomingLog(FoundLog log) : log_(std::move(log)) {
    for (Seq seq = 1; seq <= length(); ++seq) {
        const Event event = at(seq);
        withdrawn_.merge(withdrawn_in({&event, 1}));
        if (const auto* applied = std::get_if<CommentApplied>(&event.payload))
            applied_comments_[seq] = applied->comment_id;
        if (const auto* placed = std::get_if<HeadPlaced>(&event.payload)) last_heads_[placed->artifact_id] = seq;
    }
}

void IncomingLog::erase(std::set<MessageId> message_ids) {
    if (message_ids.empty()) return;
    Eraser eraser(std::move(message_ids));
    std::map<Seq, Event> erased;
    for (Seq seq = 1; seq <= length(); ++seq) {
        if (Event event = at(seq); eraser.erase(event)) erased[seq] = std::move(event);
    }
    log_.read = [erased = std::move(erased), read = std::move(log_.read)](Seq seq) {
        return erased.contains(seq) ? erased.at(seq) : read(seq);
    };
}

std::optional<Seq> IncomingLog::events_in_common(Store& store, const SessionState& state) {
    if (state.seq == 0) return 0;
    const std::set<MessageId> withdrawn_here = withdrawn_in_stored_log(store, state.id);
    erase(withdrawn_here);
    const EventReader stored = stored_log_reader(store, state.id);
    Eraser eraser(withdrawn_);
    PortableLog portable(withdrawn_here);
    Seq common = 0;
    Seq not_local = 0;
    for (Seq seq = 1; seq <= state.seq; ++seq) {
        Event event = stored(seq);
        eraser.erase(event);
        if (!is_local(event)) ++not_local;
        for (const Event& ours : portable.take(std::move(event))) {
            if (!says_the_same(ours, at(++common))) return std::nullopt;
            if (common == length()) return common;
        }
    }
    // An earlier import may have ended a turn that goes on in this file.
    return not_local == common && may_extend(state, common) ? std::optional(common) : std::nullopt;
}

// A file must neither clear a request that was made here, nor put words in the mouth of somebody who commented here.
bool IncomingLog::may_extend(const SessionState& state, Seq common) const {
    const auto is_signed = [](const Document& each) {
        return !each.sign_offs.empty() || !each.review_requests.empty();
    };
    const auto is_here = [&](const auto& applied) { return state.find_comment(applied.second) != nullptr; };
    return !has_running_work(state) && std::ranges::none_of(state.documents, is_signed) &&
           std::none_of(applied_comments_.upper_bound(common), applied_comments_.end(), is_here);
}

bool IncomingLog::revises_later(const ArtifactId& id, Seq taken) const {
    const auto last = last_heads_.find(id);
    return last != last_heads_.end() && last->second > taken;
}

}  // namespace stemma
