#include "text/splice.hpp"

#include <algorithm>

#include "text/plain.hpp"

namespace stemma {

Splice splice_between(std::string_view before, std::string_view after) {
    const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in2 - after.begin());
    const std::size_t keep_start = whole_characters(after, same_start).size();
    before.remove_prefix(keep_start);
    after.remove_prefix(keep_start);

    auto middle_end = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).second.base();
    middle_end = std::find_if_not(middle_end, after.end(), is_continuation_byte);
    return {keep_start, static_cast<std::size_t>(after.end() - middle_end), std::string(after.begin(), middle_end)};
}

void apply_splice(std::string& text, const Splice& splice) {
    text.replace(splice.keep_start, text.size() - splice.keep_start - splice.keep_end, splice.middle);
}

}  // namespace stemma
