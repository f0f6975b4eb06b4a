#include "export/export_choice.hpp"

#include <ranges>
#include <utility>

#include "base/names.hpp"
#include "export/escape.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::optional<ExportFormat> format_named(const std::string& name) {
    if (name == "md") return ExportFormat::markdown;
    return name == "word" ? ExportFormat::docx : from_name<ExportFormat>(name);
}

}  // namespace

const Document* chosen_document(const ExportChoice& choice, const SessionState& state) {
    if (choice.part != ExportPart::document || state.documents.empty()) return nullptr;
    return choice.document_id.empty() ? &state.documents.back() : state.find_document(choice.document_id);
}

Result<ExportChoice> read_export_choice(std::string_view format, std::string_view part, std::string_view include) {
    const auto invalid = [](std::string message) { return refuse(ErrorCode::invalid_parameter, std::move(message)); };
    const auto known_format = format_named(ascii_lower(format));
    if (!known_format) return invalid("`format` must be one of: " + list_names<ExportFormat>() + ".");
    if (ExportChoice map{.format = *known_format}; map.is_map()) {
        const std::string wanted = ascii_lower(part);
        map.has_every_step = wanted == "steps";
        if (!map.has_every_step && !wanted.empty() && wanted != "session")
            return invalid("svg and mermaid hold the map. Leave `part` out for its overview, or choose steps.");
        return include.empty() ? Result<ExportChoice>(map) : invalid("`include` is for html alone.");
    }
    const auto known_part = part.empty() ? ExportPart::session : from_name<ExportPart>(ascii_lower(part));
    if (!known_part && !is_uuid(part))
        return invalid("`part` must be a document's id, or one of: " + list_names<ExportPart>() + ".");

    ExportChoice choice{*known_format, known_part.value_or(ExportPart::document), ArtifactId(known_part ? "" : part)};
    if (choice.part != ExportPart::session &&
        (choice.format == ExportFormat::json || choice.format == ExportFormat::html))
        return invalid("json and html hold the whole session. Leave `part` out, or choose markdown or docx.");
    for (const auto name : std::views::split(include, ',')) {
        const auto extra = from_name<PageExtra>(ascii_lower(trim(std::string_view(name))));
        if (!extra)
            return invalid("`include` takes any of these, with commas between: " + list_names<PageExtra>() + ".");
        choice.extras.insert(*extra);
    }
    if (!choice.extras.empty() && choice.format != ExportFormat::html) return invalid("`include` is for html alone.");
    return choice;
}

Result<> check_part(const ExportChoice& choice, const SessionState& state) {
    if (choice.part == ExportPart::manuscript && state.chapter_order.empty())
        return refuse(ErrorCode::artifact_not_found, "This session has no chapters to export.");
    if (choice.part == ExportPart::ideas && state.visible_ideas().empty())
        return refuse(ErrorCode::artifact_not_found, "This session has no ideas to export.");
    if (choice.part == ExportPart::document && chosen_document(choice, state) == nullptr)
        return refuse(ErrorCode::artifact_not_found, "This session has no such document.");
    return {};
}

Manuscript manuscript_of(const ExportChoice& choice, const SessionState& state, const EventReader& log) {
    if (choice.part == ExportPart::session) return session_manuscript(state, log);
    if (choice.part == ExportPart::manuscript) return book_manuscript(state, log);
    if (choice.part == ExportPart::ideas) return ideas_manuscript(state, log);
    return document_manuscript(*chosen_document(choice, state), log);
}

std::string export_file_name(const ExportChoice& choice, const SessionState& state) {
    constexpr std::array extensions{".stemma.json", ".md", ".html", ".docx", "-map.svg", "-map.mmd"};
    const std::string extension = extensions.at(std::to_underlying(choice.format));
    if (const Document* document = chosen_document(choice, state)) return file_name(document->title(), extension);
    return file_name(state.topic, choice.part == ExportPart::ideas ? "-ideas" + extension : extension);
}

}  // namespace stemma
