#pragma once

#include <span>
#include <string>
#include <string_view>

#include "memory/adr.hpp"

namespace stemma {

/// Followed by a decision's id, it ties an ADR to the decision that it was written for.
inline constexpr std::string_view adr_mark = "<!-- Stemma decision ";

/// The name that comes next after `names`, the files of the ADRs' folder, in their manner: by number or by `date`.
[[nodiscard]] std::string next_adr_name(std::span<const std::string> names, std::string_view slug,
                                        std::string_view date);

/// An ADR for `decision`, laid out like `model`, if the project has one.
[[nodiscard]] std::string write_adr(const StandingDecision& decision, const std::vector<Decision>& rejected,
                                    std::string_view name, const Adr* model);

}  // namespace stemma
