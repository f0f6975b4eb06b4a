#pragma once

#include <string>
#include <string_view>

#include "session/state.hpp"

namespace stemma {

/// All that people have to say of a plan's last round, as markdown for its agent: `note`, the open threads with their
/// quotes and suggestions, the hand edits as a difference, and the findings that were kept.
[[nodiscard]] std::string plan_feedback(const Document& plan, bool is_approved, std::string_view note,
                                        const EventReader& log);

}  // namespace stemma
