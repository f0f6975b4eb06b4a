#pragma once

#include <array>
#include <string>
#include <string_view>

#include "export/manuscript.hpp"
#include "export/page_log.hpp"

// What can be exported, as the app, the route and the command line all name it.
namespace stemma {

enum class ExportFormat { json, markdown, html, docx, svg, mermaid };
constexpr auto names_of(ExportFormat /*unused*/) {
    return std::array{"json", "markdown", "html", "docx", "svg", "mermaid"};
}

enum class ExportPart { session, ideas, document, manuscript };
constexpr auto names_of(ExportPart /*unused*/) { return std::array{"session", "ideas", "document", "manuscript"}; }

struct ExportChoice {
    ExportFormat format = ExportFormat::json;
    ExportPart part = ExportPart::session;
    ArtifactId document_id;  ///< Empty for the newest.
    PageExtras extras;
    bool has_every_step = false;  ///< Of the map, which is otherwise its overview.

    [[nodiscard]] bool is_map() const { return format == ExportFormat::svg || format == ExportFormat::mermaid; }
};

/// `part` may be empty, for the session, or a document's id; for the map, `steps`.
/// `include` names a page's extras, with commas between.
[[nodiscard]] Result<ExportChoice> read_export_choice(std::string_view format, std::string_view part,
                                                      std::string_view include = {});

/// Null unless a document is chosen and the session has it.
[[nodiscard]] const Document* chosen_document(const ExportChoice& choice, const SessionState& state);
/// Refuses a part that the session does not have.
[[nodiscard]] Result<> check_part(const ExportChoice& choice, const SessionState& state);
/// For a choice that has passed that check.
[[nodiscard]] Manuscript manuscript_of(const ExportChoice& choice, const SessionState& state, const EventReader& log);
[[nodiscard]] std::string export_file_name(const ExportChoice& choice, const SessionState& state);

}  // namespace stemma
