#include "text/plain.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include <fmt/format.h>

namespace stemma {

std::string_view trim(std::string_view text) {
    static constexpr std::array<std::string_view, 6> spaces{" ", "\t", "\n", "\r", "\u00A0", "\u3000"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string_view trim_marks(std::string_view text, std::initializer_list<std::string_view> marks) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text = trim(text);
        for (const std::string_view mark : marks) {
            if (text.starts_with(mark)) text.remove_prefix(mark.size());
            if (text.ends_with(mark)) text.remove_suffix(mark.size());
        }
    }
    return text;
}

std::string_view trim_lines(std::string_view text) {
    const std::string_view words = trim(text);
    if (words.empty()) return text.substr(0, 0);
    const auto begin = static_cast<std::size_t>(words.data() - text.data());
    const std::size_t line = text.rfind('\n', begin) + 1;
    return text.substr(line, begin - line + words.size());
}

std::size_t count_characters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation_byte));
}

std::size_t count_line_breaks(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

std::string_view whole_characters(std::string_view text, std::size_t max_bytes) {
    text = text.substr(0, max_bytes);
    for (std::size_t tail = 1; tail <= std::min<std::size_t>(3, text.size()); ++tail) {
        // A lead byte starts with one 1 bit for each byte of its character; a continuation byte with exactly one.
        const auto ones =
            static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[text.size() - tail])));
        if (ones != 1) return ones > tail ? text.substr(0, text.size() - tail) : text;
    }
    return text;
}

std::string with_ellipsis(std::string_view text, std::size_t max_bytes) {
    const std::string_view kept = whole_characters(text, max_bytes);
    return std::string(kept) + (kept.size() < text.size() ? "…" : "");
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
    text = trim(text);
    const std::string_view line = trim(text.substr(0, text.find('\n')));
    if (line.size() <= max_bytes) return std::string(line);
    return std::string(trim(whole_characters(line, max_bytes))) + "…";
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(take_until(text, "\n"));
    return lines;
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const char c : text) {
        if (static_cast<unsigned char>(c) > ' ') {
            line += c;
        } else if (!line.ends_with(' ')) {
            line += ' ';
        }
    }
    return std::string(trim(line));
}

std::string markdown_line(std::string_view text) {
    std::string line;
    for (const char c : one_line(text)) {
        line += c;
        if (line.ends_with("<!--")) line.replace(line.size() - 4, 1, "&lt;");
    }
    const bool opens_block = line.starts_with("```") || line.find_first_of("#>~*[<") == 0;
    return opens_block ? "\\" + line : line;
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (is_ascii_upper(c)) c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string normalize_text(std::string_view text) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    std::string normal;
    normal.reserve(text.size());
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
        normal.append(text, 0, at);
        text.remove_prefix(at + 1);
        if (!text.starts_with('\n')) normal += '\n';
    }
    normal += text;
    return normal;
}

bool holds_words(std::string_view text, std::string_view words) {
    const std::string lower = ascii_lower(text);
    return std::ranges::all_of(ascii_lower(trim(words)) | std::views::split(' '),
                               [&](const auto& word) { return lower.contains(std::string_view(word)); });
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.contains(part); });
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool skip_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    const auto* found = std::ranges::find_if(prefixes, [&](std::string_view each) { return text.starts_with(each); });
    if (found != prefixes.end()) text.remove_prefix(found->size());
    return found != prefixes.end();
}

std::string_view take_until(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

std::size_t longest_run(std::string_view text, char byte) {
    std::size_t longest = 0;
    for (std::size_t run = 0; const char c : text) {
        run = c == byte ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

std::string spell_count(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string spell_bytes(std::uint64_t bytes) {
    if (bytes < 1000) return fmt::format("{} bytes", bytes);
    if (bytes < 999'500) return fmt::format("{} kB", (bytes + 500) / 1000);
    if (bytes < 999'500'000) return fmt::format("{} MB", (bytes + 500'000) / 1'000'000);
    const std::uint64_t tenths = (bytes + 50'000'000) / 100'000'000;
    return fmt::format("{}.{} GB", tenths / 10, tenths % 10);
}

std::string tagged(std::string_view name, std::string_view text) {
    return is_blank(text) ? "" : fmt::format("<{0}>\n{1}\n</{0}>\n", name, trim(text));
}

}  // namespace stemma
