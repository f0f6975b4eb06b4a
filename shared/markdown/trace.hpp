#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "markdown/source_map.hpp"

namespace stemma::markdown {

/// What a parse notes down for a SourceMap. md4c reports no positions, but most of the text that it hands over
/// points into what it reads: the source with its lines kept, and with disguises and padding in them.
class Trace {
public:
    enum class Markup { emphasis, double_emphasis, code, link };

    /// `lead` bytes were put before the source, and md4c counts a task's place from their start.
    explicit Trace(std::size_t lead = 0) : lead_(lead) {}

    /// `read` is where in the text that md4c read.
    void add(std::size_t block, Range shown, Passage read) { pieces_.push_back({block, shown, read}); }
    void add_task(std::size_t block, std::size_t offset) { tasks_.push_back({block, offset - lead_}); }
    void open() { open_.push_back(pieces_.size()); }
    void close(Markup markup);

    [[nodiscard]] SourceMap map(std::string_view source, std::string_view read, std::span<const Block> blocks) const;

private:
    /// Of pieces, from `first` up to `end`.
    struct Enclosed {
        Markup markup = Markup::emphasis;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    std::size_t lead_;
    std::vector<SourceMap::Task> tasks_;
    std::vector<SourceMap::Piece> pieces_;
    std::vector<std::size_t> open_;
    std::vector<Enclosed> enclosed_;
};

}  // namespace stemma::markdown
