#include "export/web_page.hpp"

#include <utility>

#include "export/session_file.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// In JSON `<` occurs only in strings, and without it nothing can end the element.
std::string inside_element(std::string_view json) { return markdown::replace_all(json, "<", "\\u003c"); }

Steps fetch_both_themes(const Manuscript::Passage& passage, PassageBlocks& light, Pictures& dark) {
    if (passage.syntax != markdown::Syntax::page && !ascii_lower(passage.text).contains("mermaid")) co_return;
    co_yield {0, 2, light.read(passage)};
    co_yield {1, 2, fetch_pictures(light.source, PictureKind::dark_diagram, light.diagrams(), dark)};
}

}  // namespace

Steps write_web_page(const PageExtras& extras, const Manuscript& manuscript, const ExportSource& source,
                     std::string& out) {
    out += R"(<script type="application/json" id="session">)";
    std::string json;
    SessionFileWriter file({}, json);
    const auto add = [&](Event event) {
        file.add(std::move(event));
        out += inside_element(std::exchange(json, {}));
    };
    co_yield {0, 2, read_page_log(source.state, source.log, extras, add)};
    file.finish();
    out.append(json).append("</script>\n");

    PassageBlocks light{source.pictures};
    Pictures dark;
    const auto fetch = [&](const Manuscript::Passage& passage) { return fetch_both_themes(passage, light, dark); };
    co_yield {1, 2, manuscript.for_each_passage(fetch)};
    bool is_first = true;
    for (const bool is_dark : {false, true}) {
        for (const auto& [key, picture] : is_dark ? dark : light.pictures) {
            out += std::exchange(is_first, false) ? R"(<script type="application/json" id="diagrams">[)" : ",";
            out += inside_element(dump_json(
                {key, is_dark, picture.data, picture.description, picture.width, picture.height, picture.depth}));
            co_yield {1, 1};
        }
    }
    if (!is_first) out += "]</script>\n";
}

}  // namespace stemma
