#include "markdown/formatting.hpp"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "base/sort.hpp"
#include "markdown/outline.hpp"
#include "text/diff.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view bullets = "*-+";

bool is_rule(std::string_view line) { return line.size() >= 3 && line.find_first_not_of("-=*_|: ") == line.npos; }

bool starts_with_bullet(std::string_view text) {
    return text.size() >= 2 && bullets.contains(text[0]) && (text[1] == ' ' || text[1] == '\t') && !is_rule(text);
}

std::string_view without_quote_marks(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of("> \t"), line.size()));
}

void add_line(std::string& plain, std::string_view line) {
    line = trim(without_quote_marks(line));
    if (is_rule(line)) return;
    line.remove_prefix(heading_marks(line));
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    const bool may_count = digits > 0 && digits <= 3;  // A longer number is a year.
    if (may_count && (line.substr(digits).starts_with(". ") || line.substr(digits).starts_with(") "))) {
        plain += '#';
        line.remove_prefix(digits + 1);
    } else if (starts_with_bullet(line)) {
        plain += '-';
        line.remove_prefix(1);
    }
    bool follows_space = true;
    bool in_code = false;
    for (const char c : line) {
        if (c == '`') in_code = !in_code;
        if (c == '\\' && !in_code) continue;
        const bool is_space = c == ' ' || c == '\t';
        if (follows_space && is_ascii_alnum(c) && !plain.empty() && is_ascii_alnum(plain.back())) plain += ' ';
        if (!is_space) plain += c == '_' && !in_code ? '*' : c;
        follows_space = is_space;
    }
}

/// Runs of letters, runs of white space, and single marks. A Chinese character is a piece of its own.
std::vector<std::string_view> split_marks(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\n'; };
    const auto continues = [&](char first, char next) {
        return (is_ascii_alnum(first) && is_ascii_alnum(next)) || (is_space(first) && is_space(next)) ||
               (static_cast<unsigned char>(next) & 0xC0U) == 0x80U;
    };
    std::vector<std::string_view> pieces;
    for (std::size_t begin = 0, end = 1; begin < text.size(); ++end) {
        if (end < text.size() && continues(text[begin], text[end])) continue;
        pieces.push_back(text.substr(begin, end - begin));
        begin = end;
    }
    return pieces;
}

/// The offsets of the list items' bullets.
std::vector<std::size_t> find_bullets(std::string_view markdown) {
    const std::vector<Passage> code = outline_of(markdown).code;
    std::vector<std::size_t> found;
    for (const std::string_view line : split_lines(markdown)) {
        const std::string_view item = without_quote_marks(line);
        const std::size_t offset = place_of(item, markdown).begin;
        if (starts_with_bullet(item) && !lies_in(code, offset)) found.push_back(offset);
    }
    return found;
}

}  // namespace

std::string without_formatting(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (const std::string_view line : split_lines(text)) add_line(plain, line);
    return plain;
}

bool has_words(std::string_view text) {
    // Of the other scripts' bytes, these lead only punctuation, symbols and, by exception, kana.
    const auto is_word = [](char c) {
        const auto byte = static_cast<unsigned char>(c);
        return is_ascii_alnum(c) || (byte >= 0xC3U && byte != 0xE2U && byte != 0xEFU);
    };
    return std::ranges::any_of(text, is_word);
}

std::string format_like(std::string_view base, std::string_view formatted, std::string_view edited) {
    std::size_t allowance = max_comparisons;
    const std::vector<std::string_view> pieces = split_marks(base);
    const std::vector<Change> edits = diff_pieces(pieces, split_marks(edited), allowance);
    // Marks come in pairs, so the edit's and the formatter's must not be mixed.
    const auto concerns_emphasis = [&](const Change& change) {
        return change.text.find_first_of("*_") != base.npos || change.place().of(base).find_first_of("*_") != base.npos;
    };
    const bool edits_emphasis = std::ranges::any_of(edits, concerns_emphasis);

    std::vector<Change> changes = edits;
    auto next = edits.begin();
    for (const Change& change : diff_pieces(pieces, split_marks(formatted), allowance)) {
        const auto lies_before = [&](const Change& edit) {
            return edit.end <= change.begin && edit.begin < change.begin;
        };
        next = std::find_if_not(next, edits.end(), lies_before);
        const bool meets_an_edit = next != edits.end() && (next->begin < change.end || next->end == change.begin ||
                                                           next->begin < change.begin);
        const bool moves_words = has_words(change.text) && change.text.find_first_not_of("0123456789") != base.npos;
        // Had the diff lost its way, half of a moved word might be taken.
        if (moves_words) return std::string(edited);
        if (!meets_an_edit && !(edits_emphasis && concerns_emphasis(change))) changes.push_back(change);
    }
    sort_by(changes, [](const Change& change) { return std::pair(change.begin, change.end); });
    std::string both = apply_changes(base, changes);
    return without_formatting(both) == without_formatting(edited) ? both : std::string(edited);
}

BulletChange find_bullet_change(std::string_view before, std::string_view after) {
    const auto item_at = [](std::string_view text, std::size_t bullet) {
        return trim(text.substr(bullet + 1, text.find('\n', bullet) - bullet - 1));
    };
    const std::vector<std::size_t> new_ones = find_bullets(after);
    const auto differs = [&](std::size_t bullet) { return after[bullet] != after[new_ones.front()]; };
    if (new_ones.empty() || std::ranges::any_of(new_ones, differs)) return {};
    std::unordered_set<std::string_view> items;
    for (const std::size_t bullet : new_ones) items.insert(item_at(after, bullet));
    const char to = after[new_ones.front()];
    std::vector<std::size_t> old_ones = find_bullets(before);
    const std::size_t already = std::erase_if(old_ones, [&](std::size_t bullet) { return before[bullet] == to; });
    std::erase_if(old_ones, [&](std::size_t bullet) { return !items.contains(item_at(before, bullet)); });
    // Among mixed bullets, a single one that changes may be a plus turned into a minus.
    if (old_ones.size() < (already > 0 ? 2U : 1U)) return {};
    return {before[old_ones.front()], to};
}

std::string change_bullets(std::string_view markdown, BulletChange change) {
    std::string changed(markdown);
    if (change.from == 0) return changed;
    for (const std::size_t bullet : find_bullets(markdown)) {
        if (changed[bullet] == change.from) changed[bullet] = change.to;
    }
    return changed;
}

}  // namespace stemma
