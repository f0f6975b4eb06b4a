#include "export/exported_file.hpp"

#include "export/map_svg.hpp"
#include "export/session_file.hpp"
#include "export/zip.hpp"
#include "lineage_map/mermaid.hpp"
#include "markdown/inline_text.hpp"
#include "pictures/base64.hpp"
#include "pictures/format.hpp"
#include "text/path.hpp"

namespace stemma {

// In JSON `<` occurs only in strings, and without it nothing can end the element.
std::string json_element(std::string_view id, std::string_view json) {
    return std::string(R"(<script type="application/json" id=")").append(id) + "\">" +
           markdown::replace_all(json, "<", "\\u003c") + "</script>\n";
}

std::string diagrams_element(const Pictures& light, const Pictures& dark) {
    Json all = Json::array();
    for (const bool is_dark : {false, true}) {
        for (const auto& [source, picture] : is_dark ? dark : light)
            all.push_back(
                {source, is_dark, picture.data, picture.description, picture.width, picture.height, picture.depth});
    }
    return all.empty() ? "" : json_element("diagrams", dump_json(all));
}

Pictures undrawn_pictures(const Manuscript& manuscript, const PictureBytes& pasted, ExportFormat format) {
    Pictures pictures;
    const bool is_word = format == ExportFormat::docx;
    for (const std::string& key : insets_in(manuscript)) {
        const auto found = key.starts_with("picture:") ? pasted.find(std::string(last_part(key))) : pasted.end();
        if (found == pasted.end()) continue;
        const auto& [file, bytes] = *found;
        if (is_word && picture_format(bytes) == "webp") continue;  // Only the latest Word reads it.
        const auto [width, height] = pixel_size(bytes);
        pictures[key] = {is_word ? bytes : data_address(file, to_base64(bytes)), "", static_cast<float>(width),
                         static_cast<float>(height)};
    }
    return pictures;
}

Result<ExportedFile> export_file(const ExportChoice& choice, const SessionState& state, std::span<const Event> log,
                                 const Pictures& pictures, const PictureBytes& pasted) {
    const std::string name = export_file_name(choice, state);
    if (choice.format == ExportFormat::json)
        return ExportedFile{name, "application/json", session_to_file(log, pasted)};
    if (choice.format == ExportFormat::html)
        return ExportedFile{name, "text/html; charset=utf-8",
                            json_element("session", session_to_file(page_log(state, log, choice.extras)))};
    if (choice.format == ExportFormat::svg)
        return ExportedFile{name, "image/svg+xml", map_to_svg(derive(log), {choice.has_every_step}, state.topic)};
    if (choice.format == ExportFormat::mermaid)
        return ExportedFile{name, "text/plain; charset=utf-8", map_to_mermaid(derive(log), {choice.has_every_step})};

    const auto manuscript =
        manuscript_of(choice, state, [&](Seq seq) { return log[static_cast<std::size_t>(seq - 1)]; });
    if (!manuscript) return propagate(manuscript);
    if (choice.format == ExportFormat::markdown)
        return ExportedFile{name, "text/markdown; charset=utf-8", to_markdown(*manuscript)};
    return ExportedFile{name, "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
                        zip_parts(to_word_parts(*manuscript, pictures))};
}

}  // namespace stemma
