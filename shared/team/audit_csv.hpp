#pragma once

#include <span>
#include <string>

#include "team/records.hpp"

namespace stemma {

/// Starts with a byte order mark, without which Excel takes UTF-8 for something else.
[[nodiscard]] std::string audit_csv_header();
/// No cell can become a formula.
[[nodiscard]] std::string audit_csv_rows(std::span<const AuditEntry> entries);

}  // namespace stemma
