#include "ui/markdown/to_markdown.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "markdown/addresses.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/outline.hpp"
#include "markdown/page.hpp"
#include "markdown/parse.hpp"
#include "text/plain.hpp"
#include "ui/markdown/selection.hpp"

namespace stemma::markdown {
namespace {

constexpr std::string_view white_space = " \t\n";
/// A cell without any of these cannot be misread, and a long table has too many cells to read each one back.
constexpr std::string_view inline_markup = "\\`*_[]<~&#$";

/// Ways to write styled text, from the cleanest to the one that cannot be misread.
enum class Care { none, escapes, escapes_without_emphasis };

std::string escaped(std::string_view text) {
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t before = text.substr(0, at).find_last_not_of("0123456789 \t");
        const bool starts_line = before == std::string_view::npos || text[before] == '\n';
        const std::string_view special = starts_line ? "\\`*_[<~&#$>+=:-" : "\\`*_[<~&#$";
        // After a backslash these would be read as LaTeX, or as a pattern.
        const bool ends_number = starts_line && at > 0 && is_ascii_digit(text[at - 1]) && text.substr(at + 1, 1) == " ";
        const bool is_marker = starts_line && std::string_view(".)|").contains(text[at]);
        if (text[at] == ']' || (is_marker && (!ends_number || text[at] == '|'))) {
            safe += "&#" + std::to_string(text[at]) + ";";
            continue;
        }
        if (is_marker || special.contains(text[at])) safe += '\\';
        safe += text[at];
    }
    return safe;
}

/// At least `least` backticks, and more than `code` has in a row.
std::string fence_for(std::string_view code, std::size_t least) {
    std::string fence(least, '`');
    while (code.contains(fence)) fence += '`';
    return fence;
}

std::string code_span(std::string_view code) {
    const std::string fence = fence_for(code, 1);
    const std::string pad = fence.size() > 1 ? " " : "";
    return fence + pad + std::string(code) + pad + fence;
}

std::string destination(std::string address) {
    for (const std::string_view escape : {"\\\\", "\\`", "\\<", "\\>"})
        address = replace_all(address, escape.substr(1), escape);
    return address.find_first_of(" ()") == std::string::npos ? address : "<" + address + ">";
}

/// Writes runs one after another, keeping delimiters nested, and white space outside them.
class InlineWriter {
public:
    void add(std::string_view text, const std::vector<std::string>& closers) {
        const std::size_t begin = std::min(text.find_first_not_of(white_space), text.size());
        const std::size_t end = text.find_last_not_of(white_space) + 1;
        space_ += text.substr(0, begin);
        if (end == 0) return;
        std::size_t kept = 0;
        while (kept < open_.size() && std::ranges::contains(closers, open_[kept])) ++kept;
        close_down_to(kept);
        for (const std::string& closer : closers) {
            if (std::ranges::contains(open_, closer)) continue;
            const bool is_link = closer.starts_with(']');
            if (is_link && written_.ends_with('!')) written_.insert(written_.size() - 1, 1, '\\');
            written_ += is_link ? "[" : closer;
            open_.push_back(closer);
        }
        written_ += text.substr(begin, end - begin);
        space_ = text.substr(end);
    }

    std::string finish() {
        close_down_to(0);
        return std::move(written_);
    }

private:
    void close_down_to(std::size_t count) {
        for (; open_.size() > count; open_.pop_back()) written_ += open_.back();
        written_ += space_;
        space_.clear();
    }

    std::string written_;
    std::string space_;
    std::vector<std::string> open_;
};

/// What stands for a footnote's number, or for an inset, which is taken whole. Empty for any other run.
std::string page_markup(const Block& block, const Run& run) {
    if (run.marks.raised) return "[^" + std::string(run.range.of(block.text).substr(1));
    const Inset* inset = inset_at(block, run.range.begin);
    if (inset == nullptr) return {};
    const std::string_view text = inset->range.of(block.text);
    if (inset->kind == Inset::Kind::picture) return "![" + escaped(text) + "](" + destination(inset->source) + ")";
    return run.marks.code ? "$$\n" + inset->source + "\n$$" : std::string(text);
}

/// What is shown once `range` has been written and read again. A footnote is then as it was written.
std::string read_back(const Block& block, Range range) {
    std::string text;
    for (const Run& run : block.runs) {
        const Range part{std::max(range.begin, run.range.begin), std::min(range.end, run.range.end)};
        if (part.empty()) continue;
        const Inset* inset = inset_at(block, part.begin);
        if (inset != nullptr && part.begin > std::max(range.begin, inset->range.begin)) continue;
        const bool is_picture = inset != nullptr && inset->kind == Inset::Kind::picture;
        const std::string markup = is_picture ? std::string(inset->range.of(block.text)) : page_markup(block, run);
        text += markup.empty() ? part.of(block.text) : markup;
    }
    return text;
}

bool needs_page(const Block& block) {
    return !block.insets.empty() ||
           std::ranges::any_of(block.links, [](const Link& link) { return link.address.starts_with('#'); });
}

void add_emphasis(std::vector<std::string>& closers, const Marks& marks, bool is_header) {
    if (marks.bold && !is_header) closers.emplace_back("**");
    if (marks.italic) closers.emplace_back("*");
    if (marks.struck) closers.emplace_back("~~");
}

std::string write_runs(const Block& block, Range range, Care care) {
    const bool is_header = !block.cells.empty() && block.purpose != Purpose::front_matter &&
                           range.end <= block.cells[block.columns.size() - 1].end;
    InlineWriter writer;
    auto run = std::ranges::upper_bound(block.runs, range.begin, {}, [](const Run& each) { return each.range.end; });
    for (; run != block.runs.end() && run->range.begin < range.end; ++run) {
        const std::string_view text =
            Range{std::max(range.begin, run->range.begin), std::min(range.end, run->range.end)}.of(block.text);
        std::vector<std::string> closers;
        const Inset* inset = inset_at(block, run->range.begin);
        if (inset != nullptr && run->range.begin > std::max(range.begin, inset->range.begin)) continue;
        if (run->link != no_link && !run->marks.raised) {
            const std::string& address = block.links[run->link].address;
            if (text != address || care != Care::none) closers.push_back("](" + destination(address) + ")");
        }
        if (care != Care::escapes_without_emphasis) add_emphasis(closers, run->marks, is_header);
        std::string written = page_markup(block, *run);
        if (written.empty())
            written = (run->marks.code ? code_span(text) : care == Care::none ? std::string(text) : escaped(text));
        writer.add(written, closers);
    }
    return writer.finish();
}

std::string without_white_space(std::string_view text) {
    std::string kept(text);
    std::erase_if(kept, [](char byte) { return white_space.contains(byte); });
    return kept;
}

/// With `lead` before it. A heading and a cell have to stay on one line.
std::string write_inline(const Block& block, Range range, const std::string& lead = {}) {
    std::string written;
    for (const Care care : {Care::none, Care::escapes, Care::escapes_without_emphasis}) {
        written = lead + write_runs(block, range, care);
        if (block.kind != BlockKind::paragraph) written = replace_all(written, "\n", "<br>");
        // In a cell nothing starts a block, and a letter before the text has that effect.
        const std::string guard = block.kind == BlockKind::table ? "x " : "";
        if (!guard.empty() && written.find_first_of(inline_markup) == std::string::npos) break;
        std::string shown;
        const bool is_page = needs_page(block);
        for (const Block& read : parse(guard + written, is_page ? Syntax::page : Syntax::message).blocks)
            shown += read.text;
        const std::string meant = is_page ? read_back(block, range) : std::string(range.of(block.text));
        if (without_white_space(shown) == without_white_space(guard + meant)) break;
    }
    return written;
}

std::string write_table(const Block& table, Range range) {
    static constexpr std::array<std::string_view, 3> rules{" --- |", " :-: |", " --: |"};
    const std::size_t count = table.columns.size();
    std::string written;
    for (std::size_t first = 0; first < table.cells.size(); first += count) {
        const bool is_taken =
            table.cells[first].begin <= range.end && range.begin <= table.cells[first + count - 1].end;
        if (first > 0 && !is_taken) continue;
        written += first == 0 ? "|" : "\n|";
        for (const Range cell : std::span(table.cells).subspan(first, count))
            written.append(" ").append(replace_all(write_inline(table, cell), "|", "\\|")).append(" |");
        if (first > 0) continue;
        written += "\n|";
        for (const Alignment alignment : table.columns) written += rules.at(static_cast<std::size_t>(alignment));
    }
    return written;
}

/// As YAML, whatever it was.
std::string write_front_matter(const Block& table) {
    std::string written = "---\n";
    for (std::size_t cell = 0; cell + 1 < table.cells.size(); cell += 2) {
        const std::string_view key = table.cells[cell].of(table.text);
        const std::string_view value = table.cells[cell + 1].of(table.text);
        const bool is_nested =
            value.starts_with("- ") || (value.contains('\n') && value.substr(0, value.find('\n')).contains(':'));
        if (!key.empty()) written.append(key).append(is_nested ? ":\n  " : ": ");
        written.append(replace_all(value, "\n", "\n  ")).append("\n");
    }
    return written + "---";
}

bool is_summary(const Block& block) {
    return block.purpose == Purpose::summary || block.purpose == Purpose::open_summary;
}

std::string write_block(const Block& block, Range range) {
    if (block.purpose == Purpose::front_matter) return write_front_matter(block);
    if (block.purpose == Purpose::alert_title) {
        constexpr std::array kinds{"", "[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]"};
        return kinds.at(static_cast<std::size_t>(block.nesting.alert));
    }
    if (is_summary(block)) {
        return std::string(block.purpose == Purpose::summary ? "<details>" : "<details open>") + "\n<summary>" +
               std::string(range.of(block.text)) + "</summary>";
    }
    if (block.is_as_typed && block.kind != BlockKind::code) return std::string(range.of(block.text));
    switch (block.kind) {
        case BlockKind::heading:
            return write_inline(block, range, std::string(static_cast<std::size_t>(block.level), '#') + " ");
        case BlockKind::code: {
            const std::string fence = fence_for(block.text, 3);
            const std::string_view label = block.label().contains('`') ? "" : block.label();
            return fence + std::string(label) + "\n" + std::string(range.of(block.text)) + "\n" + fence;
        }
        case BlockKind::table: return write_table(block, range);
        case BlockKind::rule: return block.nesting.depth == 0 ? "---" : "___";
        case BlockKind::paragraph: break;
    }
    return write_inline(block, range);
}

/// Writes blocks one after another, inside their lists and quotes.
class BlockWriter {
public:
    void add(const Block& block, Range range) {
        const Nesting& nesting = block.nesting;
        const int depth = std::min(nesting.depth, Nesting::deepest_shown);
        close_folds(nesting.folds - (is_folded_comment(block) ? 1 : 0));
        if (!written_.empty()) separate(block, depth);
        if (is_summary(block)) folds_.push_back(nesting);
        const bool is_note = block.purpose == Purpose::footnote && nesting.marker != Marker::none;
        std::string marker = is_note ? "[^" + std::to_string(nesting.number) + "]: " : marker_text(nesting);
        if (range.begin > 0) marker.clear();
        // What follows an item's marker lines up with its text; a task's box is part of that.
        if (!marker.empty()) item_indents_.at(depth - 1) = is_note ? 4 : marker.find(' ') + 1;
        written_ += marker.empty() ? margin(nesting, depth) : margin(nesting, depth - 1) + marker;
        const std::string text = write_block(block, range);
        written_.append(depth == 0 ? text : replace_all(text, "\n", "\n" + margin(nesting, depth)));
        above_ = nesting;
        above_has_text_ = !block.text.empty();
    }

    std::string finish() {
        close_folds(0);
        return std::move(written_);
    }

private:
    void close_folds(int depth) {
        for (; !folds_.empty() && folds_.back().folds >= depth; folds_.pop_back()) {
            above_ = folds_.back();
            const std::string lead = margin(above_, std::min(above_.depth, Nesting::deepest_shown));
            written_ += "\n" + lead.substr(0, lead.find_last_not_of(' ') + 1) + "\n" + lead + "</details>";
        }
    }

    [[nodiscard]] std::string margin(const Nesting& nesting, int levels) const {
        std::string text;
        for (int level = 0; level < levels; ++level)
            text += nesting.is_quote(level) ? "> " : std::string(item_indents_.at(level), ' ');
        return text;
    }

    void separate(const Block& block, int depth) {
        const Nesting& nesting = block.nesting;
        written_ += '\n';
        // A blank line would end an item that is empty so far.
        if (!above_has_text_ && above_.marker != Marker::none && nesting.depth > above_.depth) return;
        // Only a list that starts with a bullet or a 1, and with some text, may follow a paragraph directly.
        const bool may_interrupt = !block.text.empty() && (nesting.marker != Marker::number || nesting.number == 1);
        if (nesting.marker != Marker::none && above_.in_list() && (nesting.depth <= above_.depth || may_interrupt))
            return;
        int shared = 0;
        while (shared < std::min(depth, above_.depth) && nesting.is_quote(shared) == above_.is_quote(shared)) ++shared;
        if (block.purpose == Purpose::alert_title || nesting.alert != above_.alert) shared = 0;
        const std::string blank = margin(nesting, shared);
        written_.append(blank, 0, blank.find_last_not_of(' ') + 1).append("\n");
    }

    std::string written_;
    Nesting above_;
    std::vector<Nesting> folds_;  ///< Of the summaries whose `<details>` are open.
    bool above_has_text_ = false;
    std::array<std::size_t, Nesting::deepest_shown> item_indents_{};  ///< 0 for an item whose marker was not taken.
};

/// In doubt it is not: with an indent at its start, a definition, a block of HTML, or a fence that is not plainly
/// closed.
bool is_self_contained(std::string_view message) {
    if (message.starts_with(' ') || message.starts_with('\t')) return false;
    std::string_view fence;  // The open one, with its indent.
    std::string_view indent;
    for (const std::string_view line : split_lines(message)) {
        const std::size_t start = line.find_first_not_of(white_space);
        if (start == std::string_view::npos) continue;
        if (line == fence) {
            fence = {};
        } else if (!fence.empty()) {
            if (!line.starts_with(indent) || is_fence(line)) return false;
        } else if (is_fence(line)) {
            fence = line.substr(0, line.find_first_not_of(line[start], start));
            indent = line.substr(0, start);
        } else if (line[start] == '<' || line.contains("]:") || line.contains("```") || line.contains("~~~")) {
            return false;
        }
    }
    return fence.empty();
}

}  // namespace

std::optional<Block> as_written(const Source& source) {
    const bool is_message = source.syntax == Syntax::message;
    if (source.is_growing || (!is_message && source.syntax != Syntax::plain)) return std::nullopt;
    std::string_view text = source.text;
    while (is_message && text.starts_with('\n')) text.remove_prefix(1);
    Block block = std::move(parse(text, Syntax::plain).blocks.front());
    if (block.text.empty() || (is_message && !is_self_contained(block.text))) return std::nullopt;
    return block;
}

std::string to_markdown(std::span<const BlockPart> parts) {
    if (parts.size() == 1) {
        const Block& block = *parts[0].block;
        const Range range = parts[0].range;
        const auto holds = [&](Range outer) { return outer.begin <= range.begin && range.end <= outer.end; };
        const Inset* inset = inset_at(block, range.begin);
        if (inset != nullptr && holds(inset->range)) return write_inline(block, range);
        if (block.kind == BlockKind::code || std::ranges::any_of(block.runs, holds, &Run::range)) {
            std::string bare;
            append_copy(bare, block, range);
            return bare;
        }
        const bool is_whole = range == Range{0, block.text.size()};
        if (block.kind == BlockKind::table ? std::ranges::any_of(block.cells, holds) : !is_whole)
            return write_inline(block, range);
    }
    BlockWriter writer;
    for (const BlockPart& part : parts) {
        if (!is_comment_sign(*part.block)) writer.add(*part.block, part.range);
    }
    return writer.finish();
}

}  // namespace stemma::markdown
