#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Markdown as a flat list of blocks. Nesting is a number, so nothing that reads it needs recursion.
namespace stemma::markdown {

/// Bytes of a block's text.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
    bool operator==(const Range&) const = default;
};

struct Marks {
    bool bold = false;
    bool italic = false;
    bool struck = false;
    bool code = false;
    bool raised = false;  ///< The number of a footnote.
    bool operator==(const Marks&) const = default;
};

inline constexpr int no_link = -1;

/// A stretch of text in one style.
struct Run {
    Range range;
    Marks marks;
    int link = no_link;  ///< An index into the block's links.
    bool operator==(const Run&) const = default;
};

struct Link {
    Range range;
    std::string address;  ///< http, https or mailto; on a page also `#` and an anchor.
    bool operator==(const Link&) const = default;
};

/// Part of a page's text that is shown as a picture once there is one. Until then the text stands.
struct Inset {
    enum class Kind { maths, display_maths, picture };

    Range range;  ///< The formula as it was written, or the picture's description.
    Kind kind = Kind::maths;
    std::string source;  ///< TeX without its delimiters, or the picture's address.
    int width = 0;       ///< In pixels, if the writer gave one.
    bool operator==(const Inset&) const = default;
};

enum class BlockKind { paragraph, heading, code, table, rule };
enum class Marker { none, bullet, number, open_task, done_task };
enum class Alignment { left, center, right };
enum class Alert { none, note, tip, important, warning, caution };
/// What a block is on a page, besides its kind.
enum class Purpose { none, alert_title, summary, open_summary, footnote, front_matter };

/// Where a block stands among lists and quotes.
struct Nesting {
    static constexpr int deepest_shown = 12;

    int depth = 0;                 ///< The lists and quotes around the block.
    std::uint32_t quotes = 0;      ///< Bit n is set when level n is a quote, up to `deepest_shown`.
    Marker marker = Marker::none;  ///< Set on the first block of a list item.
    unsigned number = 0;
    Alert alert = Alert::none;  ///< What the outermost quote is.
    int folds = 0;              ///< The `<details>` around the block. A summary stands outside its own.

    [[nodiscard]] bool is_quote(int level) const { return level < deepest_shown && (quotes >> level & 1U) != 0; }
    [[nodiscard]] bool in_list() const { return depth > 0 && !is_quote(depth - 1); }
    bool operator==(const Nesting&) const = default;
};

struct Block {
    BlockKind kind = BlockKind::paragraph;
    Nesting nesting;
    /// What is shown and copied. A table has tabs between its cells and line breaks between its rows.
    std::string text;
    std::vector<Run> runs;  ///< In order. They cover all that is shown, except in code, which has none.
    std::vector<Link> links;
    int level = 0;                   ///< Of a heading, from 1.
    std::string language;            ///< Of code.
    std::string caption;             ///< Of code: the whole of its fence's line, if that says more than the language.
    std::vector<Alignment> columns;  ///< Of a table.
    std::vector<Range> cells;        ///< Of a table, row by row; the first row is its header.
    bool is_as_typed = false;        ///< Its text was never read as markdown.
    Purpose purpose = Purpose::none;
    std::string anchor;         ///< Of a heading or a footnote on a page: what a link names after its `#`.
    std::vector<Inset> insets;  ///< In order.

    [[nodiscard]] bool is_diagram() const;
    /// What stands above code.
    [[nodiscard]] std::string_view label() const { return caption.empty() ? language : caption; }
    /// Those that start in `range`. No run reaches from one cell into the next.
    [[nodiscard]] std::span<const Run> runs_in(Range range) const;
    bool operator==(const Block&) const = default;
};

}  // namespace stemma::markdown
