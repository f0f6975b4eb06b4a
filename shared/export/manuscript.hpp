#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "comments/thread.hpp"
#include "markdown/parse.hpp"
#include "session/state.hpp"

// Some or all of a session, set out for reading. Markdown, Word and print are all made from this.
namespace stemma {

struct Manuscript {
    struct Thread : CommentThread {
        std::optional<stemma::Passage> place;  ///< In the text. Missing if it is detached, and empty on a title.
        bool is_resolved = false;
    };

    /// A heading and the text under it. Either may be empty. Nothing left open in one text reaches into the next.
    struct Passage {
        int level = 0;
        std::string heading;
        std::string text;
        markdown::Syntax syntax = markdown::Syntax::message;
        ArtifactId document_id;       ///< Whose pictures it shows.
        std::vector<Thread> threads;  ///< For Word, which puts them beside the text.
        bool lists_threads = false;   ///< It spells those of another passage out, so Word has no use for it.
    };

    std::string title;
    std::vector<Passage> passages;
    bool is_book = false;  ///< Its one heading of level 1 is its title, and each of level 2 starts a chapter.
};

/// A diagram, a formula or a document's picture, as a browser has drawn it.
struct Picture {
    std::string data;  ///< A PNG for Word, and a `data:` address for a page.
    std::string description;
    float width = 0;  ///< In CSS pixels.
    float height = 0;
    float depth = 0;  ///< How far a formula reaches below its line.
};
/// By a diagram's source or an inset's key. One that is missing is shown as it was written.
using Pictures = std::map<std::string, Picture>;

[[nodiscard]] const Picture* picture_of(const markdown::Block& block, const Pictures& pictures);
[[nodiscard]] std::set<std::string> diagrams_in(const Manuscript& manuscript);
/// Their keys.
[[nodiscard]] std::set<std::string> insets_in(const Manuscript& manuscript);

/// A run of a block from `to_blocks`, or an inset in place of its runs.
struct Stretch {
    const markdown::Run* run = nullptr;
    const markdown::Inset* inset = nullptr;  ///< Set if there is a picture.
    Picture picture;                         ///< At the size and with the description that the text gives it.
};
[[nodiscard]] std::vector<Stretch> stretches_of(const markdown::Block& block, markdown::Range range,
                                                const Pictures& pictures);

/// The conversation without reasoning and tool calls, then the decisions, the ideas, the documents and the comments.
[[nodiscard]] Manuscript session_manuscript(const SessionState& state, const EventReader& log);
/// The ideas that are not hidden, under their numbers.
[[nodiscard]] Manuscript ideas_manuscript(const SessionState& state, const EventReader& log);
[[nodiscard]] Manuscript document_manuscript(const Document& document, const EventReader& log);
/// The title and the chapters in order, for a reader: without comments.
[[nodiscard]] Manuscript book_manuscript(const SessionState& state, const EventReader& log);

[[nodiscard]] std::string to_markdown(const Manuscript& manuscript);
/// A text's own headings rank below that of its passage. An inset's source is its key. Only the blocks that a link
/// leads to have anchors, each a short name of ASCII that is unique in the manuscript.
[[nodiscard]] std::vector<markdown::Block> to_blocks(const Manuscript& manuscript);
/// Adds those of one passage.
void add_blocks(std::vector<markdown::Block>& blocks, const Manuscript::Passage& passage);

}  // namespace stemma
