#include "restore/restore_plan.hpp"

#include <algorithm>
#include <map>

#include "base/find.hpp"
#include "session/state.hpp"

namespace stemma {
namespace {

/// Looks at each event just before it is folded.
class RestorePlanner {
public:
    explicit RestorePlanner(std::span<const Event> log) : log_(log) {}

    RestorePlan run() && {
        for (const Event& event : log_) {
            event_ = &event;
            std::visit(*this, event.payload);
            fold(state_, event);
        }
        finish();
        return {state_.is_private, state_.author, state_.playbook, std::move(items_)};
    }

    void operator()(const SessionCreated& created) {
        if (!created.topic.empty()) ask(RenameSession{.topic = created.topic}, "topic");
        if (!created.feature_path.empty()) ask(SetFeature{.feature = created.feature_path}, "feature");
    }
    void operator()(const SessionRenamed& renamed) { ask(RenameSession{.topic = renamed.topic}); }
    void operator()(const PlaybookSet& set) { ask(SetPlaybook{.playbook = set.playbook}); }
    void operator()(const FeatureSet& set) { ask(SetFeature{.feature = set.feature_path}); }
    void operator()(const FocusSet& set) { ask(SetFocus{.folder = set.folder}); }
    void operator()(const SessionReopened& /*reopened*/) { ask(Reopen{}); }
    void operator()(const MessageWithdrawn& withdrawn) { ask(WithdrawMessage{.message_id = withdrawn.message_id}); }

    void operator()(const IdeaMarked& marked) {
        const Idea& idea = *state_.find_idea(marked.artifact_id);
        MarkIdea mark{.artifact_id = idea.id};
        if (marked.starred != idea.starred) mark.starred = marked.starred;
        if (marked.hidden != idea.hidden) mark.hidden = marked.hidden;
        if (marked.marks.pinned != idea.marks.pinned) mark.pinned = marked.marks.pinned;
        if (marked.marks.kind != idea.marks.kind) mark.kind = marked.marks.kind;
        if (marked.marks.tags != idea.marks.tags) mark.tags = marked.marks.tags;
        if (marked.marks.aliases != idea.marks.aliases) mark.aliases = marked.marks.aliases;
        ask(std::move(mark));
    }

    void operator()(const IdeaMoved& moved) { ask(MoveIdea{.artifact_id = moved.artifact_id, .after = moved.after}); }

    // The cards that came of them are put back as any others are.
    void operator()(const ProposalsSettled& settled) { ask(SettleProposals{.proposal_ids = settled.proposal_ids}); }

    void operator()(const ComparisonChanged& changed) {
        const IdeaComparison& now = changed.change;
        const IdeaComparison* old = state_.find_comparison(now.id);
        if (old == nullptr) {
            RestoreItem& made = ask(CompareIdeas{.artifact_ids = now.options, .question = now.question});
            if (is_uuid(now.id)) made.id = CommandId(now.id);
            return;
        }
        EditComparison edit{.comparison_id = now.id, .cells = now.cells, .remove = changed.removed};
        if (now.question != old->question) edit.question = now.question;
        for (const ArtifactId& id : now.options) {
            if (!std::ranges::contains(old->options, id)) edit.add_options.push_back(id);
        }
        for (const ArtifactId& id : old->options) {
            if (!std::ranges::contains(now.options, id)) edit.remove_options.push_back(id);
        }
        for (const Criterion& each : old->criteria) {
            if (!std::ranges::contains(now.criteria, each.id, &Criterion::id)) edit.criteria.push_back({each.id});
        }
        for (const Criterion& each : now.criteria) {
            if (!std::ranges::contains(old->criteria, each)) edit.criteria.push_back(each);
        }
        ask(std::move(edit));
    }

    void operator()(const DecisionsChanged& changed) {
        for (const Decision& old : state_.decisions) {
            if (!std::ranges::contains(changed.decisions, old.id, &Decision::id))
                ask(RemoveDecision{.decision_id = old.id}, old.id);
        }
        for (const Decision& each : changed.decisions) {
            const Decision* old = find_by(state_.decisions, each.id, &Decision::id);
            if (old == nullptr) {
                RestoreItem& added =
                    ask(AddDecision{{}, each.kind, each.text, each.card_id, each.comparison_id}, each.id);
                if (is_uuid(each.id)) added.id = CommandId(each.id);
            } else if (*old != each) {
                ask(EditDecision{.decision_id = each.id, .kind = each.kind, .text = each.text}, each.id);
            }
        }
    }

    void operator()(const DecisionSuperseded& superseded) {
        ask(SupersedeDecision{{}, superseded.decision_id, superseded.reason, superseded.successor});
    }
    void operator()(const DecisionReinstated& reinstated) { ask(ReinstateDecision{{}, reinstated.decision_id}); }

    void operator()(const DocumentConfirmed& confirmed) {
        if (confirmed.update_id.empty()) ask(ConfirmDocument{{}, confirmed.artifact_id, confirmed.seen});
    }

    void operator()(const LocksChanged& changed) {
        std::vector<std::string>& locks = locks_[changed.artifact_id];
        for (const std::string& text : locks) {
            if (!std::ranges::contains(changed.locks, text)) ask(Unlock{{{}, changed.artifact_id, text}}, text);
        }
        for (const auto& [text, place] : changed.to_locks()) {
            if (std::ranges::contains(locks, text)) continue;
            const auto start = place.version_id.empty() ? std::nullopt : std::optional(place.start);
            ask(Lock{{{}, changed.artifact_id, text}, start, place.version_id}, text);
            last_lock_[changed.artifact_id + text] = items_.size() - 1;
        }
        locks = changed.locks;
    }

    void operator()(const DocumentCreated& created) { creations_[created.id] = keep(); }
    void operator()(const ChapterPlaced& placed) { ask(PlaceChapter{{}, placed.artifact_id, placed.number}); }
    void operator()(const CollectionCreated& /*created*/) { collection_ = keep(); }
    void operator()(const IdeaCreated& /*created*/) { items_[collection_].events.push_back(*event_); }
    void operator()(const CommentAdded& /*added*/) { keep(); }
    void operator()(const CommentReplied& /*replied*/) { keep(); }
    void operator()(const CommentResolved& resolved) {
        ask(ResolveComment{{}, resolved.comment_id, resolved.resolved});
    }
    // Its version comes back as an edit. Nothing vouches for whose words those were.
    void operator()(const CommentApplied& applied) { ask(ResolveComment{.comment_id = applied.comment_id}); }
    void operator()(const VersionAdded& /*added*/) { keep(); }

    void operator()(const HeadPlaced& placed) {
        RestoreItem& item = items_[last_move_[placed.artifact_id] = keep()];
        item.previous = state_.find_artifact(placed.artifact_id)->graph.head().id;
        item.locks = locks_[placed.artifact_id];
    }

    // The exchange stands where it began, so that what its tools made comes after the reply that it names.
    void operator()(const TurnStarted& started) {
        RestoreItem& item = items_[exchange_ = keep()];
        for (const MessageRef& message : state_.queue) {
            if (std::ranges::contains(started.taken, message.id))
                item.events.insert(item.events.end() - 1, at(message.seq));
        }
        if (!state_.messages.empty()) item.previous = state_.messages.back().id;
    }

    // In a conversation from a chat service, one turn can have several replies.
    void operator()(const ReplyEnded& /*reply*/) {
        add_event(state_.running_turn() == nullptr ? items_.emplace_back() : items_[exchange_]);
    }

    void operator()(const Is<Restored::no> auto& /*payload*/) {}

private:
    [[nodiscard]] const Event& at(Seq seq) const { return log_[static_cast<std::size_t>(seq - 1)]; }

    static void name_after(RestoreItem& item, const Event& event, std::string_view role) {
        item.id = derive_id(event.id, role);
        item.origin = {event.seq, event.id};
    }

    RestoreItem& ask(CommandPayload request, std::string_view role = {}) {
        RestoreItem& item = items_.emplace_back();
        name_after(item, *event_, role);
        item.request = std::move(request);
        return item;
    }

    void add_event(RestoreItem& item) {
        name_after(item, *event_, {});
        item.events.push_back(*event_);
    }

    std::size_t keep() {
        add_event(items_.emplace_back());
        return items_.size() - 1;
    }

    void finish() {
        if (const Turn* turn = state_.running_turn())
            items_[exchange_].events.push_back(
                {.seq = state_.seq, .payload = ReplyEnded{turn->message_id, {}, ReplyEnding::interrupted}});
        for (const MessageRef& message : state_.queue) {
            event_ = &at(message.seq);
            keep();
        }
        for (const auto& [artifact_id, index] : last_move_) items_[index].is_last_move = true;
        const EventReader read = [this](Seq seq) { return at(seq); };
        for (const Document& each : state_.documents)
            items_[creations_[each.id]].last_text = text_id(read_content(each, each.graph.head(), read).body);
        // Where the relay has gone another way, a locked text reaches the head only with the last move.
        for (const auto& [artifact_id, locks] : locks_) {
            for (const std::string& text : locks) items_.push_back(RestoreItem(items_[last_lock_[artifact_id + text]]));
        }
    }

    std::span<const Event> log_;
    const Event* event_ = nullptr;
    SessionState state_;
    std::vector<RestoreItem> items_;
    std::map<ArtifactId, std::vector<std::string>> locks_;
    // Places in `items_`.
    std::size_t collection_ = 0;
    std::size_t exchange_ = 0;
    std::map<ArtifactId, std::size_t> creations_;
    std::map<ArtifactId, std::size_t> last_move_;
    std::map<std::string, std::size_t> last_lock_;
};

struct ItemEnvelope {
    RestoreItem item;
    Json command;
    std::vector<Json> events;

    void fields(this auto& self, auto& field) {
        field("id", self.item.id, required);
        field("origin", self.item.origin, required);
        field("command", self.command);
        field("events", self.events);
        field("previous", self.item.previous);
        field("is_last_move", self.item.is_last_move);
        field("locks", self.item.locks);
        field("last_text", self.item.last_text);
    }
};

}  // namespace

RestorePlan restore_plan(std::span<const Event> log) { return RestorePlanner(log).run(); }

bool changes_text_of(const RestoreItem& item, const ArtifactId& artifact_id) {
    if (item.events.empty()) return false;
    const auto* added = std::get_if<VersionAdded>(&item.events.front().payload);
    const auto* placed = std::get_if<HeadPlaced>(&item.events.front().payload);
    return (added != nullptr && added->artifact_id == artifact_id) ||
           (placed != nullptr && placed->artifact_id == artifact_id);
}

Json restore_item_to_json(const RestoreItem& item) {
    ItemEnvelope envelope{item};
    if (item.request) envelope.command = command_to_json({item.id, *item.request});
    for (const Event& event : item.events) envelope.events.push_back(event_to_json(event));
    return write_fields(envelope);
}

Result<RestoreItem> restore_item_from_json(const Json& json) {
    auto envelope = read_fields<ItemEnvelope>(json);
    if (!envelope) return propagate(envelope);
    RestoreItem& item = envelope->item;
    if (!is_uuid(item.id) || envelope->command.is_null() == envelope->events.empty())
        return refuse(ErrorCode::invalid_field, "A step has a UUID as its `id`, and a `command` or `events`.");
    if (!envelope->command.is_null()) {
        auto command = command_from_json(envelope->command);
        if (!command) return propagate(command);
        item.request = std::move(command->request);
    }
    for (const Json& each : envelope->events) {
        auto event = event_from_json(each);
        if (!event) return propagate(event);
        item.events.push_back(std::move(*event));
    }
    return std::move(item);
}

}  // namespace stemma
