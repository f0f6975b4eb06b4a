#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/time.hpp"
#include "lineage/version.hpp"

// What documents are called and where they go in the person's repository.
namespace stemma {

/// A plan is a coding agent's.
enum class DocType { design, brainstorm, adr, spec, readme, plan, chapter };
constexpr auto names_of(DocType /*unused*/) {
    return std::array{"design", "brainstorm", "adr", "spec", "readme", "plan", "chapter"};
}

/// `local_time` is the time on the relay's wall clock, as if that were UTC.
[[nodiscard]] std::string document_path(std::string_view folder, DocType type, std::string_view slug,
                                        Timestamp local_time);

/// Each story has a folder of its own.
[[nodiscard]] std::string chapter_path(std::string_view folder, std::string_view story_slug, std::string_view slug);

[[nodiscard]] std::string feature_document_path(std::string_view feature_path);

/// Never a plan or a chapter, which a name alone does not make.
[[nodiscard]] DocType document_type(std::string_view path);

/// The text of the first `#` heading outside front matter and code; `otherwise` if there is none.
[[nodiscard]] std::string document_title(std::string_view markdown, std::string_view otherwise);

/// An agent's plan may have no heading, and is then named by its first line.
[[nodiscard]] std::string plan_title(std::string_view markdown);

/// A document's title once its body is `body`. A title that was the heading follows the heading; one that a person
/// set apart from it stays.
[[nodiscard]] std::string title_after(const Content& before, std::string_view body);

/// Whether a document of this type is the one that a feature keeps as its `brainstorm.md`.
constexpr bool belongs_in_feature(DocType type) { return type == DocType::design || type == DocType::brainstorm; }

}  // namespace stemma
