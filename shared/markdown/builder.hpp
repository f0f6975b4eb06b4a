#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <md4c.h>

#include "markdown/page.hpp"
#include "markdown/parse.hpp"
#include "markdown/trace.hpp"

namespace stemma::markdown {

/// Flattens md4c's callbacks into blocks. Only `parse` uses it. What a page adds is in builder_page.cpp, and its
/// HTML in builder_html.cpp.
class Builder {
public:
    struct Options {
        Syntax syntax = Syntax::message;
        std::optional<unsigned> first_number;
        bool has_front_matter = false;
        Trace* trace = nullptr;
        PageLabels labels;
    };

    Builder(std::string_view source, const Options& options);

    [[nodiscard]] Parsed take() { return std::move(parsed_); }

    void enter(MD_BLOCKTYPE type, const void* detail);
    void leave(MD_BLOCKTYPE type);
    /// `step` is 1 on entering a span and -1 on leaving it.
    void span(MD_SPANTYPE type, const void* detail, int step);
    void text(MD_TEXTTYPE type, std::string_view text);

private:
    struct Container {
        bool is_quote = false;
        std::optional<unsigned> next_number;
        std::size_t first_block = 0;
        Alert alert = Alert::none;
    };
    /// What a page makes of the lines of a block that md4c hands over as they are.
    enum class Lines { other, html, front_matter, maths, footnote };
    /// How the HTML comment that is being read is shown.
    enum class Comment { none, blank, in_line, folded };

    [[nodiscard]] bool is_page() const { return options_.syntax == Syntax::page; }
    Block& open(BlockKind kind);
    Block& add_block(BlockKind kind);
    /// The items of a tight list hold text with no paragraph around it.
    Block& block() { return is_open_ ? parsed_.blocks.back() : open(BlockKind::paragraph); }
    /// Drops the white space with which the open block ends.
    void close_trimmed();
    /// An item that is empty, or starts with another list, still shows its marker.
    void flush_marker();
    void enter_container(Container container);
    void enter_item(const MD_BLOCK_LI_DETAIL& item);
    void enter_code(const MD_BLOCK_CODE_DETAIL& fence);
    void enter_cell();

    void link(const MD_ATTRIBUTE& target, const MD_ATTRIBUTE& title, int step);
    void image(const MD_SPAN_IMG_DETAIL& image, int step);
    void add_aside(const std::string& aside, std::string_view name, std::string_view written);
    /// Empty if the address comes from a definition, or md4c has copied it.
    [[nodiscard]] std::string_view written_in_place(const MD_ATTRIBUTE& target) const;

    void end_line(bool is_hard);
    void show_code(std::string_view code);
    void show_as_written(std::string_view read, bool is_code = false);
    /// Appends `text`, which stands for `read`.
    void show(std::string_view text, std::string_view read, bool is_code = false);
    /// Adds what stands for a line break that is joined, now that `next` is known.
    void join_before(std::string_view next);
    [[nodiscard]] Marks marks(bool is_code) const;
    void add_run(std::string_view text, Marks style, int link);
    [[nodiscard]] std::optional<Passage> place_in_source(std::string_view read) const;
    void note_line(std::string_view read);

    /// These three return whether they have dealt with it.
    bool enter_page_code(const MD_BLOCK_CODE_DETAIL& fence);
    bool page_text(MD_TEXTTYPE type, std::string_view read);
    bool begin_alert(std::string_view read);
    void leave_page_lines();
    void page_prose(std::string_view read);
    void front_matter_line(std::string_view read);
    void find_footnotes();
    /// `read` starts with a bracket. Gives how much of it was a footnote's label.
    std::size_t footnote(std::string_view read);
    void begin_inset();
    void end_inset(Inset inset);
    void end_formula();

    void html(std::string_view read);
    void html_text(std::string_view read);
    /// `place` is that of what opens it.
    void begin_comment(Passage place);
    void end_comment();
    /// Returns whether the tag is one that a page acts on.
    bool html_tag(std::string_view read);
    bool fold_tag(std::string_view name, std::string_view read);
    bool emphasis_tag(std::string_view read);
    bool picture_tag(std::string_view read);
    /// For a `<details>` that names none.
    void supply_summary();

    std::string_view source_;
    Options options_;
    Parsed parsed_;
    std::vector<Container> containers_;
    Nesting item_;  ///< The marker of a list item that has no block yet.
    bool is_open_ = false;
    bool joins_lines_ = false;
    bool starts_run_ = false;
    std::size_t line_begin_ = 0;  ///< Where the current source line starts in the block's text.
    int bold_ = 0;
    int italic_ = 0;
    int struck_ = 0;
    bool is_raised_ = false;
    int link_depth_ = 0;
    int link_ = no_link;
    std::size_t link_begin_ = 0;
    std::size_t counted_bytes_ = 0;
    std::size_t counted_lines_ = 0;
    std::size_t line_end_;  ///< Of the line that is being counted.

    Lines lines_ = Lines::other;
    std::optional<std::size_t> inset_begin_;
    int picture_depth_ = 0;
    std::map<std::string, unsigned> footnotes_;  ///< By label, in lower case. A number is 0 until it is needed.
    unsigned footnote_count_ = 0;
    std::size_t last_comment_end_ = 0;  ///< What is never closed stays as it was written.
    std::size_t last_fold_end_ = 0;
    Comment comment_ = Comment::none;
    bool is_in_summary_ = false;
    bool is_in_em_ = false;
    Purpose awaited_summary_ = Purpose::none;
    int folds_ = 0;
};

/// With its entities decoded.
[[nodiscard]] std::string text_of(const MD_ATTRIBUTE& attribute);

}  // namespace stemma::markdown
