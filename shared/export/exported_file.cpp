#include "export/exported_file.hpp"

#include "export/map_svg.hpp"
#include "export/markdown_file.hpp"
#include "export/pieces.hpp"
#include "export/session_file.hpp"
#include "export/web_page.hpp"
#include "export/word.hpp"
#include "export/zip.hpp"
#include "lineage_map/mermaid.hpp"
#include "provenance/builder.hpp"

namespace stemma {
namespace {

Steps write_json(const ExportSource& source, std::string& out) {
    SessionFileWriter file(source.withdrawn, out);
    co_yield {0, 1, for_each_event(source.log, source.state.seq, [&](Event event) { file.add(std::move(event)); })};
    for (const std::string& name : file.pictures()) {
        Pictures found;
        co_yield {1, 1, fetch_pictures(source.pictures, PictureKind::pasted, {name}, found)};
        if (!found.empty()) file.add_picture(name, found[name].data);
    }
    file.finish();
}

Steps write_map(const ExportChoice& choice, const ExportSource& source, std::string& out) {
    ProvenanceBuilder builder;
    co_yield {0, 1, for_each_event(source.log, source.state.seq, [&](const Event& event) { builder.add(event); })};
    const ProvenanceGraph graph = std::move(builder).graph();
    out += choice.format == ExportFormat::svg ? map_to_svg(graph, {choice.has_every_step}, source.state.topic)
                                              : map_to_mermaid(graph, {choice.has_every_step});
}

Steps write_word(const Manuscript& manuscript, const PictureSource& pictures, std::string& out) {
    ZipWriter zip;
    co_yield {0, 1, write_word_parts(manuscript, pictures, std::bind_front(&ZipWriter::add, &zip))};
    out += zip.finish();
}

}  // namespace

Steps write_export(ExportChoice choice, const ExportSource& source, std::string& out) {
    const Manuscript manuscript = manuscript_of(choice, source.state, source.log);
    const auto write = [&] {
        switch (choice.format) {
            case ExportFormat::json: return write_json(source, out);
            case ExportFormat::markdown: return write_markdown(manuscript, out);
            case ExportFormat::html: return write_web_page(choice.extras, manuscript, source, out);
            case ExportFormat::docx: return write_word(manuscript, source.pictures, out);
            default: return write_map(choice, source, out);
        }
    };
    co_yield {0, 1, write()};
}

}  // namespace stemma
