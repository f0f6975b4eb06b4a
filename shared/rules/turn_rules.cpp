#include <algorithm>
#include <ranges>
#include <span>

#include "base/find.hpp"
#include "rules/briefing.hpp"
#include "rules/rules.hpp"
#include "rules/typed_answer.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

std::vector<MessageId> ids_of(std::span<const MessageRef> messages) {
    return messages | std::views::transform(&MessageRef::id) | std::ranges::to<std::vector>();
}

/// As one message, which has the numbering of the newest.
MessageSent joined(const DecideContext& ctx, std::span<const MessageRef> messages,
                   const MessageSent* newest = nullptr) {
    MessageSent all;
    const auto add = [&](const MessageSent& sent) {
        all.content.append(sent.content).append("\n");
        std::ranges::copy(sent.attachments, std::back_inserter(all.attachments));
        all.numbering = sent.numbering;
    };
    for (const MessageRef& message : messages) add(std::get<MessageSent>(ctx.context.log(message.seq).payload));
    if (newest != nullptr) add(*newest);
    return all;
}

/// The messages that the last chat turn took.
MessageSent last_asked(const DecideContext& ctx) {
    const MessageRef* last = ctx.state.last_question();
    if (last == nullptr) return {};
    const MessageRef* first = last;
    while (first != ctx.state.messages.data() && std::prev(first)->turn_seq == last->turn_seq) first = std::prev(first);
    return joined(ctx, {first, std::next(last)});
}

EventPayloads with_record(EventPayload briefed, const MessageId& reply_id, std::optional<ContextGiven> given) {
    EventPayloads payloads{std::move(briefed)};
    if (!given) return payloads;
    given->job_id = reply_id;
    payloads.emplace_back(std::move(*given));
    return payloads;
}

EventPayloads start_chat(const DecideContext& ctx, std::span<const MessageRef> queued,
                         const MessageSent* newest = nullptr) {
    auto [briefing, given] = brief_model(ctx.state, joined(ctx, queued, newest), ctx.context);
    const MessageId reply_id = derive_id(ctx.command_id, "reply");
    TurnStarted started{.message_id = reply_id, .taken = ids_of(queued), .briefing = std::move(briefing)};
    if (newest != nullptr) started.taken.push_back(newest->message_id);
    return with_record(std::move(started), reply_id, std::move(given));
}

// A document of chosen ideas is a new one, unless the session has but one place for a document.
TurnStarted start_document(const DecideContext& ctx, DocType type, std::vector<VersionRef> ideas) {
    const Document* existing = ideas.empty() || (!ctx.state.feature_path.empty() && belongs_in_feature(type))
                                   ? document_to_rewrite(ctx.state, type)
                                   : nullptr;
    return {.message_id = derive_id(ctx.command_id, "reply"),
            .kind = TurnKind::document,
            .doc_type = type,
            .rewrites = existing == nullptr ? VersionId() : existing->graph.head().id,
            .ideas = std::move(ideas)};
}

const std::string& first_words_of(const MessageSent& sent) {
    if (!is_blank(sent.content)) return sent.content;
    return sent.attachments.empty() ? sent.pictures.front().name : sent.attachments.front().name;
}

Result<EventPayloads> within_turn(const SessionState& state, const MessageId& message_id, EventPayload payload) {
    const Turn* turn = state.running_turn();
    if (turn != nullptr && turn->message_id == message_id) return EventPayloads{std::move(payload)};
    return refuse(ErrorCode::turn_over, "That reply has already ended.");
}

EventPayloads next_turn(const DecideContext& ctx, const Turn& ended, ReplyEnding ending) {
    if (ended.kind == TurnKind::chat && ended.chapter) {
        if (auto started = start_chapter(ctx, *ended.chapter)) return std::move(*started);
    }
    if (ending != ReplyEnding::complete || ctx.state.queue.empty()) return {};
    return start_chat(ctx, std::span(ctx.state.queue).first(1));
}

}  // namespace

Result<EventPayloads> decide(const DecideContext& ctx, const SendMessage& send) {
    const SessionState& state = ctx.state;
    if (const auto open = require_active_session(state); !open) return propagate(open);
    const std::vector<PictureRef> pictures(send.pictures.begin(), send.pictures.end());
    if (const auto fits = ctx.context.limits.check_message(send.content, send.attachments, pictures); !fits)
        return propagate(fits);
    if (const auto answer = send.literal || !send.attachments.empty() || !pictures.empty()
                                ? std::nullopt
                                : typed_answer(state, send.content)) {
        return std::visit([&](const auto& button) { return decide(ctx, button); }, *answer);
    }
    const bool is_reply_id = (state.last_turn && state.last_turn->message_id == MessageId(ctx.command_id)) ||
                             std::ranges::contains(state.messages, MessageId(ctx.command_id), &MessageRef::id);
    if (is_reply_id) return refuse(ErrorCode::id_taken);

    MessageSent sent{MessageId(ctx.command_id), send.content,  send.numbering.value_or(state.visible_ideas()),
                     send.attachments,          send.is_named, pictures};
    for (AttachedFile& file : sent.attachments) file = {one_line(file.name), normalize_text(file.text)};
    const auto is_idea = [&](const ArtifactId& id) { return state.find_idea(id) != nullptr; };
    if (sent.numbering.size() > state.ideas.size() || !std::ranges::all_of(sent.numbering, is_idea))
        return refuse(ErrorCode::artifact_not_found);

    EventPayloads payloads{sent};
    if (state.running_turn() != nullptr) return payloads;
    if (state.topic.empty()) payloads.emplace_back(topic_from(first_words_of(sent)));
    // Any messages that were held go with this one, which may be the answer that they were waiting for.
    std::ranges::move(start_chat(ctx, state.queue, &sent), std::back_inserter(payloads));
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const WithdrawMessage& withdraw) {
    const MessageRef* message = find_by(ctx.state.dropped, withdraw.message_id, &MessageRef::id);
    if (message == nullptr) message = find_by(ctx.state.queue, withdraw.message_id, &MessageRef::id);
    if (message == nullptr) return refuse(ErrorCode::not_waiting);
    if (ctx.context.log(message->seq).actor.name != ctx.context.actor.name) return refuse(ErrorCode::not_the_sender);
    return EventPayloads{MessageWithdrawn{message->id}};
}

EventPayloads stop_model(const SessionState& state) {
    const Turn* turn = state.running_turn();
    const bool anything_runs =
        (turn != nullptr && !turn->stopping) || !std::ranges::all_of(state.tasks, &TaskState::stopping);
    return anything_runs ? EventPayloads{StopRequested{}} : EventPayloads{};
}

Result<EventPayloads> decide(const DecideContext& ctx, const StopTurn& stop) {
    if (stop.task_id.empty() && is_model_working(ctx.state)) return stop_model(ctx.state);
    const TaskState* task = ctx.state.find_task(stop.task_id);
    if (task == nullptr) return stop_reviews(ctx.state, ReviewId(stop.task_id));
    return task->stopping ? EventPayloads{} : EventPayloads{StopRequested{stop.task_id}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const RetryTurn& /*retry*/) {
    const SessionState& state = ctx.state;
    if (const auto idle = require_idle(state); !idle) return propagate(idle);
    if (state.can_retry()) {
        const Turn& turn = *state.last_turn;
        if (turn.kind == TurnKind::document && turn.chapter) return start_chapter(ctx, *turn.chapter);
        if (turn.kind == TurnKind::document) return EventPayloads{start_document(ctx, turn.doc_type, turn.ideas)};
        return EventPayloads{TurnStarted{.message_id = derive_id(ctx.command_id, "reply")}};
    }
    if (!state.queue.empty()) return start_chat(ctx, state.queue);
    return refuse(ErrorCode::nothing_to_retry);
}

Result<EventPayloads> decide(const DecideContext& ctx, const Regenerate& regenerate) {
    const SessionState& state = ctx.state;
    if (const auto idle = require_idle(state); !idle) return propagate(idle);
    if (!state.can_regenerate() ||
        (!regenerate.message_id.empty() && regenerate.message_id != state.messages.back().id)) {
        return refuse(ErrorCode::not_last_reply);
    }
    auto [briefing, given] = brief_model_afresh(state, last_asked(ctx), ctx.context);
    const MessageId reply_id = derive_id(ctx.command_id, "reply");
    return with_record(TurnStarted{.message_id = reply_id, .briefing = std::move(briefing), .replaces = true}, reply_id,
                       std::move(given));
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordSummary& record) {
    const SessionState& state = ctx.state;
    auto payloads = within_turn(state, record.message_id, ConversationSummarised{record.covers, record.summary});
    if (!payloads || state.running_turn()->kind != TurnKind::chat) return payloads;
    MessageSent asked = last_asked(ctx);
    asked.numbering = state.numbering;
    auto [briefing, given] = brief_model_afresh(state, asked, ctx.context);
    return with_record(ConversationSummarised{record.covers, record.summary, std::move(briefing)}, record.message_id,
                       std::move(given));
}

Result<EventPayloads> decide(const DecideContext& ctx, const WriteDocument& write) {
    if (write.doc_type == DocType::chapter) return decide(ctx, WriteChapter{});
    if (const auto allowed = may_write_document(ctx.state); !allowed) return propagate(allowed);
    std::vector<VersionRef> ideas;
    for (const Idea& idea : ctx.state.ideas) {
        if (std::ranges::contains(write.idea_ids, idea.id)) ideas.push_back({idea.id, idea.graph.head().id});
    }
    if (ideas.size() != write.idea_ids.size()) return refuse(ErrorCode::artifact_not_found);
    return EventPayloads{start_document(ctx, write.doc_type.value_or(DocType::design), std::move(ideas))};
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordToolCall& record) {
    return within_turn(ctx.state, record.called.message_id, record.called);
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordToolResult& record) {
    return within_turn(ctx.state, record.returned.message_id, record.returned);
}

Result<EventPayloads> decide(const DecideContext& ctx, const EndReply& end) {
    const SessionState& state = ctx.state;
    auto payloads = within_turn(state, end.reply.message_id, end.reply);
    if (!payloads) return payloads;
    const Turn& turn = *state.running_turn();

    auto& reply = std::get<ReplyEnded>(payloads->front());
    close_tool_calls(reply.parts);
    if (turn.stopping) {
        reply.ending = ReplyEnding::stopped;
        reply.error.reset();
    }
    // A document turn adds nothing to the conversation, so the driver's session is as good as it was.
    if (turn.kind == TurnKind::document) reply.driver_session_id = state.driver_session_id;
    const ReplyEnding ending = reply.ending;
    for (const TaskState& left : state.tasks) {
        if (left.task.message_id == turn.message_id)
            payloads->emplace_back(TaskEnded{left.task.id, Error{ErrorCode::interrupted}});
    }
    if (is_cut_short(ending)) return payloads;

    for (const Document& document : state.documents) {
        // In this turn, or in one that was cut short before it could be reviewed.
        const bool first_written_in_a_turn = !document.graph.versions().front().transform.message_id.empty();
        if (first_written_in_a_turn && document.gates.empty())
            payloads->emplace_back(start_review(document, ctx.command_id));
    }
    std::ranges::move(next_turn(ctx, turn, ending), std::back_inserter(*payloads));
    return payloads;
}

}  // namespace stemma::rules
