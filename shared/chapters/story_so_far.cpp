#include "chapters/story_so_far.hpp"

#include <algorithm>

#include "chapters/heading.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_ending_bytes = 4000;
constexpr std::size_t wrapper_bytes = 200;  // The tags around the list and the ending, and the note on what is missing.
constexpr std::size_t entry_tag_bytes = 60;
constexpr std::size_t entry_title_bytes = 120;
constexpr std::size_t least_told_bytes = 60;
constexpr std::string_view gap_mark = " […] ";

std::string_view last_characters(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) return text;
    text.remove_prefix(text.size() - max_bytes);
    while (!text.empty() && is_continuation_byte(text.front())) text.remove_prefix(1);
    return text;
}

std::string opening_and_end(std::string_view text, std::size_t max_bytes) {
    const std::size_t half = (max_bytes - gap_mark.size()) / 2;
    return std::string(whole_characters(text, half)).append(gap_mark).append(last_characters(text, half));
}

std::string prose_of(const Document& chapter, const EventReader& log) {
    return std::string(under_heading(read_content(chapter, chapter.graph.head(), log).body));
}

struct ChapterTelling {
    std::string_view form = "title_only";
    std::string text;
};

ChapterTelling tell_chapter(const SessionState& state, const Document& chapter, std::size_t max_bytes,
                            const EventReader& log) {
    if (max_bytes < least_told_bytes) return {};
    const auto summarised = state.chapter_summaries.find(chapter.graph.head().fingerprint);
    if (summarised != state.chapter_summaries.end()) {
        std::string summary = std::get<ChapterSummarised>(log(summarised->second).payload).summary;
        return {"summary", summary.size() <= max_bytes ? std::move(summary) : opening_and_end(summary, max_bytes)};
    }
    std::string prose = prose_of(chapter, log);
    if (prose.size() <= max_bytes) return {"whole", std::move(prose)};
    return {"excerpt", opening_and_end(prose, max_bytes)};
}

}  // namespace

StorySoFar story_so_far(const SessionState& state, std::size_t count, std::size_t max_bytes, const EventReader& log) {
    std::vector<const Document*> chapters = chapters_of(state);
    chapters.resize(std::min(count, chapters.size()));
    StorySoFar story;
    story.items.reserve(chapters.size());
    for (const Document* chapter : chapters) {
        story.items.push_back({GivenKind::chapter, chapter->id, chapter->graph.head().id, chapter->title(),
                               GivenWhy::always, GivenAs::left_out});
    }
    if (chapters.empty() || max_bytes <= wrapper_bytes) return story;

    std::size_t room = max_bytes - wrapper_bytes;
    const std::string last = prose_of(*chapters.back(), log);
    const std::string_view ending = last_characters(last, std::min(max_ending_bytes, room / 4));
    room -= ending.size();
    const auto title_of = [&](std::size_t index) {
        return whole_characters(chapters[index]->title(), entry_title_bytes);
    };
    std::size_t first = chapters.size();
    for (; first > 0 && entry_tag_bytes + title_of(first - 1).size() <= room; --first)
        room -= entry_tag_bytes + title_of(first - 1).size();

    // The latest chapters may take half of the room. The others share what is left evenly.
    const std::size_t kept_for_older = room / 2;
    std::vector<std::string> entries(chapters.size());
    for (std::size_t index = chapters.size(); index-- > first;) {
        const std::size_t share = std::max(room / (index - first + 1), room - std::min(room, kept_for_older));
        const ChapterTelling told = tell_chapter(state, *chapters[index], std::min(share, chapter_summary_bytes), log);
        room -= told.text.size();
        story.items[index].as = told.form == "whole" ? GivenAs::whole : GivenAs::shortened;
        entries[index].append("<chapter number=\"").append(std::to_string(index + 1)).append("\" as=\"");
        entries[index].append(told.form).append("\">").append(title_of(index)).append("\n").append(told.text);
        entries[index].append("</chapter>\n");
    }
    std::string listed = first == 0 ? "" : "There is no room for the first " + std::to_string(first) + " chapters.\n";
    for (const std::string& entry : entries) listed += entry;
    story.text = tagged("story_so_far", listed);
    if (story.items.back().as != GivenAs::whole) story.text += tagged("end_of_the_last_chapter", ending);
    return story;
}

std::vector<const Document*> chapters_to_summarise(const SessionState& state, std::size_t count, std::size_t most,
                                                   const EventReader& log) {
    const std::vector<const Document*> chapters = chapters_of(state);
    std::vector<const Document*> due;
    for (std::size_t index = std::min(count, chapters.size()); index-- > 0 && due.size() < most;) {
        const Document& chapter = *chapters[index];
        if (!state.chapter_summaries.contains(chapter.graph.head().fingerprint) &&
            prose_of(chapter, log).size() > chapter_summary_bytes)
            due.push_back(&chapter);
    }
    return due;
}

}  // namespace stemma
