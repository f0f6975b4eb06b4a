#pragma once

#include <string>

#include "base/json.hpp"
#include "references/resolver.hpp"

// A check's report, for people and for other programs.
namespace stemma {

enum class ReportFormat { text, json, github, sarif };
constexpr auto names_of(ReportFormat /*unused*/) { return std::array{"text", "json", "github", "sarif"}; }

struct ReportStyle {
    ReportFormat format = ReportFormat::text;
    bool strict = false;
    std::string prefix;  ///< From the repository's top to the project, since CI wants paths from there.
    std::string version;
};

/// `{path, base, references}`, as `check --format json` has it.
[[nodiscard]] Json document_json(const CheckedDocument& document);

/// `documents` are those that the report is of.
[[nodiscard]] std::string write_report(const CheckReport& report, std::span<const DocumentToCheck> documents,
                                       const ReportStyle& style);

}  // namespace stemma
