#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ui/markdown/diagram_view.hpp"
#include "ui/markdown/highlighter.hpp"
#include "ui/markdown/inset_views.hpp"
#include "ui/markdown/layout.hpp"
#include "ui/markdown/marks.hpp"
#include "ui/ui.hpp"

namespace stemma::markdown {

/// A mark's part in one block.
struct ShownMark {
    MarkSet* set = nullptr;
    std::size_t index = 0;
    Range range;
    MarkLook look;
    bool is_active = false;
    bool starts_here = false;
};

/// A block with all that decides how it looks in this frame.
struct ShownBlock {
    const Block& block;
    const BlockLayout& layout;
    ui::Rect box;  ///< Beside the indent.
    ui::Color color;
    std::optional<Range> selected;
    std::span<const Token> tokens;
    std::string_view label;      ///< Above code.
    std::vector<Range> matches;  ///< Of what is being looked for.
    std::optional<Range> current_match;
    std::optional<std::size_t> revealed;  ///< Code and tables scroll sideways to it.
    std::vector<ShownMark> marks;
    DiagramView* diagram = nullptr;  ///< Of a Mermaid block.
    const InsetViews* insets = nullptr;
    const PageHome* home = nullptr;
    std::optional<std::string>* followed = nullptr;  ///< Is given the anchor of a link that was pressed.

    [[nodiscard]] bool shows_picture() const { return diagram != nullptr && diagram->shows_picture(); }
};

/// Draws a block and adds it to the mirror. Returns where its content starts, which sideways scrolling moves.
ui::Point show_block(ui::Ui& ui, std::string_view key, const ShownBlock& shown);

/// Draws what stands in a block's indent: its list marker, and quote bars that reach up to join the block `above`.
void paint_margin(ui::Ui& ui, const ShownBlock& shown, const Block* above);

/// On the page. An inset's may be higher than the text beside it.
[[nodiscard]] ui::Rect box_of(const Fragment& fragment, ui::Point origin);
/// How far a formula has pushed the first line's text down.
[[nodiscard]] float marker_drop(const ShownBlock& shown);
[[nodiscard]] ui::Point lead_icon_center(const ShownBlock& shown);
[[nodiscard]] ui::Color ink_of(const Block& block, ui::Color usual);

/// Where `range` is drawn, line by line, at the heights of `near`. An empty range gives a box of no width.
[[nodiscard]] std::vector<ui::Rect> line_boxes(ui::Ui& ui, const ShownBlock& shown, ui::Point origin, Range range,
                                               ui::Rect near);

/// Draws the visible text of a block, on top of its selection.
void paint_text(ui::Ui& ui, const ShownBlock& shown, ui::Point origin);

[[nodiscard]] ui::Color color_of(TokenKind kind, ui::Color plain);

}  // namespace stemma::markdown
