#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "text/passage.hpp"
#include "ui/widgets.hpp"

namespace stemma::markdown {

enum class Underline { none, plain, wavy, faint, dotted };

struct MarkLook {
    ui::Tone tone = ui::Tone::accent;  ///< Of the tint and the lines.
    bool tinted = false;
    Underline underline = Underline::none;
    bool struck = false;
    bool is_link = false;  ///< Its text looks like a link's.
};

/// A passage of a source that a feature points at: a comment, a reference, a change.
struct Mark {
    Passage passage;
    std::string key;  ///< Unique in its set.
    MarkLook look;
    std::string name;  ///< With one, the mark is a button of that accessible name.
    std::string tooltip;
};

/// A mark in or near the viewport. One that covers no shown text has boxes of no width, where it would be.
struct PlacedMark {
    std::size_t index = 0;  ///< Into its set.
    ui::Rect first;         ///< On the page: its part of the first line that was laid out.
    ui::Rect last;          ///< And of the last.
};

/// One feature's marks. Keep it between frames, and assign it only when they change: then a frame costs what those in
/// sight cost. The Reader that is given it fills in what became of them.
class MarkSet {
public:
    /// In any order. They may overlap.
    void assign(std::vector<Mark> marks);
    /// By their starts.
    [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
    /// The indexes of those that overlap `passage` or touch it, rising.
    [[nodiscard]] std::vector<std::size_t> touching(Passage passage) const;

    /// The key of the one that stands out.
    std::string active;
    /// Whether the passages count in the text as it is shown, with its Insertions, and not in the document.
    bool counts_insertions = false;

    // Of the last pass.
    std::optional<std::string> pressed;
    std::optional<std::string> hovered;
    std::vector<PlacedMark> placed;  ///< By their indexes.

private:
    std::size_t index_reaches(std::size_t first, std::size_t end);
    void collect(std::size_t first, std::size_t end, Passage passage, std::vector<std::size_t>& found) const;

    std::vector<Mark> marks_;
    /// An interval tree: the mark in the middle of a stretch has the furthest end of that stretch.
    std::vector<std::size_t> reaches_;
};

}  // namespace stemma::markdown
