#include "compare/hunk.hpp"

#include <algorithm>
#include <array>

#include "compare/word_diff.hpp"
#include "text/splice.hpp"

namespace stemma {

std::vector<Hunk> word_hunks(std::string_view before, std::string_view after, const Hunk& within) {
    std::vector<Hunk> hunks;
    std::size_t old_at = within.before.begin;
    std::size_t new_at = within.after.begin;
    bool is_open = false;
    for (const auto& [op, text] : diff_words(within.before.of(before), within.after.of(after))) {
        if (op != DiffOp::kept && !is_open) hunks.push_back({{old_at, old_at}, {new_at, new_at}});
        is_open = op != DiffOp::kept;
        if (op != DiffOp::added) old_at += text.size();
        if (op != DiffOp::removed) new_at += text.size();
        if (is_open) hunks.back() = hunks.back().up_to({{old_at, old_at}, {new_at, new_at}});
    }
    return hunks;
}

std::vector<Hunk> word_hunks(std::string_view before, std::string_view after) {
    if (before == after) return {};
    const Splice splice = splice_between(before, after);
    const std::size_t begin = before.substr(0, splice.keep_start).rfind('\n') + 1;
    const std::size_t rest =
        before.size() - std::min(before.find('\n', before.size() - splice.keep_end), before.size());
    return word_hunks(before, after, {{begin, before.size() - rest}, {begin, after.size() - rest}});
}

std::string keep_hunk(std::string_view before, std::string_view after, const Hunk& hunk) {
    return apply_changes(before, std::array{Change{hunk.before.begin, hunk.before.end, hunk.after.of(after)}});
}

std::string undo_hunk(std::string_view before, std::string_view after, const Hunk& hunk) {
    return apply_changes(after, std::array{Change{hunk.after.begin, hunk.after.end, hunk.before.of(before)}});
}

}  // namespace stemma
