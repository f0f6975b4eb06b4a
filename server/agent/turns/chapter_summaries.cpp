#include "agent/given.hpp"
#include "agent/turns/turn_job.hpp"
#include "chapters/story_so_far.hpp"
#include "lineage/defects.hpp"
#include "lineage/model_answer.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// An imported book gets its summaries a few at a time, so that no chapter waits long for its first word.
constexpr std::size_t summaries_per_chapter = 3;

/// A chapter that is longer than the model can read is summed up in pieces, each with the summary so far.
Result<std::string> summarise_chapter(const TurnJob& job, std::string_view text) {
    constexpr std::size_t least_piece_bytes = 2000;
    constexpr int most_calls = 8;
    std::string summary;
    std::size_t piece_bytes = text.size();
    ContextGiver giver(job.session, job.model, CallKind::chapter_summary);
    for (int calls = 0; !text.empty(); ++calls) {
        if (calls == most_calls) return refuse(ErrorCode::context_full);
        const std::string_view piece = whole_characters(text, piece_bytes);
        const auto reply = job.model.driver->complete(
            {.system = std::string(prompt("summarise_chapter.md")),
             .prompt = summary_background(giver, piece, calls > 0) + tagged("summary_of_its_beginning", summary) +
                       tagged("chapter", piece),
             .observer = observe_calls(job.session, job.model, job.turn.message_id)},
            job.stop);
        if (!reply && (reply.error().code != ErrorCode::context_full || piece.size() <= least_piece_bytes))
            return reply;
        if (!reply) {
            piece_bytes = piece.size() / 2 + 4;
            continue;
        }
        summary = trim(check_new_document(read_document(*reply)));
        if (summary.empty()) return refuse(ErrorCode::empty_reply);
        // What merely copies the chapter's opening would pass for a summary of all of it.
        if (summary.size() > 3 * chapter_summary_bytes || piece.contains(summary)) return refuse(ErrorCode::echo);
        if (const auto defect = find_defect(summary)) return std::unexpected(*defect);
        text.remove_prefix(piece.size());
    }
    return summary;
}

}  // namespace

void summarise_chapters(const TurnJob& job, std::size_t count) {
    const auto due = job.session.read([&](const AgentLog& log) {
        std::vector<std::pair<Fingerprint, std::string>> texts;
        for (const Document* chapter : chapters_to_summarise(log.state(), count, summaries_per_chapter, log.reader()))
            texts.emplace_back(chapter->graph.head().fingerprint, log.head_of(*chapter).body);
        return texts;
    });
    for (const auto& [fingerprint, text] : due) {
        const auto summary = summarise_chapter(job, text);
        if (!summary) return;
        job.session.change(
            [&](AgentLog& log) { std::ignore = log.stage(RecordChapterSummary{{}, {fingerprint, *summary}}); });
    }
}

}  // namespace stemma
