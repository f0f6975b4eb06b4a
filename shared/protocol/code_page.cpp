#include "protocol/code_page.hpp"

#include <algorithm>

#include "text/diff.hpp"
#include "text/line_diff.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_code_page_bytes = 100'000;
constexpr std::size_t max_code_line_bytes = 1'000;

std::string shown_code_line(std::string_view line) {
    if (line.ends_with('\n')) line.remove_suffix(1);
    return with_ellipsis(line, max_code_line_bytes);
}

std::vector<CodeChange> changes_in(const CodePage& page, Pieces lines, std::string_view earlier) {
    std::vector<CodeChange> changes;
    std::size_t allowance = max_comparisons;
    std::size_t line = 1;
    std::size_t compared = 0;
    std::size_t removed_bytes = 0;
    for (const Change& change : diff_pieces(whole_lines(earlier), lines, allowance)) {
        line += whole_lines(Passage{compared, change.begin}.of(earlier)).size();
        compared = change.end;
        const std::size_t added = whole_lines(change.text).size();
        if (line + added >= page.first_line && line <= page.first_line + page.lines.size()) {
            if (changes.empty() || changes.back().line + changes.back().added != line) changes.push_back({line});
            changes.back().added += added;
            for (const std::string_view removed : whole_lines(change.place().of(earlier))) {
                if (removed_bytes > max_code_page_bytes) break;
                removed_bytes += changes.back().removed.emplace_back(shown_code_line(removed)).size() + 1;
            }
        }
        line += added;
    }
    return changes;
}

}  // namespace

CodePage page_of_code(std::string_view text, std::size_t line, std::optional<std::string_view> earlier) {
    const std::vector<std::string_view> lines = whole_lines(text);
    std::size_t first = std::min(std::max<std::size_t>(line, 1) - 1, lines.size());
    std::size_t end = first;
    const auto size_of = [&](std::size_t index) { return std::min(lines[index].size(), max_code_line_bytes); };
    for (std::size_t bytes = 0; bytes < max_code_page_bytes && end - first < lines.size();) {
        if (end < lines.size()) bytes += size_of(end++);
        if (first > 0) bytes += size_of(--first);
    }
    CodePage page{.first_line = first + 1, .line_count = lines.size(), .is_cut = end - first < lines.size()};
    for (std::size_t index = first; index < end; ++index) page.lines.push_back(shown_code_line(lines[index]));
    if (earlier) page.changes = changes_in(page, lines, *earlier);
    return page;
}

}  // namespace stemma
