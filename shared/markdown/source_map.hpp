#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "markdown/parse.hpp"
#include "text/passage.hpp"

// Between the bytes of a source, as it is stored, and the text that its blocks show.
namespace stemma::markdown {

/// A gap between the characters of a block.
struct ShownPlace {
    std::size_t block = 0;
    std::size_t offset = 0;
    auto operator<=>(const ShownPlace&) const = default;
};

struct ShownRange {
    std::size_t block = 0;
    Range range;
    bool operator==(const ShownRange&) const = default;
};

/// Each question costs a binary search. Markup is shown nowhere, and the spaces and breaks that stand for the ends of
/// lines and cells have no source: a range takes those in only between its ends.
class SourceMap {
public:
    /// Where its sides differ in length, as those of an entity or an escape do, it is taken whole or not at all.
    struct Piece {
        std::size_t block = 0;
        Range shown;
        Passage source;
    };
    /// Emphasis, code or a link: its text, and that with its markup.
    struct Enclosure {
        Passage inner;
        Passage outer;
    };

    struct Task {
        std::size_t block = 0;
        std::size_t offset = 0;
    };

    SourceMap() = default;
    /// `pieces` rise on both sides, and `enclosures` by their inner ends.
    SourceMap(std::vector<Piece> pieces, std::vector<Enclosure> enclosures, std::vector<Task> tasks);

    /// From the first character shown between the two to the last. Empty if there is none.
    [[nodiscard]] Passage source_of(ShownPlace from, ShownPlace to) const;
    [[nodiscard]] Passage source_of(std::size_t block) const { return source_of({block, 0}, {block + 1, 0}); }
    /// Takes in the markup at either end whose partner lies inside, so that the passage can be replaced.
    [[nodiscard]] Passage with_paired_markup(Passage passage) const;

    /// What a block shows of `passage`. Empty if nothing.
    [[nodiscard]] Range range_in(std::size_t block, Passage passage) const;
    /// One for each block that shows some of it.
    [[nodiscard]] std::vector<ShownRange> ranges_of(Passage passage) const;
    /// Before the first character that is shown from `offset` on, or else after the last of all.
    [[nodiscard]] ShownPlace place_at(std::size_t offset) const;
    /// The byte between the brackets of a task's box.
    [[nodiscard]] std::optional<Passage> box_of_task(std::size_t block) const;

private:
    [[nodiscard]] std::span<const Piece> pieces_in(Passage passage) const;

    std::vector<Piece> pieces_;
    std::vector<Enclosure> enclosures_;
    std::vector<Task> tasks_;
};

struct Mapped {
    Parsed parsed;
    SourceMap map;
};

/// `parse` does none of this work.
[[nodiscard]] Mapped parse_mapped(std::string_view source, Syntax syntax);

/// The passages that were put into a document to show it, such as words that a change has deleted.
class Insertions {
public:
    Insertions() = default;
    /// They count in the text that holds them, in order and apart.
    explicit Insertions(std::vector<Passage> passages);

    /// Where a passage of the document lies once they are in. It takes in none at its ends.
    [[nodiscard]] Passage with(Passage passage) const;
    /// The other way. What lies within one of them comes out empty.
    [[nodiscard]] Passage without(Passage passage) const;

private:
    std::vector<Passage> passages_;
    std::vector<std::size_t> places_;  ///< Of each, in the document.
};

}  // namespace stemma::markdown
