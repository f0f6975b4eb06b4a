#include "import/python_pattern.hpp"

#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <re2/re2.h>

#include "encoding/utf8.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_replaced_bytes = 8U << 20U;
constexpr std::size_t max_replacements = 2'000;

/// The escapes that RE2 spells in another way.
std::string with_re2_escapes(std::string_view pattern) {
    std::string spelt;
    while (!pattern.empty()) {
        const std::size_t length = pattern.starts_with("\\u") ? 6 : (pattern.starts_with('\\') ? 2 : 1);
        const std::string_view piece = pattern.substr(0, length);
        pattern.remove_prefix(piece.size());
        if (piece == "\\Z") {
            spelt += "\\z";
        } else if (piece.size() == 6) {
            spelt += fmt::format("\\x{{{}}}", piece.substr(2));
        } else {
            spelt += piece.size() == 2 && static_cast<unsigned char>(piece[1]) >= 0x80 ? piece.substr(1) : piece;
        }
    }
    return spelt;
}

/// An expression whose first group is what Python would have matched.
std::string with_match_as_group(std::string pattern) {
    static const RE2 behind(R"((?s)\(\?<=((?:\\.|[^()\\])*)\)(.*))", RE2::Latin1);
    static const RE2 ahead(R"((?s)(.*)\(\?=(.*)\))", RE2::Latin1);
    static const RE2 flags(R"((?s)(\(\?[ims]+\))(.*))", RE2::Latin1);
    std::string set;
    std::string before;
    std::string after;
    RE2::FullMatch(std::string(pattern), flags, &set, &pattern);
    RE2::FullMatch(std::string(pattern), behind, &before, &pattern);
    RE2::FullMatch(std::string(pattern), ahead, &pattern, &after);
    return fmt::format("{}(?:{})({})(?:{})", set, before, pattern, after);
}

/// Python's `Match.expand`. An escape that it would refuse stays as it was written.
std::string expand_groups(std::string_view replacement, std::span<const absl::string_view> groups) {
    static const RE2 reference(R"(\\(?:g<(\d\d?)>|([1-9])))");
    std::string text;
    for (std::size_t at = 0; (at = replacement.find('\\')) != std::string_view::npos;) {
        text += replacement.substr(0, at);
        replacement.remove_prefix(at);
        absl::string_view rest = replacement;
        std::string named;
        std::string bare;
        if (RE2::Consume(&rest, reference, &named, &bare) && std::stoul(named + bare) < groups.size()) {
            text += groups[std::stoul(named + bare)];
            replacement = rest;
        } else if (starts_with_any(replacement, {"\\n", "\\\\"})) {
            text += replacement[1] == 'n' ? '\n' : '\\';
            replacement.remove_prefix(2);
        } else {
            text += '\\';
            replacement.remove_prefix(1);
        }
        if (text.size() > max_replaced_bytes) break;
    }
    return text.append(replacement);
}

std::optional<std::string> replace_with(const RE2& expression, const std::string& text, const std::string& replacement,
                                        bool every_match) {
    if (!expression.ok() || expression.NumberOfCapturingGroups() == 0) return std::nullopt;
    std::vector<absl::string_view> groups(static_cast<std::size_t>(expression.NumberOfCapturingGroups()) + 1);
    std::string replaced;
    std::size_t done = 0;
    std::size_t count = 0;
    while (expression.Match(text, done, text.size(), RE2::UNANCHORED, groups.data(), static_cast<int>(groups.size()))) {
        if (groups[1].data() == nullptr) return std::nullopt;
        if (count > 0 && groups[1].empty()) break;
        if (++count > max_replacements || replaced.size() > max_replaced_bytes) return std::nullopt;
        const auto start = static_cast<std::size_t>(groups[1].data() - text.data());
        replaced.append(text, done, start - done).append(expand_groups(replacement, std::span(groups).subspan(1)));
        done = start + groups[1].size();
        if (!every_match) break;
    }
    if (count == 0 || replaced.size() > max_replaced_bytes) return std::nullopt;
    replaced.append(text, done);
    // RE2 has an escape for a single byte.
    return is_utf8(replaced) ? std::optional(std::move(replaced)) : std::nullopt;
}

}  // namespace

std::optional<std::string> replace_python_matches(const std::string& text, const std::string& pattern,
                                                  const std::string& replacement, bool every_match) {
    const std::string expression = with_match_as_group(with_re2_escapes(pattern));
    // The canvas takes `.*` for the whole text. Models also write `^` and `$` for the ends of a line.
    return replace_with(RE2("(?s)" + expression, RE2::Quiet), text, replacement, every_match).or_else([&] {
        return replace_with(RE2("(?sm)" + expression, RE2::Quiet), text, replacement, every_match);
    });
}

}  // namespace stemma
