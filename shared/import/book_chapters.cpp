// Where a manuscript's chapters start.

#include <algorithm>
#include <map>

#include "chapters/heading.hpp"
#include "chapters/word_count.hpp"
#include "import/book.hpp"
#include "lineage/edit.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/outline.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t no_heading = 7;

/// A line of the book, a heading with its underline, or a footnote.
struct BookLine {
    std::string_view source;
    std::size_t level = no_heading;
    std::string_view title;  ///< As markdown, if it could head a chapter.
    std::optional<ChapterLabel::Kind> kind;
    std::size_t number = 0;
    std::string_view note;  ///< A footnote's label.
    bool starts_chapter = false;

    [[nodiscard]] bool is_heading() const { return level != no_heading; }
    [[nodiscard]] bool is(ChapterLabel::Kind wanted) const { return kind == wanted; }
};
using BookLines = std::vector<BookLine>;

bool ends_as_prose(std::string_view text) {
    return std::ranges::any_of(std::initializer_list<std::string_view>{".", ",", ";", "。", "，", "；"},
                               [&](std::string_view mark) { return text.ends_with(mark); });
}

/// Without a heading's style, only a short line that is no sentence can head anything.
void read_book_label(BookLine& line) {
    constexpr std::size_t longest_line = 160;
    constexpr std::size_t longest_run_on = 30;
    if (!line.is_heading()) {
        std::string_view text = trim(line.source);
        if (text.size() > longest_line || starts_with_any(text, {"- ", "* ", "+ ", ">", "|", "[", "!"})) return;
        while (text.size() > 2 && text.starts_with('*') && text.ends_with('*')) text = text.substr(1, text.size() - 2);
        line.title = text;
    }
    const std::string shown = shown_heading(line.title);
    const auto label = chapter_label(shown);
    if (!label) return;
    const bool runs_on_briefly = label->kind == ChapterLabel::Kind::chapter && shown.starts_with("第") &&
                                 shown.contains("章") && label->name.size() <= longest_run_on &&
                                 !contains_any(label->name, {"，", "的", "？", "！"});
    const bool stands_apart = label->kind != ChapterLabel::Kind::bare && (label->is_set_off || runs_on_briefly);
    if (!line.is_heading() && !label->name.empty() && (!stands_apart || ends_as_prose(shown))) return;
    line.kind = label->kind;
    line.number = label->number;
}

BookLines read_book_lines(std::string_view markdown) {
    const Outline outline = outline_of(markdown);
    auto section = outline.sections.begin();
    auto definition = outline.definitions.begin();
    BookLines lines;
    for (std::size_t begin = 0, end = 0; begin < markdown.size(); begin = end + 1) {
        end = std::min(markdown.find('\n', begin), markdown.size());
        while (section != outline.sections.end() && section->begin < begin) ++section;
        while (definition != outline.definitions.end() && definition->place.begin < begin) ++definition;
        BookLine& line = lines.emplace_back();
        if (section != outline.sections.end() && section->begin == begin) {
            end = std::max(end, markdown[section->body - 1] == '\n' ? section->body - 1 : section->body);
            line = {.level = section->level, .title = section->heading};
        } else if (definition != outline.definitions.end() && definition->place.begin == begin &&
                   definition->label.starts_with("[^")) {
            end = std::max(end, definition->place.end);
            line.note = trim(markdown.substr(begin, markdown.find(']', begin) + 1 - begin));
        }
        line.source = markdown.substr(begin, end - begin);
        if (line.note.empty() && !is_blank(line.source) && !lies_in(outline.code, begin)) read_book_label(line);
    }
    return lines;
}

BookLines::iterator next_text(BookLines& lines, BookLines::iterator from) {
    return std::find_if(from, lines.end(), [](const BookLine& line) { return !is_blank(line.source); });
}

/// A table of contents that was typed names chapters that come again, and has no text between them.
void ignore_contents(BookLines& lines) {
    std::map<std::pair<ChapterLabel::Kind, std::size_t>, const BookLine*> last;
    for (const BookLine& line : lines) {
        if (line.kind) last[{*line.kind, line.number}] = &line;
    }
    bool follows_entry = false;
    for (auto line = next_text(lines, lines.begin()), next = line; line != lines.end(); line = next) {
        next = next_text(lines, line + 1);
        const bool comes_again = line->kind && !line->is_heading() && last[{*line->kind, line->number}] != &*line;
        const bool is_entry = comes_again && next != lines.end() && next->kind;
        if (is_entry && (follows_entry || !line->is(ChapterLabel::Kind::part))) {
            line->kind.reset();
            follows_entry = true;
        } else {
            follows_entry = false;
        }
    }
}

/// Takes the line that names the whole book, if the first does.
std::string take_book_title(BookLines& lines) {
    const auto first = next_text(lines, lines.begin());
    if (first == lines.end() || first->title.empty() || (first->kind && !first->is(ChapterLabel::Kind::bare)))
        return "";
    const auto second = next_text(lines, first + 1);
    const bool has_peer =
        std::any_of(second, lines.end(), [&](const BookLine& line) { return line.level <= first->level; });
    const bool has_chapters = std::any_of(second, lines.end(), [](const BookLine& line) {
        return line.is_heading() || line.is(ChapterLabel::Kind::chapter);
    });
    if (!has_chapters) return "";
    const bool is_title =
        first->is_heading() ? !has_peer || second->level <= first->level : !first->kind && !ends_as_prose(first->title);
    if (!is_title) return "";
    std::string title = shown_heading(first->title);
    *first = {};
    return title;
}

/// Of the headings that start chapters; 0 if none does.
std::size_t chapter_level(const BookLines& lines) {
    std::size_t labelled = no_heading;
    std::size_t top = no_heading;
    for (const BookLine& line : lines) {
        if (line.is(ChapterLabel::Kind::chapter)) labelled = std::min(labelled, line.level);
        if (!line.is(ChapterLabel::Kind::part)) top = std::min(top, line.level);
    }
    if (labelled != no_heading) return labelled;
    const bool lines_outnumber = std::ranges::count(lines, ChapterLabel::Kind::chapter, &BookLine::kind) >
                                 std::ranges::count(lines, top, &BookLine::level);
    return top == no_heading || lines_outnumber ? 0 : top;
}

void mark_chapter_starts(BookLines& lines, std::size_t level) {
    using enum ChapterLabel::Kind;
    const bool has_labels = std::ranges::contains(lines, chapter, &BookLine::kind);
    std::size_t count = 0;
    for (BookLine& line : lines) {
        const bool is_labelled = line.is(chapter) || line.is(unnumbered) || line.is(part);
        const bool counts_on = level == 0 && !has_labels && line.is(bare) && line.number == count + 1;
        line.starts_chapter = line.level <= level || counts_on || (level == 0 && line.is(unnumbered)) ||
                              (is_labelled && has_labels && (level == 0 || !line.is_heading()));
        if (counts_on) ++count;
    }
}

struct ChapterDraft {
    std::string title;
    std::string text;
    std::string notes;
    bool is_part = false;  ///< It heads several chapters, and joins the first unless it has text of its own.
    bool has_text = false;
};

std::vector<ChapterDraft> gather_chapters(const BookLines& lines, std::size_t level) {
    std::vector<ChapterDraft> drafts(1);
    std::map<std::string_view, std::size_t> citing;  // The last chapter to cite each footnote.
    for (const BookLine& line : lines) {
        if (!line.note.empty()) {
            const auto cited = citing.find(line.note);
            drafts[cited == citing.end() ? drafts.size() - 1 : cited->second].notes.append("\n\n").append(line.source);
            continue;
        }
        if (line.starts_chapter) {
            ChapterDraft draft{.title = one_line(line.title),
                               .is_part = line.level < level || line.is(ChapterLabel::Kind::part)};
            if (const ChapterDraft& last = drafts.back(); last.is_part && !last.has_text) {
                draft.text = std::string(trim_lines(last.text)) + "\n\n## " + last.title + '\n';
                drafts.pop_back();
            }
            drafts.push_back(std::move(draft));
        } else if (line.is_heading()) {
            const std::size_t depth = std::max<std::size_t>(line.level + 1 - std::max<std::size_t>(level, 1), 2);
            drafts.back().text += std::string(depth, '#') + ' ' + one_line(line.title) + '\n';
        } else {
            drafts.back().text.append(line.source) += '\n';
        }
        drafts.back().has_text |= !line.starts_chapter && !is_blank(line.source);
        for (std::string_view rest = line.source; rest.contains("[^");) {
            rest.remove_prefix(rest.find("[^"));
            citing[rest.substr(0, rest.substr(0, 100).find(']') + 1)] = drafts.size() - 1;
            rest.remove_prefix(2);
        }
    }
    return drafts;
}

}  // namespace

Book split_book(std::string_view markdown, std::string_view file_name, std::string title) {
    Book book;
    if (const std::size_t size = markdown::front_matter(markdown).size(); size > 0) {
        if (title.empty()) title = markdown::front_matter_title(markdown);
        book.warnings.emplace_back("Of the front matter, only the title was kept.");
        markdown.remove_prefix(size);
    }
    BookLines lines = read_book_lines(markdown);
    ignore_contents(lines);
    if (is_blank(title)) title = take_book_title(lines);
    book.title = fit_title(is_blank(title) ? file_name.substr(0, file_name.rfind('.')) : title);
    const std::size_t level = chapter_level(lines);
    mark_chapter_starts(lines, level);

    std::vector<ChapterDraft> drafts = gather_chapters(lines, level);
    const char* opening = has_han(book.title + drafts.front().text) ? "卷首" : "Front matter";
    drafts.front().title = drafts.size() == 1 ? heading_source(book.title) : opening;
    if (!drafts.front().has_text && drafts.front().notes.empty()) drafts.erase(drafts.begin());
    book.chapters.reserve(drafts.size());
    for (const ChapterDraft& draft : drafts) {
        const std::string text = std::string(trim_lines(draft.text)) + draft.notes;
        std::string body = "# " + draft.title + (is_blank(text) ? "" : "\n\n") + std::string(trim_lines(text)) + '\n';
        book.chapters.push_back({document_title(body, ""), std::move(body)});
        if (is_blank(book.chapters.back().title)) book.chapters.back().title = std::to_string(book.chapters.size());
    }
    return book;
}

}  // namespace stemma
