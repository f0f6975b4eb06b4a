// What a page adds to markdown: front matter as a table, alerts, footnotes and formulas.
#include <algorithm>
#include <array>
#include <utility>

#include "markdown/addresses.hpp"
#include "markdown/builder.hpp"
#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/literals.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

/// The label of the `[^label]` with which `read` starts. Its bracket is in disguise.
std::string_view footnote_label(std::string_view read) {
    constexpr std::size_t longest_label = 200;
    if (!read.starts_with(disguise('[') + '^')) return {};
    const std::string_view rest = read.substr(disguise_size + 1, longest_label);
    const std::size_t end = rest.find_first_of("] \n");
    return end != rest.npos && rest[end] == ']' ? rest.substr(0, end) : "";
}

std::size_t size_with_brackets(std::string_view label) { return disguise_size + label.size() + 2; }

/// Where the key of a line of YAML or TOML ends, if it has one at its start.
std::size_t end_of_key(std::string_view line) {
    const std::size_t end = line.find_first_of(":=");
    return end == 0 || starts_with_any(line, {"#", "- "}) ? line.npos : end;
}

}  // namespace

bool Builder::enter_page_code(const MD_BLOCK_CODE_DETAIL& fence) {
    const bool follows_footnote = !parsed_.blocks.empty() && parsed_.blocks.back().purpose == Purpose::footnote;
    if (options_.has_front_matter && parsed_.blocks.empty()) {
        lines_ = Lines::front_matter;
        open(BlockKind::table).purpose = Purpose::front_matter;
        block().columns.assign(2, Alignment::left);
    } else if (ascii_lower(text_of(fence.lang)) == "math") {
        lines_ = Lines::maths;
        open(BlockKind::paragraph);
        begin_inset();
    } else if (fence.fence_char == 0 && follows_footnote) {
        lines_ = Lines::footnote;  // Its further paragraphs are indented.
        open(BlockKind::paragraph).purpose = Purpose::footnote;
        ++block().nesting.depth;
    }
    return lines_ != Lines::other;
}

void Builder::leave_page_lines() {
    if (lines_ == Lines::front_matter) {
        if (block().cells.empty()) front_matter_line(" ");
        return;
    }
    close_trimmed();
    if (lines_ != Lines::maths) return;
    is_open_ = true;
    end_inset({.kind = Inset::Kind::display_maths, .source = block().text});
}

bool Builder::page_text(MD_TEXTTYPE type, std::string_view read) {
    if (lines_ == Lines::front_matter) {
        front_matter_line(read);
    } else if (lines_ == Lines::footnote) {
        show_as_written(read);
    } else if (type == MD_TEXT_HTML) {
        html(read);
    } else if (type == MD_TEXT_NORMAL) {
        if (!begin_alert(read)) page_prose(read);
    } else {
        // The break after an alert's title, or after a tag that ends a block.
        return !is_open_ && (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR);
    }
    return true;
}

/// md4c hands over a line's indent, its text and its break one by one.
void Builder::front_matter_line(std::string_view read) {
    const auto place = place_in_source(read);
    if (read == "\n" || (!place && !block().cells.empty())) return;
    const bool is_outermost = place && source_.substr(0, place->begin).ends_with('\n');
    const std::size_t key_end = is_outermost ? end_of_key(read) : read.npos;
    if (key_end != read.npos || block().cells.empty()) {
        const std::string_view key = key_end == read.npos ? "" : trim(read.substr(0, key_end));
        enter_cell();
        ++bold_;
        show_as_written(key);
        --bold_;
        block().cells.back().end = block().text.size();
        enter_cell();
        read.remove_prefix(key_end + 1);
    } else if (!block().cells.back().empty()) {
        show("\n", {});
    }
    show_as_written(trim(read));
    block().cells.back().end = block().text.size();
}

bool Builder::begin_alert(std::string_view read) {
    constexpr auto titles = PageLabels{}.alerts;
    if (containers_.size() != 1 || !containers_[0].is_quote || !read.starts_with("[!")) return false;
    const auto place = place_in_source(read);
    const bool is_first = is_open_ && containers_[0].first_block + 1 == parsed_.blocks.size() &&
                          block().kind == BlockKind::paragraph && block().text.empty();
    if (!is_first || !place || marks(false) != Marks{} || link_depth_ + picture_depth_ > 0) return false;
    const std::string line = ascii_lower(trim(Range{place->begin, line_at(source_, place->begin).end}.of(source_)));
    const auto title =
        std::ranges::find_if(titles, [&](std::string_view each) { return line == "[!" + ascii_lower(each) + "]"; });
    if (title == titles.end() || trim(read).size() != line.size()) return false;

    const auto kind = static_cast<std::size_t>(title - titles.begin());
    containers_[0].alert = block().nesting.alert = static_cast<Alert>(kind + 1);
    if (block().purpose == Purpose::none) block().purpose = Purpose::alert_title;
    ++bold_;
    show(options_.labels.alerts.at(kind), read);
    --bold_;
    is_open_ = false;
    return true;
}

void Builder::page_prose(std::string_view read) {
    if (!may_be_disguised(read)) return show(read, read);
    const auto write = [&](std::size_t size) {
        show_as_written(read.substr(0, size));
        read.remove_prefix(size);
    };
    for (std::size_t at = 0; (at = read.find(formula_start.front(), at)) != read.npos;) {
        const std::string_view rest = read.substr(at);
        const bool is_bound = rest.starts_with(formula_start) || rest.starts_with(formula_end);
        if (picture_depth_ > 0 || (!is_bound && footnote_label(rest).empty())) {
            ++at;
            continue;
        }
        write(at);
        if (is_bound) rest.starts_with(formula_start) ? begin_inset() : end_formula();
        const std::size_t taken = is_bound ? disguise_size : footnote(read);
        read.remove_prefix(taken);
        at = taken == 0 ? 1 : 0;
    }
    write(read.size());
}

void Builder::find_footnotes() {
    if (!source_.contains("]:")) return;
    for (const Range line : lines_of(source_)) {
        const std::string_view text = Range{start_of_text(source_, line.begin), line.end}.of(source_);
        const std::string_view label = footnote_label(text);
        if (!label.empty() && text.substr(size_with_brackets(label)).starts_with(':'))
            footnotes_.emplace(ascii_lower(label), 0);
    }
}

std::size_t Builder::footnote(std::string_view read) {
    const std::string_view label = footnote_label(read);
    const auto known = footnotes_.find(ascii_lower(label));
    if (known == footnotes_.end() || link_depth_ > 0 || inset_begin_) return 0;
    if (known->second == 0) known->second = ++footnote_count_;
    const std::size_t size = size_with_brackets(label);
    const bool starts_line = block().kind == BlockKind::paragraph && block().text.size() == line_begin_;
    const bool has_marker =
        block().text.empty() && (block().nesting.marker != Marker::none || block().purpose != Purpose::none);
    if (starts_line && !has_marker && read.substr(size).starts_with(':')) {
        if (!block().text.empty()) close_trimmed();
        Block& note = block();
        note.purpose = Purpose::footnote;
        note.anchor = footnote_anchor(known->second);
        note.nesting.marker = Marker::number;
        note.nesting.number = known->second;
        ++note.nesting.depth;
        return std::min(read.find_first_not_of(' ', size + 1), read.size());
    }
    join_before("1");
    link_ = static_cast<int>(block().links.size());
    block().links.push_back({.address = '#' + footnote_anchor(known->second)});
    is_raised_ = true;
    show('[' + std::to_string(known->second) + ']', read.substr(0, size));
    is_raised_ = false;
    link_ = no_link;
    return size;
}

void Builder::begin_inset() {
    join_before("$");
    inset_begin_ = block().text.size();
    starts_run_ = true;
}

void Builder::end_inset(Inset inset) {
    const auto begin = std::exchange(inset_begin_, std::nullopt);
    if (!begin || *begin >= block().text.size()) return;
    inset.range = {*begin, block().text.size()};
    block().insets.push_back(std::move(inset));
    starts_run_ = true;
}

void Builder::end_formula() {
    if (!inset_begin_ || !is_open_) return;
    const std::string_view written = std::string_view(block().text).substr(*inset_begin_);
    const bool is_inline = written.starts_with("\\(") || (written.starts_with('$') && !written.starts_with("$$"));
    std::size_t delimiter = is_inline && written.starts_with('$') ? 1 : 2;
    if (written.starts_with("\\begin") || written.size() < 2 * delimiter) delimiter = 0;
    end_inset({.kind = is_inline ? Inset::Kind::maths : Inset::Kind::display_maths,
               .source = std::string(trim(written.substr(delimiter, written.size() - 2 * delimiter)))});
}

}  // namespace stemma::markdown
