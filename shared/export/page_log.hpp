#pragma once

#include <array>
#include <set>
#include <span>
#include <vector>

#include "session/state.hpp"

namespace stemma {

/// What a web page holds only if it is asked to.
enum class PageExtra { attachments, reasoning, tools, hidden_ideas, reviews, comments, quoted_code };
constexpr auto names_of(PageExtra /*unused*/) {
    return std::array{"attachments", "reasoning", "tools", "hidden_ideas", "reviews", "comments", "quoted_code"};
}
using PageExtras = std::set<PageExtra>;

/// The log that a web page holds: the conversation's words, the visible ideas, the documents and their lineage, and
/// `extras`. `state` is the fold of `log`.
[[nodiscard]] std::vector<Event> page_log(const SessionState& state, std::span<const Event> log,
                                          const PageExtras& extras);

/// Those that would add something to this session's page.
[[nodiscard]] PageExtras extras_in(const SessionState& state, std::span<const Event> log);

}  // namespace stemma
