#include "chapters/plan.hpp"

#include <algorithm>
#include <ranges>

#include "chapters/heading.hpp"
#include "markdown/outline.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t planned_title_bytes = 100;
constexpr std::size_t most_planned = 1000;
constexpr std::size_t rank_of_text = 7;  // Below every heading.

/// A line of the outline that is a heading, an item, a table's row or has a label.
struct OutlineLine {
    std::size_t begin = 0;
    std::size_t rank = 0;  ///< A heading's level or, for other lines, `rank_of_text` and their indentation.
    std::string text;      ///< Without markup.
    std::string lead;      ///< The words in bold that open it, or a row's first two cells.
    std::optional<ChapterLabel::Kind> kind;
    bool is_item = false;
    bool is_under_chapters = false;  ///< The heading above it announces chapters.
    bool is_under_other = false;     ///< That heading announces some other list.
};

void read_outline_row(OutlineLine& line, std::string_view row) {
    row.remove_prefix(1);
    const std::string first = shown_heading(take_until(row, "|"));
    const bool is_number = !first.empty() && std::ranges::all_of(first, is_ascii_digit);
    const auto label = chapter_label(first);
    line.text =
        label && label->name.empty() ? first + (is_number ? ". " : " ") + shown_heading(take_until(row, "|")) : first;
}

OutlineLine read_outline_line(std::string_view source, std::size_t begin) {
    constexpr std::size_t read_bytes = 600;
    std::string_view text = trim(source);
    const std::size_t marks = heading_marks(source);
    OutlineLine line{begin,
                     marks > 0 ? marks : rank_of_text + std::min(source.find_first_not_of(" \t"), source.size())};
    text = whole_characters(trim(text.substr(marks)), read_bytes);
    line.is_item = marks == 0 && skip_prefix(text, {"- ", "* ", "+ ", "• "});
    if (text.starts_with('|')) {
        read_outline_row(line, text);
    } else {
        line.text = shown_heading(text);
        const std::size_t open = text.find("**");
        const std::size_t close = open <= 6 ? text.find("**", open + 2) : text.npos;
        if (close != text.npos) line.lead = shown_heading(text.substr(0, close + 2));
    }
    auto label = chapter_label(line.text);
    // In "1. Chapter 1: …" the first number is only the list's.
    if (const auto inner = label && label->kind == ChapterLabel::Kind::bare ? chapter_label(label->name) : std::nullopt;
        inner && inner->kind != ChapterLabel::Kind::bare && inner->is_set_off) {
        const std::size_t skipped = line.text.size() - label->name.size();
        line.text.erase(0, skipped);
        line.lead.erase(0, skipped);
        label = inner;
    }
    if (label && (label->is_set_off || marks > 0 || line.is_item || !line.lead.empty())) line.kind = label->kind;
    return line;
}

std::vector<OutlineLine> read_outline_lines(std::string_view outline) {
    const std::vector<Passage> code = outline_of(outline).code;
    std::vector<OutlineLine> lines;
    std::string heading;
    for (const std::string_view source : split_lines(outline)) {
        const auto begin = static_cast<std::size_t>(source.data() - outline.data());
        if (is_blank(source) || lies_in(code, begin)) continue;
        OutlineLine line = read_outline_line(source, begin);
        line.is_under_chapters = contains_any(heading, {"chapter", "outline", "episode", "章", "大纲", "分集", "目录"});
        line.is_under_other = contains_any(heading, {"question", "character", "people", "cast", "theme", "rule", "note",
                                                     "问题", "人物", "角色", "主题", "设定", "规则", "待定"});
        if (line.rank < rank_of_text && line.kind != ChapterLabel::Kind::part) heading = ascii_lower(line.text);
        if (line.rank < rank_of_text || line.kind || line.is_item) lines.push_back(std::move(line));
    }
    return lines;
}

/// Of the lines that `is_meant` picks, the rank of most; the highest among equals. 0 if there are too few.
std::size_t rank_of_most(const std::vector<OutlineLine>& lines, bool (*is_meant)(const OutlineLine&), bool highest) {
    std::vector<std::size_t> counts(rank_of_text * 3);
    for (const OutlineLine& line : lines) {
        if (is_meant(line) && line.rank < counts.size()) ++counts[line.rank];
    }
    const auto most = highest ? std::ranges::find_if(counts, [](std::size_t count) { return count > 1; })
                              : std::ranges::max_element(counts);
    return most == counts.end() || *most == 0 ? 0 : static_cast<std::size_t>(most - counts.begin());
}

std::string planned_title(const OutlineLine& line) {
    std::string_view title = line.text;
    const auto label = chapter_label(line.lead.empty() ? line.text : line.lead);
    if (!line.lead.empty() && (!label || !label->name.empty())) {
        title = line.lead;
    } else if (line.rank >= rank_of_text) {
        // What happens in it follows on the same line.
        const auto own = chapter_label(title);
        const std::size_t start = own ? title.size() - own->name.size() : 0;
        std::size_t end = title.size();
        for (const std::string_view mark : {" — ", " – ", " - ", "—", ": ", "：", ". ", "。"})
            end = std::min(end, title.find(mark, start));
        const bool is_sentence = end > planned_title_bytes || title.substr(end).starts_with("。");
        title = title.substr(0, is_sentence && start > 0 && own->kind != ChapterLabel::Kind::bare ? start : end);
    }
    title = trim(title);
    for (const std::string_view mark : {":", "：", ".", "—", "—", "–", "-"}) {
        if (title.ends_with(mark)) title = trim(title.substr(0, title.size() - mark.size()));
    }
    return excerpt(title, planned_title_bytes);
}

// The ways in which an outline marks its chapters, the surest first.
bool is_labelled_line(const OutlineLine& line) { return line.kind == ChapterLabel::Kind::chapter; }
bool is_announced_number(const OutlineLine& line) {
    return line.kind == ChapterLabel::Kind::bare && line.is_under_chapters && !line.is_under_other &&
           line.rank >= rank_of_text;
}
bool is_numbered_line(const OutlineLine& line) {
    return line.kind == ChapterLabel::Kind::bare && (line.rank < rank_of_text || !line.is_under_other);
}
bool is_announced_item(const OutlineLine& line) {
    return line.is_item && line.is_under_chapters && !line.is_under_other;
}

std::vector<PlannedChapter> take_planned(std::string_view outline, const std::vector<OutlineLine>& lines,
                                         bool (*is_meant)(const OutlineLine&), std::size_t rank) {
    std::vector<PlannedChapter> planned;
    bool is_open = false;
    for (const OutlineLine& line : lines) {
        const bool starts = line.rank == rank && (is_meant(line) || line.kind == ChapterLabel::Kind::unnumbered);
        const bool ends = starts || (line.rank <= rank && line.rank < rank_of_text) ||
                          (line.rank <= rank && line.kind == ChapterLabel::Kind::part);
        if (is_open && ends) planned.back().place.end = line.begin;
        is_open = starts || (is_open && !ends);
        if (starts && planned.size() == most_planned) break;
        if (starts) planned.push_back({planned_title(line), {line.begin, outline.size()}});
    }
    return planned;
}

/// Without a label, which changes when a chapter is put in before it.
std::string bare_name(std::string_view title) {
    const auto label = chapter_label(title);
    return ascii_lower(label && label->kind != ChapterLabel::Kind::unnumbered ? label->name : title);
}

std::string number_of_chapter(std::string_view title) {
    const auto label = chapter_label(title);
    return label && label->number > 0 && label->kind != ChapterLabel::Kind::part ? std::to_string(label->number) : "";
}

void match_written(ChapterPlan& plan, std::vector<const Document*>& unmatched, std::string (*key_of)(std::string_view),
                   bool by_first_title) {
    std::vector<std::string> keys;
    keys.reserve(plan.planned.size());
    for (const PlannedChapter& each : plan.planned) keys.push_back(key_of(each.title));
    for (const Document*& chapter : unmatched) {
        const std::string key =
            chapter == nullptr ? ""
                               : key_of(by_first_title ? chapter->graph.versions().front().title : chapter->title());
        for (std::size_t index = 0; chapter != nullptr && !key.empty() && index < keys.size(); ++index) {
            if (keys[index] != key || !plan.written[index].empty()) continue;
            plan.written[index] = chapter->id;
            chapter = nullptr;
        }
    }
}

}  // namespace

std::vector<PlannedChapter> planned_chapters(std::string_view outline) {
    const std::vector<OutlineLine> lines = read_outline_lines(outline);
    for (const auto is_meant : {is_labelled_line, is_announced_number, is_numbered_line, is_announced_item}) {
        std::size_t rank = rank_of_most(lines, is_meant, true);
        if (rank == 0 && is_meant == is_labelled_line) rank = rank_of_most(lines, is_meant, false);
        if (rank > 0) return take_planned(outline, lines, is_meant, rank);
    }
    // Or it has a heading for each, and nothing else.
    const auto is_heading = [](const OutlineLine& line) { return line.rank > 1 && line.rank < rank_of_text; };
    const auto first = std::ranges::find_if(lines, [&](const OutlineLine& line) {
        return is_heading(line) && line.is_under_chapters && !line.is_under_other;
    });
    if (first == lines.end()) return {};
    std::vector<OutlineLine> below;
    for (auto line = first; line != lines.end(); ++line) {
        below.push_back(*line);
        if (line->rank < first->rank) break;
    }
    std::vector<PlannedChapter> planned = take_planned(outline, below, is_heading, first->rank);
    std::erase_if(planned, [](const PlannedChapter& each) {
        return contains_any("|" + ascii_lower(each.title) + "|", {"|premise|", "|characters|", "|people|", "|themes|",
                                                                  "questions|", "|人物|", "|前提|", "|主题|", "问题|"});
    });
    return planned;
}

std::size_t ChapterPlan::next() const {
    const auto unwritten = std::ranges::find(written, ArtifactId());
    return unwritten == written.end() ? 0 : static_cast<std::size_t>(unwritten - written.begin()) + 1;
}

std::size_t ChapterPlan::place_of(std::size_t number) const {
    bool has_numbers = false;
    for (std::size_t index = 0; index < planned.size(); ++index) {
        const std::string own = number_of_chapter(planned[index].title);
        if (own == std::to_string(number)) return index + 1;
        has_numbers |= !own.empty();
    }
    return has_numbers ? planned.size() + 1 : number;
}

std::string_view story_named_by(std::string_view outline_title) {
    std::string_view name = trim(outline_title);
    // All of a subtitle goes, such as "A Three-Act Outline".
    std::size_t subtitle = 0;
    for (const char* mark : {":", "：", " - ", "–", "—", "·"}) {
        if (const std::size_t at = name.rfind(mark); at != name.npos) subtitle = std::max(subtitle, at);
    }
    const std::string lower = ascii_lower(name);
    if (subtitle > 0 && (lower.ends_with("outline") || lower.ends_with("大纲") || lower.ends_with("提纲")))
        name = trim(name.substr(0, subtitle));
    const auto cut = [&](std::string_view word) {
        const auto stands_alone = [&](std::size_t beside) {
            return name.size() == word.size() || !is_ascii_alnum(word.front()) || !is_ascii_alnum(name[beside]);
        };
        if (ascii_lower(name).starts_with(word) && stands_alone(word.size())) name.remove_prefix(word.size());
        if (ascii_lower(name).ends_with(word) && stands_alone(name.size() - word.size() - 1))
            name.remove_suffix(word.size());
        name = trim(name);
    };
    for (const char* kind : {"story", "chapter-by-chapter", "chapter", "novel", "book", "plot"})
        cut(std::string(kind) + " outline");
    for (const char* word : {"(outline)", "（大纲）", "outline for", "outline of", "outline", "故事大纲", "章节大纲",
                             "小说大纲", "分章大纲", "大纲", "提纲", ":", "：", "-", "–", "——", "—", "·"})
        cut(word);
    if (name.starts_with("《") && name.ends_with("》")) {
        for (const char* mark : {"《", "》"}) cut(mark);
    }
    return chapter_label(name) ? "" : name;
}

ChapterPlan chapter_plan(const SessionState& state, const EventReader& log, const ArtifactId& outline_id) {
    ChapterPlan plan;
    bool is_labelled = false;
    for (const Document& document : state.documents | std::views::reverse) {
        if (document.type == DocType::chapter || (!outline_id.empty() && document.id != outline_id)) continue;
        auto planned = planned_chapters(read_content(document, document.graph.head(), log).body);
        // A later page of notes with a numbered list does not take the place of an outline that says "Chapter".
        is_labelled = std::ranges::any_of(planned, [](const PlannedChapter& each) {
            const auto label = chapter_label(each.title);
            return label && label->kind == ChapterLabel::Kind::chapter;
        });
        if (is_labelled || (plan.planned.empty() && !planned.empty()))
            plan = {{document.id, document.graph.head().id}, std::move(planned)};
        if (is_labelled) break;
    }
    plan.written.resize(plan.planned.size());
    std::vector<const Document*> unmatched = chapters_of(state);
    for (const auto key_of : {bare_name, number_of_chapter}) {
        for (const bool by_first_title : {true, false}) match_written(plan, unmatched, key_of, by_first_title);
    }
    return plan;
}

}  // namespace stemma
