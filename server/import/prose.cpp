#include "import/prose.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "chapters/word_count.hpp"
#include "export/escape.hpp"
#include "markdown/parse.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view inline_marks = "\\`*_[]<>&#~$|";

std::string escape_prose(std::string_view text, bool opens_line) {
    std::string escaped;
    const std::size_t marker = opens_line ? text.find_first_not_of("0123456789") : text.npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool starts_block = at == marker && std::string_view(at == 0 ? "-+=:" : ".)").contains(text[at]);
        if (starts_block || inline_marks.contains(text[at])) escaped += '\\';
        escaped += text[at];
    }
    return escaped;
}

/// Neighbours in one style become one, since Word splits runs wherever somebody once paused.
std::vector<ProseSpan> joined_spans(const std::vector<ProseSpan>& line) {
    std::vector<ProseSpan> joined;
    for (const ProseSpan& span : line) {
        ProseSpan* last = joined.empty() || joined.back().is_note || span.is_note ? nullptr : &joined.back();
        if (last != nullptr && (last->is_set_like(span) || is_blank(span.text))) {
            last->text += span.text;
        } else if (!joined.empty() || !is_blank(span.text)) {
            joined.push_back(span);
        }
    }
    return joined;
}

/// Emphasis stays open across spans that share it, and never has white space just inside it.
class EmphasisWriter {
public:
    explicit EmphasisWriter(std::string_view italic_mark) : italic_mark_(italic_mark) {}

    void add(const ProseSpan& span, std::string_view words) {
        std::vector<std::string_view> wanted;
        if (span.struck) wanted.emplace_back("~~");
        if (span.bold) wanted.emplace_back("**");
        if (span.italic) wanted.push_back(italic_mark_);
        const auto ended = std::ranges::find_if(open_, [&](auto mark) { return !std::ranges::contains(wanted, mark); });
        close_down_to(static_cast<std::size_t>(ended - open_.begin()));
        const std::string_view bare = trim(span.text);
        const std::size_t begin = bare.empty() ? 0 : static_cast<std::size_t>(bare.data() - span.text.data());
        if (!text_.empty()) text_.append(space_).append(span.text, 0, begin);
        for (const std::string_view mark : wanted) {
            if (!bare.empty() && !std::ranges::contains(open_, mark)) text_ += open_.emplace_back(mark);
        }
        text_ += words;
        space_ = span.text.substr(begin + bare.size());
    }

    std::string finish() && {
        close_down_to(0);
        return std::move(text_);
    }

private:
    void close_down_to(std::size_t count) {
        for (; open_.size() > count; open_.pop_back()) text_ += open_.back() == "<em>" ? "</em>" : open_.back();
    }

    std::string_view italic_mark_;
    std::string text_;
    std::string space_;
    std::vector<std::string_view> open_;
};

std::string write_spans(const std::vector<ProseSpan>& spans, bool escapes, std::string_view italic_mark = "*") {
    EmphasisWriter writer(italic_mark);
    for (const ProseSpan& span : spans) {
        const std::string_view bare = trim(span.text);
        std::string words = escapes && !span.is_note ? escape_prose(bare, &span == spans.data()) : std::string(bare);
        if (!span.link.empty())
            words = fmt::format("[{}]({})", words, percent_encode(span.link, "-._~:/?#@!$&'*+,;=%"));
        writer.add(span, words);
    }
    return std::move(writer).finish();
}

bool shows_as(const std::string& written, std::string_view text, ProseLine kind) {
    const bool is_heading = kind == ProseLine::heading;
    const auto blocks = markdown::parse(is_heading ? "# " + written : written, markdown::Syntax::page).blocks;
    return blocks.size() == 1 && blocks[0].nesting.depth == 0 && blocks[0].insets.empty() &&
           blocks[0].kind == (is_heading ? markdown::BlockKind::heading : markdown::BlockKind::paragraph) &&
           one_line(blocks[0].text) == one_line(text);
}

}  // namespace

std::string prose_markdown(const std::vector<ProseSpan>& line, ProseLine kind) {
    std::vector<ProseSpan> spans = joined_spans(line);
    std::string text;
    bool depends_on_others = false;  // On what the lines around it hold, which the parser is not shown here.
    for (const ProseSpan& span : spans) {
        text += span.text;
        depends_on_others |= !span.is_note && contains_any(span.text, {"[^", "|", "<!--", "`", "*", "$$"});
    }
    if (is_blank(text)) return "";
    depends_on_others |= trim(text).find_first_not_of("=- ") == std::string_view::npos;
    // An asterisk starts no italics in mid-word, which is where they start in Chinese.
    for (const std::string_view italic_mark : {"*", "<em>", ""}) {
        for (const bool escapes : {false, true}) {
            if (depends_on_others && !escapes) continue;
            std::string written = write_spans(spans, escapes, italic_mark);
            if (shows_as(written, text, kind)) return written;
        }
    }
    for (ProseSpan& span : spans) span = {.text = std::move(span.text), .is_note = span.is_note};
    return write_spans(joined_spans(spans), true);
}

std::string plain_text_markdown(std::string_view text) {
    constexpr std::size_t widest_wrapped = 100;
    constexpr std::size_t shortest_full = 55;
    const std::vector<std::string_view> lines = split_lines(text);
    const bool is_wrapped = std::ranges::any_of(lines, is_blank) &&
                            std::ranges::all_of(lines, [](auto line) { return line.size() <= widest_wrapped; });
    std::string written;
    std::string paragraph;
    const auto end_paragraph = [&] {
        if (!paragraph.empty()) written += prose_markdown({{std::exchange(paragraph, {})}}) + "\n\n";
    };
    for (const std::string_view line : lines) {
        if (is_blank(line) || starts_with_any(line, {"　", "\t"})) end_paragraph();
        if (!is_blank(line)) paragraph.append(paragraph.empty() ? "" : " ").append(trim(line));
        if (!is_wrapped || line.size() < shortest_full || has_han(line)) end_paragraph();
    }
    end_paragraph();
    return written;
}

}  // namespace stemma
