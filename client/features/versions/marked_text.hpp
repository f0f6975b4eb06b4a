#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sync/store_keys.hpp"
#include "ui/ui.hpp"

// Plain text with marked stretches, as comparisons and the authorship view show it.
namespace stemma::app {

/// A mark's colour never stands alone: a line, or a tag, goes with it.
struct Mark {
    enum class Line { none, under, dotted, through };

    std::optional<ui::Color> color;
    Line line = Line::none;
    std::string_view role;
    std::string name;  ///< Also the tooltip.

    bool operator==(const Mark&) const = default;
};

[[nodiscard]] Mark removed_mark();
[[nodiscard]] Mark added_mark();

/// Short enough to be laid out in every frame.
struct Paragraph {
    struct Run {
        std::size_t end = 0;
        Mark mark;
        bool is_tag = false;  ///< Not part of the text: a small label on the run that follows.
    };

    std::string text;
    std::vector<Run> runs;
    bool is_title = false;
    std::size_t place = 0;                ///< How many bytes came before it, which no collapsing changes.
    std::size_t collapsed_sentences = 0;  ///< If any, they are its text, and are hidden until asked for.
};

class MarkedText {
public:
    void add(std::string_view text, const Mark& mark = {});
    void add_tag(std::string_view tag, const Mark& mark);
    /// Makes a title of all that has been added.
    void end_title();
    /// A title between two paragraphs.
    void add_heading(std::string_view text);

    enum class Collapse { none, unchanged };
    /// Adds what turns `before` into `after`.
    void add_comparison(std::string_view before, std::string_view after, Collapse collapse);
    void expand(std::size_t index);

    [[nodiscard]] const std::vector<Paragraph>& paragraphs() const { return paragraphs_; }

private:
    Paragraph& open_paragraph();
    void add_within_line(std::string_view text, const Mark& mark);
    void add_collapsed(std::string_view text, bool follows_change, bool precedes_change);

    std::vector<Paragraph> paragraphs_;
    bool is_open_ = false;  ///< Whether the last paragraph takes more text.
    std::size_t size_ = 0;
};

/// Takes the next place in the column.
void show_paragraph(ui::Ui& ui, const Paragraph& paragraph, const ui::TextStyle& style = ui::type::body);
/// The same, or the line that stands for a collapsed one. Returns whether the person asked to see what it hides.
[[nodiscard]] bool paragraph_or_collapsed(ui::Ui& ui, const Paragraph& paragraph);
/// A short sample of a mark, for a legend.
void show_sample(ui::Ui& ui, std::string_view text, const Mark& mark);

}  // namespace stemma::app
