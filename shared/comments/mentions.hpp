#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/passage.hpp"

namespace stemma {

struct MemberMention {
    Passage place;     ///< With its `@`.
    std::string name;  ///< As the member spells it.

    bool operator==(const MemberMention&) const = default;
};

/// Each `@name` in the text that is one of `members`, in any letter case. A name may hold spaces, so the longest wins.
/// An email address, and anything between backticks, mentions nobody.
[[nodiscard]] std::vector<MemberMention> find_mentions(std::string_view text, std::span<const std::string> members);

}  // namespace stemma
