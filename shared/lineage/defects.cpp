#include "lineage/defects.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "compare/alignment.hpp"
#include "lineage/omissions.hpp"
#include "markdown/formatting.hpp"
#include "markdown/outline.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_placeholder_bytes = 160;

bool says_unchanged(const std::string& lower) {
    return contains_any(
        lower,
        {"unchanged", "the same",  "same as",    "as before", "as above",      "no change",     "no edits",
         "omitted",   "truncated", "remains as", "remain as", "keep existing", "original text", "previous version",
         "不变",      "省略",      "同上",       "同前",      "如前",          "原样",          "原文",
         "未改",      "未修改",    "下略",       "从略",      "（略）"});
}

bool names_the_rest(const std::string& lower) {
    return contains_any(
        lower, {"rest of", "the rest", "remaining", "remainder", "other section", "previous section", "existing ",
                "everything else", "其余", "其他", "其它", "剩余", "后文", "前文", "上文", "下文", "以下", "以上"});
}

bool names_text(const std::string& lower) {
    return contains_any(
        lower, {"section", "document", "content", "text", "chapter", "内容", "部分", "章节", "文档", "段落", "后文"});
}

bool has_ellipsis(std::string_view text) { return text.contains("...") || text.contains("…"); }

/// The remark in brackets, or the comment, with which the line ends.
std::string_view final_aside(std::string_view line) {
    using Pair = std::pair<std::string_view, std::string_view>;
    line = line.substr(0, line.find_last_not_of("*_ .") + 1);
    for (const auto& [open, close] : {Pair{"[", "]"}, Pair{"(", ")"}, Pair{"（", "）"}, Pair{"【", "】"},
                                      Pair{"<!--", "-->"}, Pair{"<", ">"}, Pair{"/*", "/"}}) {
        if (line.ends_with(close) && line.contains(open)) return line.substr(line.rfind(open));
    }
    return {};
}

/// Some say so beyond doubt. Others, such as a lone ellipsis, only where text has gone.
bool is_placeholder(std::string_view line, bool text_has_gone) {
    line = trim(line);
    const std::string_view written = final_aside(line);
    if (!written.empty() && written.size() <= max_placeholder_bytes) {
        const std::string aside = ascii_lower(written);
        const std::string_view lead = trim(line.substr(0, place_of(written, line).begin));
        const bool stands_alone = !has_words(lead);
        const bool is_about_the_rest = names_the_rest(aside) || has_ellipsis(aside);
        const bool is_apart = stands_alone || ends_sentence(lead) || heading_marks(lead) > 0;
        if (says_unchanged(aside) && (stands_alone || (is_apart && (is_about_the_rest || text_has_gone)))) return true;
        if (is_about_the_rest && stands_alone && text_has_gone) return true;
    }
    if (line.size() > max_placeholder_bytes || !text_has_gone) return false;
    const std::string lower = ascii_lower(line);
    const bool is_one_word =
        std::ranges::contains(std::initializer_list<std::string_view>{"...", "…", "……", "略", "略。", "同上", "同上。",
                                                                      "unchanged", "unchanged."},
                              lower);
    return is_one_word ||
           (names_the_rest(lower) && (has_ellipsis(line) || names_text(lower)) && says_unchanged(lower)) ||
           (has_ellipsis(line) && contains_any(lower, {"existing code", "existing content"}));
}

std::optional<Error> find_placeholder(const Alignment& alignment, const EditScope& scope) {
    const std::vector<std::string_view> old_lines = split_lines(alignment.before());
    const std::unordered_set<std::string_view> known(old_lines.begin(), old_lines.end());
    for (const AlignedChange& change : alignment.changes()) {
        const std::string_view removed = trim(change.place().of(alignment.before()));
        // What stands in for one chosen sentence is its new wording.
        const bool may_elide = !removed.empty() && (!scope.may_leave_out || split_sentences(removed).size() > 1);
        for (const std::string_view line : split_lines(change.text)) {
            const bool text_has_gone = may_elide && removed.size() + line.size() > change.text.size();
            if (!known.contains(line) && is_placeholder(line, text_has_gone) && !scope.request.contains(trim(line)))
                return Error{ErrorCode::placeholder,
                             "The model put a placeholder where text should be: " + quote_briefly(line)};
        }
    }
    return std::nullopt;
}

/// The longest run of one sentence, and that sentence.
std::pair<std::size_t, std::string_view> longest_repetition(std::string_view text) {
    std::pair<std::size_t, std::string_view> longest;
    std::pair<std::size_t, std::string_view> run;
    for (const std::string_view sentence : split_sentences(text)) {
        if (!has_words(sentence) || sentence.starts_with('|')) continue;
        run = {sentence == run.second ? run.first + 1 : 1, sentence};
        if (run.first > longest.first) longest = run;
    }
    return longest;
}

std::optional<Error> find_loop(std::string_view before, std::string_view after) {
    constexpr std::size_t extra_repeats = 7;
    const auto [count, sentence] = longest_repetition(after);
    if (count <= extra_repeats || count < longest_repetition(before).first + extra_repeats) return std::nullopt;
    return Error{ErrorCode::repeats, "The model repeated itself over and over: " + quote_briefly(sentence)};
}

}  // namespace

std::optional<Error> find_defect(std::string_view before, std::string_view after, const EditScope& scope) {
    const Alignment alignment(before, after);
    if (auto placeholder = find_placeholder(alignment, scope)) return placeholder;
    if (auto loop = find_loop(before, after)) return loop;
    const Outline old_outline = outline_of(before);
    const Outline new_outline = outline_of(after);
    if (new_outline.runaway_blocks.size() > old_outline.runaway_blocks.size()) return Error{ErrorCode::open_fence};
    if (scope.may_leave_out) return std::nullopt;
    return find_omission(alignment, old_outline, new_outline, scope).transform([](std::string_view missing) {
        return Error{ErrorCode::left_out,
                     "The model left out text that the request did not concern: " + quote_briefly(missing)};
    });
}

std::optional<Error> find_defect(std::string_view text) {
    return find_placeholder(Alignment("", text), {}).or_else([&] { return find_loop("", text); });
}

bool is_defect(ErrorCode code) {
    using enum ErrorCode;
    return std::ranges::contains(std::array{locked, placeholder, repeats, open_fence, left_out, echo, cut_short,
                                            no_match, source_lock_changed, beyond_conflicts},
                                 code);
}

std::string quote_briefly(std::string_view text) {
    constexpr std::size_t max_bytes = 240;
    return fmt::format("“{}”", excerpt(one_line(whole_characters(trim(text), 4 * max_bytes)), max_bytes));
}

}  // namespace stemma
