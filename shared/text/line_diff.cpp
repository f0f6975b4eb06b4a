#include "text/line_diff.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "text/diff.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t context_lines = 3;

void add_signed(std::string& diff, char sign, std::span<const std::string_view> lines) {
    for (const std::string_view line : lines) (diff += sign).append(line).push_back('\n');
}

}  // namespace

std::vector<std::string_view> whole_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::string line_diff(std::string_view before, std::string_view after) {
    std::size_t allowance = max_comparisons;
    std::string diff;
    std::size_t done = 0;
    std::size_t line = 1;
    for (const Change& change : diff_pieces(whole_lines(before), whole_lines(after), allowance)) {
        const std::vector<std::string_view> same = split_lines(before.substr(done, change.begin - done));
        line += same.size();
        if (diff.empty() || same.size() > 2 * context_lines) {
            if (!diff.empty()) add_signed(diff, ' ', std::span(same).first(context_lines));
            const std::size_t leading = std::min(same.size(), context_lines);
            diff += fmt::format("@@ line {}\n", line - leading);
            add_signed(diff, ' ', std::span(same).last(leading));
        } else {
            add_signed(diff, ' ', same);
        }
        const std::vector<std::string_view> added = split_lines(change.text);
        add_signed(diff, '-', split_lines(change.place().of(before)));
        add_signed(diff, '+', added);
        line += added.size();
        done = change.end;
    }
    const std::vector<std::string_view> rest = split_lines(before.substr(done));
    if (!diff.empty()) add_signed(diff, ' ', std::span(rest).first(std::min(rest.size(), context_lines)));
    return diff;
}

}  // namespace stemma
