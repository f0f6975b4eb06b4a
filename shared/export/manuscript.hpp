#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/steps.hpp"
#include "comments/thread.hpp"
#include "markdown/parse.hpp"
#include "session/state.hpp"

// Some or all of a session, set out for reading. Markdown, Word and print are all made from this.
namespace stemma {

/// It holds no text. That is read from the state and the log when its turn comes, so both must outlast it.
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
        ArtifactId document_id;                        ///< Whose pictures it shows.
        std::function<std::vector<Thread>()> threads;  ///< If it has any: for Word, which puts them beside the text.
        bool lists_threads = false;  ///< It spells those of another passage out, so Word has no use for it.
    };
    using Passages = std::vector<Passage>;

    /// Some items of one kind, such as the messages. `read` is called for each in turn, and adds its passages.
    struct Part {
        std::size_t count = 1;
        std::function<void(std::size_t, Passages&)> read;
    };

    std::string title;
    std::vector<Part> parts;
    bool has_threads = false;
    bool is_book = false;  ///< Its one heading of level 1 is its title, and each of level 2 starts a chapter.

    void add(Passage passage);
    Steps for_each_passage(std::function<Steps(const Passage&)> take) const;
};

/// The conversation without reasoning and tool calls, then the decisions, the ideas, the documents and the comments.
[[nodiscard]] Manuscript session_manuscript(const SessionState& state, const EventReader& log);
/// The ideas that are not hidden, under their numbers.
[[nodiscard]] Manuscript ideas_manuscript(const SessionState& state, const EventReader& log);
[[nodiscard]] Manuscript document_manuscript(const Document& document, const EventReader& log);
/// The title and the chapters in order, for a reader: without comments.
[[nodiscard]] Manuscript book_manuscript(const SessionState& state, const EventReader& log);

}  // namespace stemma
