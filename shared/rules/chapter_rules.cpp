// Writing and ordering a story's chapters.

#include "chapters/plan.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

/// It goes before the first chapter that the outline plans later.
ArtifactId chapter_after(const ChapterPlan& plan, std::size_t planned) {
    for (std::size_t later = planned; planned > 0 && later < plan.written.size(); ++later) {
        if (!plan.written[later].empty()) return plan.written[later];
    }
    return {};
}

Result<ChapterBrief> brief_for_chapter(const DecideContext& ctx, const WriteChapter& write) {
    const SessionState& state = ctx.state;
    if (const auto fits = ctx.context.limits.check_message(write.instructions, Limits::Blank::allowed); !fits)
        return propagate(fits);
    if (!write.outline_id.empty() && state.find_document(write.outline_id) == nullptr)
        return refuse(ErrorCode::artifact_not_found);
    const ChapterPlan plan = chapter_plan(state, ctx.context.log, write.outline_id);
    if (write.planned > plan.planned.size() || (!write.outline_id.empty() && plan.planned.empty()))
        return refuse(ErrorCode::chapter_not_planned);
    const std::size_t planned = write.planned == 0 ? plan.next() : write.planned;
    if (planned > 0 && !plan.written[planned - 1].empty()) return refuse(ErrorCode::chapter_written);
    return ChapterBrief{plan.outline, planned, planned == 0 ? "" : plan.planned[planned - 1].title,
                        chapter_after(plan, planned), std::string(trim(write.instructions))};
}

/// Whether the session is called by the first thing that was asked in it, since nobody has given it a name.
bool has_request_for_topic(const DecideContext& ctx) {
    const SessionState& state = ctx.state;
    const auto gave_topic = [&](std::string_view request) { return topic_from(request).topic == state.topic; };
    if (!state.collections.empty() && gave_topic(state.collections.front().brief)) return true;
    if (state.messages.empty()) return state.topic.empty();
    const Event first = ctx.context.log(state.messages.front().seq);
    const auto* sent = std::get_if<MessageSent>(&first.payload);
    return sent != nullptr && gave_topic(sent->content);
}

/// The topic names the chapters' folder and the manuscript, where "Give me three premises" would not do.
std::optional<SessionRenamed> name_from_outline(const DecideContext& ctx, const ChapterBrief& brief) {
    const Document* outline = ctx.state.find_document(brief.outline.artifact_id);
    if (outline == nullptr || !ctx.state.chapter_order.empty() || !has_request_for_topic(ctx)) return std::nullopt;
    const std::string_view name = story_named_by(outline->title());
    return name.empty() || name == ctx.state.topic ? std::nullopt : std::optional(topic_from(name));
}

Result<EventPayloads> start_chapter(const DecideContext& ctx, const WriteChapter& write) {
    auto brief = brief_for_chapter(ctx, write);
    if (!brief) return propagate(brief);
    auto renamed = name_from_outline(ctx, *brief);
    EventPayloads payloads{TurnStarted{.message_id = derive_id(ctx.command_id, "reply"),
                                       .kind = TurnKind::document,
                                       .doc_type = DocType::chapter,
                                       .chapter = std::move(*brief)}};
    if (renamed) payloads.emplace_back(std::move(*renamed));
    return payloads;
}

}  // namespace

Result<EventPayloads> start_chapter(const DecideContext& ctx, const ChapterBrief& brief) {
    // Beyond the outline, it is simply the next.
    return start_chapter(
        ctx, WriteChapter{
                 {}, brief.planned, brief.instructions, brief.planned == 0 ? ArtifactId() : brief.outline.artifact_id});
}

DocType type_of_file(const SessionState& state, std::string_view path) {
    const bool is_story = state.playbook == "story" || !state.chapter_order.empty();
    return is_story && ("/" + ascii_lower(path)).contains("/chapters/") ? DocType::chapter : document_type(path);
}

Result<EventPayloads> decide(const DecideContext& ctx, const ModelAsksForChapter& asked) {
    if (ctx.state.running_turn()->chapter)
        return refuse(ErrorCode::turn_running, "One chapter is written at a time, and you have asked for one already.");
    return brief_for_chapter(ctx, asked.write).transform([](ChapterBrief brief) {
        return EventPayloads{ChapterAsked{std::move(brief)}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const WriteChapter& write) {
    if (const auto allowed = may_write_document(ctx.state); !allowed) return propagate(allowed);
    return start_chapter(ctx, write);
}

Result<EventPayloads> decide(const DecideContext& ctx, const PlaceChapter& place) {
    const Document* chapter = ctx.state.find_document(place.artifact_id);
    if (chapter == nullptr || chapter->type != DocType::chapter) return refuse(ErrorCode::artifact_not_found);
    const std::size_t count = ctx.state.chapter_order.size();
    const std::size_t before = chapters_before(ctx.state, chapter->id);
    const std::size_t present = before == count ? 0 : before + 1;
    const std::size_t number = std::min(place.number, present == 0 ? count + 1 : count);
    return number == present ? EventPayloads{} : EventPayloads{ChapterPlaced{chapter->id, number}};
}

Result<EventPayloads> decide(const DecideContext& /*ctx*/, const RecordChapterSummary& record) {
    return EventPayloads{record.summarised};
}

}  // namespace stemma::rules
