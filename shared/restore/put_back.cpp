#include "restore/put_back.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/find.hpp"
#include "base/is_any_of.hpp"
#include "comments/thread.hpp"
#include "rules/briefing.hpp"
#include "rules/rules.hpp"
#include "session/erasure.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using Events = std::vector<Event>;

constexpr std::string_view put_back_mark = " (put back by ";

bool log_has(const SessionState& state, const Cursor& event, const EventReader& log) {
    return event.seq >= 1 && event.seq <= state.seq && log(event.seq).id == event.event_id;
}

std::unexpected<Error> damaged_item(std::string_view problem) {
    return refuse(ErrorCode::damaged_copy, fmt::format("Part of the copy cannot be put back: {}.", problem));
}

MemberRole role_needed_for(const RestoreItem& item) {
    if (item.request) return role_needed(*item.request);
    const bool is_comment = item.events.size() == 1 && is_any_of<CommentAdded, CommentReplied>(item.events[0].payload);
    return is_comment ? MemberRole::commenter : MemberRole::editor;
}

class ItemRestorer {
public:
    ItemRestorer(const SessionState& state, const RestoreItem& item, const CommandContext& context)
        : state_(state), item_(item), context_(context) {}

    Result<Events> run() && {
        const auto done = item_.request ? command(*item_.request) : std::visit(*this, item_.events.back().payload);
        return done.transform([&] { return std::move(events_); });
    }

    Result<> operator()(const VersionAdded& added) {
        const auto artifact = rules::require_artifact(state_, added.artifact_id);
        if (!artifact) return propagate(artifact);
        if ((*artifact)->graph.find(added.version.id) != nullptr) return {};
        const auto content = content_of((*artifact)->graph, added.version);
        if (!content) return propagate(content);
        return rules::check_limits(state_, context_.limits, **artifact, *content).transform([&] {
            add(item_.events.back(), VersionAdded{added.artifact_id, marked(added.version)});
        });
    }

    Result<> operator()(const HeadPlaced& placed) {
        const auto artifact = rules::require_artifact(state_, placed.artifact_id);
        if (!artifact) return propagate(artifact);
        const VersionGraph& graph = (*artifact)->graph;
        const Version* kept = graph.find(placed.head);
        if (kept == nullptr) return damaged_item("a version is missing");
        const Version* previous = graph.find(VersionId(item_.previous));
        const bool follows = previous != nullptr && previous->fingerprint == graph.head().fingerprint &&
                             !breaks_new_lock(**artifact, graph.head(), *kept);
        mark_branches(**artifact, placed, follows ? *kept : graph.head());
        if (follows) return command_of_own(SetHead{{}, placed.artifact_id, kept->id});
        return item_.is_last_move ? join(**artifact, *kept) : Result<>();
    }

    Result<> operator()(const DocumentCreated& created) {
        constexpr std::size_t most_documents = 1000;
        if (state_.find_artifact(created.id) != nullptr) return {};
        if (auto open = require_active_session(state_); !open) return open;
        if (state_.documents.size() >= most_documents || state_.document_at(created.path) != nullptr)
            return damaged_item("a document has no place");
        const auto content = first_content(created.id, created.version);
        if (!content) return propagate(content);
        if (auto fits = context_.limits.check_document(*content); !fits) return fits;
        add(item_.events.back(),
            DocumentCreated{
                created.id, created.doc_type, created.path, {}, marked(created.version), known(created.sources)});
        return {};
    }

    Result<> operator()(const IdeaCreated& /*last*/) {
        const auto* collection = std::get_if<CollectionCreated>(&item_.events.front().payload);
        if (collection == nullptr) return damaged_item("an idea belongs to no collection");
        if (state_.find_collection(collection->id) != nullptr) return {};
        if (auto open = require_active_session(state_); !open) return open;
        add(item_.events.front(), *collection);
        for (const Event& event : std::span(item_.events).subspan(1)) {
            const auto* idea = std::get_if<IdeaCreated>(&event.payload);
            if (idea == nullptr) return damaged_item("a collection holds something other than ideas");
            const auto content = first_content(idea->id, idea->version);
            if (!content) return propagate(content);
            if (auto fits = context_.limits.check_idea(*content); !fits) return fits;
            add(event, IdeaCreated{idea->id, marked(idea->version), known(idea->sources)});
        }
        return {};
    }

    Result<> operator()(const CollectionCreated& /*without_ideas*/) const { return {}; }

    Result<> operator()(const CommentAdded& added) {
        if (state_.find_comment(added.comment_id) != nullptr) return {};
        if (auto fits = check_comment(state_, context_.limits, added); !fits) return fits;
        if (!added.version_id.empty() &&
            !is_at_its_place(added, read_content(state_, {added.artifact_id, added.version_id}, context_.log)))
            return damaged_item("a comment is not where it says");
        add(item_.events.back(), added);
        return {};
    }

    Result<> operator()(const CommentReplied& replied) {
        const Comment* comment = state_.find_comment(replied.comment_id);
        if (comment != nullptr && std::ranges::contains(comment->messages, replied.message_id, &Comment::Message::id))
            return {};
        return check_reply(state_, context_.limits, replied).transform([&] { add(item_.events.back(), replied); });
    }

    // Its sender may have taken it back since this copy last heard of it. It is held, and calls no model.
    Result<> operator()(const MessageSent& sent) {
        const Event& event = item_.events.back();
        if (is_known(event, sent)) return {};
        if (!is_own(event.actor)) return refuse(ErrorCode::not_your_message);
        return require_active_session(state_).and_then([&] { return add_message(event, sent); });
    }

    Result<> operator()(const ReplyEnded& kept) {
        const MessageId reply_id = free_reply_id(kept);
        if (reply_id.empty()) return {};
        if (auto open = require_active_session(state_); !open) return open;
        if (state_.running_turn() != nullptr) return refuse(ErrorCode::turn_running);
        new_ids_.insert(reply_id);
        if (item_.events.size() > 1) {
            if (auto started = start_turn(reply_id); !started) return started;
        } else if (!state_.last_turn) {
            return damaged_item("a reply answers nothing");
        }
        // Neither the driver's session nor the provider's signed blocks can be vouched for.
        ReplyEnded reply{.message_id = reply_id, .parts = kept.parts, .ending = kept.ending, .error = kept.error};
        reply.model = marked(kept.model);
        reply.had_no_tools = kept.had_no_tools;
        reply.saw_no_pictures = kept.saw_no_pictures;
        close_tool_calls(reply.parts);
        events_.push_back({.actor = {ActorKind::relay, marked("relay")}, .payload = std::move(reply)});
        return {};
    }

    Result<> operator()(const auto& /*other*/) const { return never_put_back(); }

private:
    static std::unexpected<Error> never_put_back() {
        return refuse(ErrorCode::not_allowed,
                      "Reviews, sign-offs, handoffs and requests to the model are never put back.");
    }

    Result<> command(const CommandPayload& request) {
        if (is(Restored::no, request)) return never_put_back();
        if (std::ranges::contains(state_.decisions, DecisionId(item_.id), &Decision::id)) return {};
        return command_of_own(request);
    }

    Result<> command_of_own(const CommandPayload& request) {
        return decide(state_, Command{item_.id, request}, context_).transform([&](EventPayloads payloads) {
            for (EventPayload& payload : payloads)
                events_.push_back({.actor = context_.actor, .payload = std::move(payload)});
        });
    }

    [[nodiscard]] bool is_own(const Actor& actor) const {
        return actor.kind == ActorKind::person && actor.name == context_.actor.name;
    }

    [[nodiscard]] std::string marked(std::string_view name) const {
        constexpr std::size_t name_bytes = 100;
        const std::string bare = excerpt(one_line(name.substr(0, name.find(put_back_mark))), name_bytes);
        return fmt::format("{}{}{})", bare.empty() ? "model" : bare, put_back_mark, context_.actor.name);
    }

    [[nodiscard]] VersionRecord marked(VersionRecord version) const {
        Transform& transform = version.transform;
        if (transform.type == Author::llm || !transform.model.empty()) transform.model = marked(transform.model);
        return version;
    }

    void add(const Event& kept, EventPayload payload) {
        const ActorKind kind = kept.actor.kind == ActorKind::person ? ActorKind::person : ActorKind::relay;
        events_.push_back({.actor = is_own(kept.actor) ? context_.actor : Actor{kind, marked(kept.actor.name)},
                           .payload = std::move(payload)});
    }

    [[nodiscard]] std::vector<VersionRef> known(std::vector<VersionRef> versions) const {
        std::erase_if(versions, [&](const VersionRef& each) {
            const Artifact* artifact = state_.find_artifact(each.artifact_id);
            return artifact == nullptr || artifact->graph.find(each.version_id) == nullptr;
        });
        return versions;
    }

    [[nodiscard]] Result<Content> content_of(const VersionGraph& graph, const VersionRecord& version) const {
        auto content = verified_content(graph, version, version_reader(context_.log));
        if (content) return content;
        return refuse(ErrorCode::damaged_copy, "Part of the copy cannot be put back. " + content.error().message);
    }

    Result<Content> first_content(const ArtifactId& id, const VersionRecord& version) {
        if (id.empty() || state_.find_artifact(id) != nullptr || !new_ids_.insert(id).second)
            return refuse(ErrorCode::id_taken);
        return content_of({}, version);
    }

    /// Whether the way from `base` to `kept` alters text that was locked here, and not in the copy.
    [[nodiscard]] bool breaks_new_lock(const Artifact& artifact, const Version& base, const Version& kept) const {
        if (artifact.lock_changes.empty()) return false;
        auto locks = std::get<LocksChanged>(context_.log(artifact.lock_changes.back()).payload).locks;
        std::erase_if(locks, [&](const std::string& text) { return std::ranges::contains(item_.locks, text); });
        if (locks.empty()) return false;
        const Content before = read_content(artifact, base, context_.log);
        const Content after = read_content(artifact, kept, context_.log);
        return std::ranges::any_of(locks,
                                   [&](const std::string& text) { return holds(before, text) && !holds(after, text); });
    }

    /// What leads to `head` is no conflict.
    void mark_branches(const Artifact& artifact, HeadPlaced placed, const Version& head) {
        const VersionGraph& graph = artifact.graph;
        const std::vector<bool> in_head = graph.ancestry(head.id);
        std::erase_if(placed.unresolved,
                      [&](const VersionId& id) { return graph.find(id) == nullptr || in_head[graph.index_of(id)]; });
        std::erase_if(placed.resolved, [&](const VersionId& id) { return graph.find(id) == nullptr; });
        placed.head = graph.head().id;
        if (!placed.unresolved.empty() || !placed.resolved.empty())
            events_.push_back({.actor = context_.actor, .payload = std::move(placed)});
    }

    /// The relay's head has gone another way: the two are merged, or the kept one becomes a branch.
    Result<> join(const Artifact& artifact, const Version& kept) {
        const Version& head = artifact.graph.head();
        const Version& base = artifact.graph.common_ancestor(head.id, kept.id);
        if (base.id == kept.id) return {};
        const bool only_moves = base.id == head.id || kept.fingerprint == head.fingerprint;
        const CommandPayload request =
            only_moves ? CommandPayload(SetHead{{}, artifact.id, kept.id})
                       : CommandPayload(Merge{.artifact_id = artifact.id, .versions = {head.id, kept.id}});
        if (breaks_new_lock(artifact, base, kept) || !command_of_own(request))
            mark_branches(artifact, {.artifact_id = artifact.id, .unresolved = {kept.id}}, head);
        return {};
    }

    [[nodiscard]] bool is_unsent(const MessageId& id) const {
        return std::ranges::contains(state_.queue, id, &MessageRef::id) ||
               std::ranges::contains(state_.dropped, id, &MessageRef::id);
    }

    /// Also if it was here once, and has been taken back.
    [[nodiscard]] bool is_known(const Event& event, const MessageSent& sent) const {
        return is_erased(sent) || std::ranges::contains(state_.messages, sent.message_id, &MessageRef::id) ||
               is_unsent(sent.message_id) || state_.put_back.contains(CommandId(sent.message_id)) ||
               log_has(state_, {event.seq, event.id}, context_.log);
    }

    Result<> add_message(const Event& event, const MessageSent& sent) {
        const bool is_running_reply = state_.last_turn && state_.last_turn->message_id == sent.message_id;
        if (sent.message_id.empty() || is_running_reply || !new_ids_.insert(sent.message_id).second)
            return refuse(ErrorCode::id_taken);
        return context_.limits.check_message(sent.content, sent.attachments, sent.pictures).transform([&] {
            MessageSent message{sent.message_id,  sent.content,  sent.numbering,
                                sent.attachments, sent.is_named, sent.pictures};
            std::set<ArtifactId> seen;
            std::erase_if(message.numbering, [&](const ArtifactId& id) {
                return state_.find_idea(id) == nullptr || !seen.insert(id).second;
            });
            add({.actor = {ActorKind::person, event.actor.name}}, std::move(message));
        });
    }

    /// Empty if the conversation has this reply. A backup that was made while it was being written has only its start.
    [[nodiscard]] MessageId free_reply_id(const ReplyEnded& kept) const {
        for (const MessageId& id : {kept.message_id, MessageId(derive_id(kept.message_id, "put back"))}) {
            const MessageRef* holder = find_by(state_.messages, id, &MessageRef::id);
            if (holder == nullptr && !id.empty() && !is_unsent(id)) return id;
            if (holder == nullptr || holder->role != Role::assistant) continue;
            if (text_of(std::get<ReplyEnded>(context_.log(holder->seq).payload).parts).starts_with(text_of(kept.parts)))
                break;
        }
        return {};
    }

    Result<> start_turn(const MessageId& reply_id) {
        const auto messages = std::span(item_.events).first(item_.events.size() - 2);
        const auto* kept = std::get_if<TurnStarted>(&item_.events[messages.size()].payload);
        if (kept == nullptr || (kept->kind != TurnKind::chat && !messages.empty()))
            return damaged_item("a reply has no turn");
        TurnStarted turn{.message_id = reply_id, .kind = kept->kind, .doc_type = kept->doc_type};
        for (const Event& event : messages) {
            const auto* sent = std::get_if<MessageSent>(&event.payload);
            if (sent == nullptr) return damaged_item("a turn takes something other than messages");
            if (std::ranges::contains(state_.queue, sent->message_id, &MessageRef::id)) {
                if (!new_ids_.insert(sent->message_id).second) return refuse(ErrorCode::id_taken);
            } else if (is_known(event, *sent)) {
                continue;
            } else if (auto added = add_message(event, *sent); !added) {
                return added;
            }
            turn.taken.push_back(sent->message_id);
        }
        if (state_.document_with(kept->rewrites) != nullptr) turn.rewrites = kept->rewrites;
        turn.replaces = kept->replaces && kept->kind == TurnKind::chat && turn.taken.empty() &&
                        state_.can_regenerate() && state_.messages.back().id == item_.previous;
        // The model's history is rebuilt from the log, so it must tell of the session as it stands here.
        const MessageSent asked{.numbering = state_.visible_ideas()};
        BriefedTurn briefed;
        if (turn.replaces) briefed = brief_model_afresh(state_, asked, context_);
        if (!turn.taken.empty()) briefed = brief_model(state_, asked, context_);
        turn.briefing = std::move(briefed.briefing);
        if (briefed.given) briefed.given->job_id = turn.message_id;
        events_.push_back({.actor = context_.actor, .payload = std::move(turn)});
        if (briefed.given) events_.push_back({.actor = context_.actor, .payload = std::move(*briefed.given)});
        return {};
    }

    const SessionState& state_;
    const RestoreItem& item_;
    const CommandContext& context_;
    Events events_;
    std::set<AnyId> new_ids_;
};

}  // namespace

bool was_put_back(std::string_view name) { return name.contains(put_back_mark); }

bool holds_somebodys_words(const RestoreItem& item) {
    return !item.request || is_any_of<AddDecision, EditDecision, EditComparison, SupersedeDecision>(*item.request);
}

bool lacks(const SessionState& state, const RestoreItem& item, const EventReader& log) {
    return !state.put_back.contains(item.id) && !log_has(state, item.origin, log);
}

Result<std::vector<Event>> decide(const SessionState& state, const RestoreItem& item, const CommandContext& context) {
    return ItemRestorer(state, item, context).run();
}

namespace {

void take(const PutBackTarget& target, const RestoreItem& item, std::vector<Event> events, std::set<CommandId>& taken) {
    for (Event& event : events) {
        event.command_id = item.id;
        event.more = &event != &events.back();
        target.append(std::move(event));
    }
    taken.insert(item.id);
    // So are the commands behind it, which may still be waiting in a browser.
    for (const Event& event : item.events) {
        if (is_uuid(event.command_id)) taken.insert(event.command_id);
    }
}

}  // namespace

std::optional<Error> put_back(const PutBackTarget& target, std::span<RestoreItem> items, const CommandContext& context,
                              const std::string& author) {
    std::optional<Error> left_out;
    std::set<CommandId> taken;
    for (RestoreItem& item : items) {
        if (taken.contains(item.id) || !lacks(target.state, item, context.log)) continue;
        if (const auto allowed = require_role(context.role, role_needed_for(item)); !allowed) {
            if (!left_out && holds_somebodys_words(item)) left_out = allowed.error();
            continue;
        }
        // An older copy still has its text, and must not bring it back.
        const auto* withdraw = item.request ? std::get_if<WithdrawMessage>(&*item.request) : nullptr;
        if (withdraw != nullptr && is_uuid(withdraw->message_id) &&
            !target.state.put_back.contains(CommandId(withdraw->message_id)))
            taken.emplace(withdraw->message_id);

        auto events = target.resolve(item).and_then([&] { return decide(target.state, item, context); });
        if (!events && holds_somebodys_words(item)) {
            if (!left_out) left_out = events.error();
            // What follows would come before it in the conversation.
            if (events.error().code == ErrorCode::turn_running) break;
        }
        if (!events) continue;
        take(target, item, std::move(*events), taken);
    }
    if (!taken.empty() || !author.empty())
        target.append({.actor = context.actor, .payload = WorkPutBack{{taken.begin(), taken.end()}, author}});
    return left_out;
}

}  // namespace stemma
