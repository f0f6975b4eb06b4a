#include "chapters/answer.hpp"

#include "chapters/heading.hpp"
#include "chapters/word_count.hpp"
#include "lineage/defects.hpp"
#include "markdown/outline.hpp"
#include "text/plain.hpp"

namespace stemma {

std::string numbered_title(std::size_t number, std::string_view sample) {
    return has_han(sample) ? "第" + std::to_string(number) + "章" : "Chapter " + std::to_string(number);
}

std::string as_chapter(std::string_view answer, std::string_view planned_title, std::size_t number) {
    constexpr std::size_t longest_title = 160;
    std::string own;
    std::string_view prose = trim_lines(answer);
    // The book's title may stand above the chapter's.
    for (bool is_first = true; !prose.empty(); is_first = false) {
        std::string_view rest = prose;
        const std::string_view line = trim(take_until(rest, "\n"));
        const std::size_t marks = heading_marks(line);
        const std::string shown = line.size() > longest_title ? "" : shown_heading(line.substr(marks));
        const auto label = chapter_label(shown);
        const bool is_labelled = label && label->kind != ChapterLabel::Kind::bare && label->is_set_off &&
                                 !shown.ends_with('.') && !shown.ends_with("。");
        const bool is_title = is_labelled || shown == planned_title || (is_first && marks > 0);
        if (shown.empty() || !is_title) break;
        own = shown;
        prose = trim_lines(rest);
    }
    if (prose.empty()) return "";
    // An outline may give a chapter its number and no name.
    const auto planned = chapter_label(planned_title);
    const auto written = chapter_label(own);
    const bool names_it = planned && written && planned->name.empty() && planned->number == written->number;
    std::string title(planned_title.empty() || names_it ? own : planned_title);
    if (title.empty()) title = numbered_title(number, prose);
    return "# " + heading_source(title) + "\n\n" + std::string(prose) + '\n';
}

std::optional<Error> find_retelling(std::string_view chapter, std::string_view last_chapter) {
    constexpr std::size_t least_bytes = 90;  // A short line may come again on purpose.
    std::string_view prose = under_heading(chapter);
    const std::string_view opening = trim(take_until(prose, "\n"));
    if (opening.size() < least_bytes || !last_chapter.contains(opening)) return std::nullopt;
    return Error{ErrorCode::echo, "The model began by repeating the last chapter: " + quote_briefly(opening)};
}

std::optional<Error> find_next_chapter(std::string_view chapter) {
    for (const Section& section : outline_of(under_heading(chapter)).sections) {
        const std::string title = shown_heading(section.heading);
        const auto label = chapter_label(title);
        if (label && label->kind == ChapterLabel::Kind::chapter && label->is_set_off)
            return Error{ErrorCode::repeats, "The model went on to write another chapter: " + quote_briefly(title)};
    }
    return std::nullopt;
}

}  // namespace stemma
