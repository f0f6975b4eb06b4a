#include "import/docx_body.hpp"

#include <algorithm>
#include <utility>

#include "chapters/heading.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma::docx {
namespace {

using Lines = std::vector<std::vector<ProseSpan>>;

std::string typed_text(const Lines& lines) {
    std::string text;
    for (const auto& line : lines) {
        if (&line != lines.data()) text += '\n';
        for (const ProseSpan& span : line) text += span.text;
    }
    return text;
}

std::string joined_lines(const Lines& lines, std::string_view line_break) {
    std::string text;
    for (const auto& line : lines) {
        const std::string written = prose_markdown(line);
        if (!written.empty()) text.append(text.empty() ? "" : line_break).append(written);
    }
    return text;
}

/// On one line, and without the bold that is only its style's.
std::string heading_markdown(Lines& lines) {
    std::vector<ProseSpan> spans;
    for (auto& line : lines) {
        for (ProseSpan& span : line) spans.push_back({.text = std::move(span.text), .is_note = span.is_note});
        spans.push_back({" "});
    }
    return prose_markdown(spans, ProseLine::heading);
}

bool is_any_name(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::contains(names, name);
}

}  // namespace

bool BodyReader::open(const XmlElement& element) {
    const std::string_view name = element.name;
    if (is_too_long()) return false;
    // What a property was before a tracked change, and the same content again for older programs.
    if (name.ends_with("Change") || name == "Fallback" || name == "sectPr") return false;
    if (is_any_name(name, {"blip", "imagedata", "chart", "relIds"})) left_out.add("Pictures and charts");
    if (name == "altChunk" || name == "OLEObject") left_out.add("Embedded documents");
    // A horizontal line is a drawing, and often all that parts two scenes.
    if (name == "rect" && element.attribute("hr") == "t" && !open_.empty()) open_.back().properties.has_rule = true;
    const bool is_formula_text = name == "t" && element.space.ends_with("math");
    if (!element.space.contains("wordprocessingml") && !is_formula_text) return name != "p";
    return open_structure(element) && (open_.empty() || open_in_paragraph(element, open_.back()));
}

bool BodyReader::open_structure(const XmlElement& element) {
    const std::string_view name = element.name;
    if (name == "p") open_.push_back({.lines = carried_.empty() ? Lines(1) : std::exchange(carried_, {})});
    if (name == "tbl") ++table_depth_;
    if (name == "tr" && table_depth_ == 1) rows_.emplace_back();
    if (name == "tc" && table_depth_ == 1 && !rows_.empty()) rows_.back().emplace_back();
    if (name == "footnote" || name == "endnote") {
        const auto label = note_labels_.find(std::string(name).append(element.attribute("id")));
        if (label == note_labels_.end()) return false;
        note_ = label->second;
        has_note_text_ = false;
    }
    return true;
}

bool BodyReader::open_in_paragraph(const XmlElement& element, Paragraph& paragraph) {
    const std::string_view name = element.name;
    const bool is_removed = name == "del" || name == "moveFrom";
    in_paragraph_properties_ |= name == "pPr";
    if (in_paragraph_properties_) {
        paragraph.joins_next |= is_removed;
        // The bold and italics here are those of the paragraph's end mark alone.
        if (is_any_name(name, {"pStyle", "outlineLvl", "numId", "ilvl", "bottom"})) paragraph.properties.read(element);
        return true;
    }
    if (name == "del") left_out.add("Tracked deletions");
    if (name == "rt") left_out.add("Pronunciation guides");
    if (is_removed || name == "rt") return false;
    if (name == "bookmarkStart" && paragraph.bookmark.empty()) paragraph.bookmark = element.attribute("name");
    if (name == "hyperlink") {
        const auto address = links_.find(std::string(element.attribute("id")));
        paragraph.link = address != links_.end() && note_.empty()
                             ? address->second
                             : std::string("#").append(whole_characters(element.attribute("anchor"), longest_name));
    }
    open_in_run(element, paragraph);
    return true;
}

void BodyReader::open_in_run(const XmlElement& element, Paragraph& paragraph) {
    const std::string_view name = element.name;
    if (name == "r") paragraph.run = {};
    paragraph.run.read(element);
    in_text_ = name == "t";
    if (in_text_ && styles_.resolve(paragraph.run).hidden.value_or(false)) {
        left_out.add("Pieces of hidden text");
        in_text_ = false;
    }
    if (name == "tab" || name == "ptab") add_text(" ");
    if (name == "noBreakHyphen") add_text("‑");
    if (name == "br" || name == "cr") paragraph.lines.emplace_back();
    if (name == "sym") left_out.add("Symbols from special fonts");
    if (name == "commentReference") left_out.add("Comments");
    if (name == "footnoteReference") cite_note(std::string("footnote").append(element.attribute("id")));
    if (name == "endnoteReference") cite_note(std::string("endnote").append(element.attribute("id")));
}

void BodyReader::text(std::string_view piece) {
    if (in_text_ && !open_.empty() && !is_too_long()) add_text(piece);
}

void BodyReader::add_text(std::string_view piece) {
    Paragraph& paragraph = open_.back();
    // Stemma's own files link a raised number to the note's paragraph.
    if (paragraph.run.is_raised && paragraph.link.starts_with("#place")) return cite_note(paragraph.link);
    Style style = styles_.resolve(paragraph.run);
    style.inherit(styles_.resolve(paragraph.properties));
    std::string text(piece);
    std::ranges::replace_if(text, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
    ProseSpan span{std::move(text), style.bold.value_or(false), style.italic.value_or(false),
                   style.struck.value_or(false), markdown::may_open(paragraph.link) ? paragraph.link : ""};
    std::vector<ProseSpan>& line = paragraph.lines.back();
    taken_bytes_ += span.text.size();
    if (!line.empty() && line.back().is_set_like(span)) {
        line.back().text += span.text;
    } else {
        taken_bytes_ += span.link.size();
        line.push_back(std::move(span));
    }
}

void BodyReader::cite_note(const std::string& key) {
    const auto label = note_labels_.try_emplace(key, "[^" + std::to_string(note_labels_.size() + 1) + ']').first;
    open_.back().lines.back().push_back({.text = label->second, .is_note = true});
}

void BodyReader::close(std::string_view name) {
    in_text_ = false;
    if (name == "pPr") in_paragraph_properties_ = false;
    if (name == "hyperlink" && !open_.empty()) open_.back().link.clear();
    if (name == "p" && !open_.empty()) end_paragraph();
    if (name == "tbl" && table_depth_ > 0) {
        --table_depth_;
        if (table_depth_ == 0) write_table();
    }
    if (is_any_name(name, {"body", "footnote", "endnote"}) && !carried_.empty()) {
        Paragraph last{.lines = std::exchange(carried_, {})};
        write_paragraph(last);
    }
    if (name == "footnote" || name == "endnote") note_.clear();
}

void BodyReader::end_paragraph() {
    Paragraph paragraph = std::move(open_.back());
    open_.pop_back();
    if (paragraph.joins_next && table_depth_ == 0) {
        carried_ = std::move(paragraph.lines);
    } else {
        write_paragraph(paragraph);
    }
}

void BodyReader::write_paragraph(Paragraph& paragraph) {
    const Style style = styles_.resolve(paragraph.properties);
    const std::string typed = typed_text(paragraph.lines);
    if (is_blank(typed)) return write_block(style.has_rule && table_depth_ == 0 ? "---" : "");
    if (!note_.empty()) {
        const std::string text = joined_lines(paragraph.lines, " ");
        if (std::exchange(has_note_text_, true))
            markdown.append(" ").append(text);
        else
            write_block(note_ + ": " + text);
        return;
    }
    if (table_depth_ > 0 && !rows_.empty() && !rows_.back().empty()) {
        std::string& cell = rows_.back().back();
        cell.append(cell.empty() ? "" : "<br>").append(joined_lines(paragraph.lines, "<br>"));
        return;
    }
    if (const auto note = note_labels_.find('#' + paragraph.bookmark); note != note_labels_.end())
        return write_block(note->second + ": " + joined_lines(paragraph.lines, " "));
    if (style.purpose == Purpose::contents) return left_out.add("Lines of the table of contents");
    if (style.purpose == Purpose::title && title.empty() && markdown.empty()) {
        title = one_line(typed);
        return;
    }
    if (style.purpose == Purpose::code) {
        const std::string fence(std::max<std::size_t>(3, longest_run(typed, '`') + 1), '`');
        return write_block(fence + '\n' + typed + '\n' + fence);
    }
    write_text(paragraph, style, typed.size());
}

void BodyReader::write_text(Paragraph& paragraph, const Style& style, std::size_t bytes) {
    constexpr std::size_t longest_heading = 300;  // Beyond that it is prose in the wrong style.
    constexpr int body_level = 9;
    auto item = numbering_.next(style);
    const auto label = item ? chapter_label(item->label) : std::nullopt;
    if (label && label->kind != ChapterLabel::Kind::bare) {
        paragraph.lines.front().insert(paragraph.lines.front().begin(), {item->label + ' '});
        item.reset();
    }
    const int level = style.purpose == Purpose::title ? 0 : style.outline_level.value_or(body_level);
    if (level < body_level && bytes <= longest_heading) {
        const auto marks = static_cast<std::size_t>(std::min(level + 1, 6));
        return write_block(std::string(marks, '#') + ' ' + heading_markdown(paragraph.lines));
    }
    if (style.purpose == Purpose::quote) {
        for (auto& line : paragraph.lines) {
            for (ProseSpan& span : line) span.italic &= !style.italic.value_or(false);
        }
        return write_block("> " + joined_lines(paragraph.lines, "  \n> "));
    }
    if (!item) return write_block(joined_lines(paragraph.lines, "  \n"));
    const int depth = std::min(style.list_level.value_or(0), list_depth_);
    const std::string indent(static_cast<std::size_t>(depth) * 4, ' ');
    write_block(indent + (item->label.empty() ? "- " : std::to_string(item->number) + ". ") +
                    joined_lines(paragraph.lines, "  \n    " + indent),
                true);
    list_depth_ = depth + 1;
}

void BodyReader::write_block(const std::string& block, bool is_item) {
    if (block.empty()) return;
    if (!markdown.empty()) markdown += is_item && list_depth_ > 0 ? "\n" : "\n\n";
    markdown += block;
    list_depth_ = 0;
}

void BodyReader::write_table() {
    const auto rows = std::exchange(rows_, {});
    std::size_t columns = 0;
    for (const auto& row : rows) columns = std::max(columns, row.size());
    std::string table;
    for (const auto& row : rows) {
        // A table of one column is only a frame around text.
        if (columns == 1 && !row.empty()) write_block(markdown::replace_all(row.front(), "<br>", "\n\n"));
        if (columns <= 1 || row.empty()) continue;
        const bool is_first = table.empty();
        table += is_first ? "|" : "\n|";
        for (const std::string& cell : row) table += ' ' + cell + " |";
        if (!is_first) continue;
        for (std::size_t column = row.size(); column < columns; ++column) table += " |";
        table += "\n|";
        for (std::size_t column = 0; column < columns; ++column) table += "---|";
    }
    write_block(table);
}

}  // namespace stemma::docx
