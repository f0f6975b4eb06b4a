#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "markdown/parse.hpp"
#include "session/state.hpp"

// Some or all of a session, set out for reading. Markdown, Word and print are all made from this.
namespace stemma {

struct Manuscript {
    /// A heading and the text under it. Either may be empty. Nothing left open in one text reaches into the next.
    struct Passage {
        int level = 0;
        std::string heading;
        std::string text;
        markdown::Syntax syntax = markdown::Syntax::message;
    };

    std::string title;
    std::vector<Passage> passages;
};

/// A diagram, as a browser has drawn it.
struct Picture {
    std::string data;  ///< A PNG for Word, and a `data:` address for a page.
    std::string description;
    float width = 0;  ///< In CSS pixels.
    float height = 0;
};
/// By the diagram's source. One that is missing is shown as code.
using Pictures = std::map<std::string, Picture>;

[[nodiscard]] const Picture* picture_of(const markdown::Block& block, const Pictures& pictures);
[[nodiscard]] std::set<std::string> diagrams_in(const Manuscript& manuscript);

/// The conversation without reasoning and tool calls, then the decisions, the ideas, the documents and the comments.
[[nodiscard]] Manuscript session_manuscript(const SessionState& state, const EventReader& log);
/// The ideas that are not hidden, under their numbers.
[[nodiscard]] Manuscript ideas_manuscript(const SessionState& state, const EventReader& log);
[[nodiscard]] Manuscript document_manuscript(const Document& document, const EventReader& log);

[[nodiscard]] std::string to_markdown(const Manuscript& manuscript);
/// A text's own headings rank below that of its passage.
[[nodiscard]] std::vector<markdown::Block> to_blocks(const Manuscript& manuscript);

}  // namespace stemma
