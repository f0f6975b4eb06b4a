#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "export/exported_file.hpp"
#include "export/html.hpp"
#include "export/markdown_file.hpp"
#include "export/word.hpp"
#include "session/erasure.hpp"

// Exports, each run to its end.
namespace stemma {

inline Manuscript manuscript_with(const Manuscript::Passages& passages) {
    Manuscript manuscript;
    for (const Manuscript::Passage& passage : passages) manuscript.add(passage);
    return manuscript;
}

inline EventReader reader_of(const std::vector<Event>& log) {
    return [&log](Seq seq) { return log.at(static_cast<std::size_t>(seq - 1)); };
}

inline std::string markdown_of(const Manuscript& manuscript) {
    std::string text;
    write_markdown(manuscript, text).finish();
    return text;
}

inline std::string html_of(const Manuscript& manuscript, const PictureSource& pictures = {}) {
    std::string html;
    write_html(manuscript, pictures, html).finish();
    return html;
}

/// By path.
inline std::map<std::string, std::string> word_parts_of(const Manuscript& manuscript,
                                                        const PictureSource& pictures = {}) {
    std::map<std::string, std::string> parts;
    write_word_parts(manuscript, pictures, [&](const std::string& path, const std::string& bytes) {
        parts[path] += bytes;
        return Steps();
    }).finish();
    return parts;
}

inline std::string exported(const ExportChoice& choice, const SessionState& state, const std::vector<Event>& log) {
    std::string bytes;
    write_export(choice, {state, reader_of(log), withdrawn_in(log)}, bytes).finish();
    return bytes;
}

inline std::vector<Event> page_log(const SessionState& state, const std::vector<Event>& log, const PageExtras& extras) {
    std::vector<Event> page;
    read_page_log(state, reader_of(log), extras, [&](Event event) { page.push_back(std::move(event)); }).finish();
    return page;
}

}  // namespace stemma
