#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "export/passage_blocks.hpp"

namespace stemma::word {

/// A manuscript's threads as Word's own comments: where each begins and ends in the body, and the two parts that hold
/// them. A reply is a comment too, which the second part ties to its thread.
class Comments {
public:
    /// Takes the threads of the passage that `text` has just read, and cuts its runs wherever one begins or ends.
    void add(const Manuscript::Passage& passage, const markdown::SourceMap& map, PassageBlocks& text);

    /// The marks that belong at or before a place of the body, and have not been taken yet.
    [[nodiscard]] std::string take_marks(markdown::ShownPlace place);
    /// Where the next of them belongs in that block, or `npos`.
    [[nodiscard]] std::size_t next_mark_in(std::size_t block) const;

    [[nodiscard]] std::string comments_file() const;
    [[nodiscard]] std::string threads_file() const;

private:
    struct Edge {
        markdown::ShownPlace place;
        std::string xml;
    };

    void add_thread(const Manuscript::Thread& thread, markdown::ShownPlace from, markdown::ShownPlace to);

    std::vector<Edge> edges_;
    std::size_t taken_ = 0;
    std::size_t count_ = 0;
    std::string comments_;
    std::string threads_;
};

}  // namespace stemma::word
