#include "agent/given.hpp"
#include "agent/turns/reply_writer.hpp"
#include "agent/turns/turn_job.hpp"
#include "chapters/answer.hpp"
#include "chapters/plan.hpp"
#include "lineage/model_answer.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// What a chapter is written from, besides its context.
struct ChapterMaterial {
    std::size_t before = 0;  ///< How many chapters precede it.
    std::string topic;
    std::string outline;
    std::string plan;  ///< Its own part of that.
    std::string last_chapter;
    std::vector<GivenItem> quoted;
};

ChapterMaterial read_chapter_material(const AgentLog& log, const ChapterBrief& brief) {
    const SessionState& state = log.state();
    ChapterMaterial material{chapters_before(state, brief.before), state.topic};
    if (material.before > 0) material.last_chapter = log.head_of(*chapters_of(state)[material.before - 1]).body;
    if (const Document* outline = state.find_document(brief.outline.artifact_id)) {
        material.outline = log.content_of(*outline, brief.outline.version_id).body;
        if (brief.planned > 0)
            material.plan = planned_chapters(material.outline).at(brief.planned - 1).place.of(material.outline);
        material.quoted = {
            {GivenKind::document, outline->id, brief.outline.version_id, outline->title(), GivenWhy::named}};
    }
    return material;
}

class ChapterWriter {
public:
    explicit ChapterWriter(const TurnJob& job)
        : job_(job),
          brief_(job.turn.chapter.value()),
          material_(job.session.read([&](const AgentLog& log) { return read_chapter_material(log, brief_); })) {}

    Result<> run() {
        summarise_chapters(job_, material_.before);
        if (job_.stop.stop_requested()) return refuse(ErrorCode::stopped);
        Result<> stored;
        for (bool has_room = true; has_room;) {
            request_ = make_request();
            stored = write_and_store(false);
            has_room = !stored && stored.error().code == ErrorCode::context_full && make_room();
        }
        if (!stored && is_defect(stored.error().code)) {
            request_.prompt += format_prompt(prompt("ask_again.md"), {{"problem", stored.error().message}});
            const std::string first = std::exchange(chapter_, {});
            stored = write_and_store(true);
            // The first answer is better than none.
            if (chapter_.empty() && !first.empty() && !job_.stop.stop_requested()) stored = store(first, true);
        }
        if (stored) writer_.discard_text();
        return stored;
    }

private:
    bool make_room() {
        constexpr std::size_t least_outline_bytes = 1000;
        const bool outline_shrinks = std::min(outline_bytes_, material_.outline.size()) > least_outline_bytes;
        outline_bytes_ = std::max(std::min(outline_bytes_, material_.outline.size()) / 3, least_outline_bytes);
        return giver_.shrink() || outline_shrinks;
    }

    CompletionRequest make_request() {
        // A long outline is cut to its opening, which has the premise.
        const std::string_view outline = whole_characters(material_.outline, outline_bytes_);
        const bool is_whole = outline.size() == material_.outline.size();
        ContextRequest wanted{
            .request = brief_.instructions + '\n' + material_.plan,
            .text = material_.last_chapter,
            .quoted = material_.quoted,
            .other_cards = material_.outline.empty() && material_.before == 0 ? OtherCards::whole : OtherCards::bible,
            .chapters_before = material_.before};
        if (!is_whole) wanted.quoted.front().as = GivenAs::shortened;
        const std::string name = brief_.title.empty() ? "the next chapter" : "the chapter “" + brief_.title + "”";
        return {.system = std::string(prompt("chapter.md")),
                .prompt = format_prompt(prompt("write_chapter.md"),
                                        {{"topic", material_.topic},
                                         {"material", as_background(giver_.give(wanted))},
                                         {"outline", tagged(is_whole ? "outline" : "opening_of_the_outline", outline)},
                                         {"plan", tagged("plan_for_this_chapter", material_.plan)},
                                         {"instructions", tagged("what_the_writer_asks", brief_.instructions)},
                                         {"chapter", name}}),
                .on_progress = [this](std::string_view so_far) { writer_.show_so_far(so_far); },
                .observer = observe_calls(job_.session, job_.model, job_.turn.message_id)};
    }

    // The text shows as a reply while it is written, and stays as one if it never becomes a chapter.
    Result<> write_and_store(bool last_try) {
        writer_.discard_text();
        const auto reply = job_.model.driver->complete(request_, job_.stop);
        if (!reply) return propagate(reply);
        chapter_ = as_chapter(check_new_document(read_document(*reply)), brief_.title, material_.before + 1);
        if (chapter_.empty()) return refuse(ErrorCode::empty_reply);
        const auto fault =
            find_retelling(chapter_, material_.last_chapter).or_else([&] { return find_next_chapter(chapter_); });
        if (fault && !last_try) return std::unexpected(*fault);
        return store(chapter_, last_try);
    }

    Result<> store(const std::string& markdown, bool last_try) {
        Result<> stored;
        job_.session.change([&](AgentLog& log) {
            const Workspace& workspace = job_.session.workspace();
            const std::scoped_lock naming(workspace.naming);
            const std::string path = workspace.path_for(log.state(), DocType::chapter, document_title(markdown, ""));
            stored = log.stage(WriteFile{{}, path, "", markdown, "write_document", last_try},
                               {ActorKind::model, job_.model.name});
            log.commit();
        });
        return stored;
    }

    const TurnJob& job_;
    const ChapterBrief& brief_;
    ChapterMaterial material_;
    ReplyWriter writer_{job_.session, job_.turn.message_id};
    ContextGiver giver_{job_.session, job_.model, job_.turn.message_id};
    std::size_t outline_bytes_ =
        budget_of(job_.model.driver.get(), job_.session.read([](const AgentLog& log) { return log.limits(); })) / 3;
    CompletionRequest request_;
    std::string chapter_;
};

}  // namespace

Result<> run_chapter_turn(const TurnJob& job) { return ChapterWriter(job).run(); }

}  // namespace stemma
