#pragma once

#include <array>
#include <functional>
#include <set>

#include "base/steps.hpp"
#include "session/state.hpp"

namespace stemma {

/// What a web page holds only if it is asked to.
enum class PageExtra { attachments, reasoning, tools, hidden_ideas, reviews, comments, quoted_code };
constexpr auto names_of(PageExtra /*unused*/) {
    return std::array{"attachments", "reasoning", "tools", "hidden_ideas", "reviews", "comments", "quoted_code"};
}
using PageExtras = std::set<PageExtra>;

/// Gives `take` the log that a web page holds: the conversation's words, the visible ideas, the documents and their
/// lineage, and `extras`. `state` is the fold of `log`.
Steps read_page_log(const SessionState& state, const EventReader& log, const PageExtras& extras,
                    std::function<void(Event)> take);

/// Adds the extras that this event would bring to a page.
void note_extras(const Event& event, PageExtras& extras);
/// And those that only the session's state tells of.
void note_extras(const SessionState& state, PageExtras& extras);

}  // namespace stemma
