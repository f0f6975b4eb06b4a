#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/id.hpp"
#include "features/document/contents.hpp"
#include "features/document/margin.hpp"
#include "ui/markdown/reader.hpp"

namespace stemma::app {

/// The first block in sight. It outlasts the Document tab, and a change to the text above it.
struct ReadingPlace {
    std::size_t block = 0;
    float top = 0;         ///< From the top of the pane.
    std::size_t mark = 0;  ///< Of its text and the next block's, since a rule or a refrain comes many times.

    [[nodiscard]] static ReadingPlace at(std::span<const markdown::Block> blocks, std::size_t block, float top);
    /// The nearest block with its mark, or else the one with its number. There must be some.
    [[nodiscard]] std::size_t find_in(std::span<const markdown::Block> blocks) const;
};

/// What one feature adds to a page. Every part is optional.
struct PageLayer {
    markdown::MarkSet* marks = nullptr;
    /// Draws a mark's note in the margin, as a Body. The page stacks the notes of all layers beside their marks. Set
    /// it only while there are notes, since the margin takes room from the text.
    std::function<void(const markdown::Mark&)> note;
    /// Draws over the text, once `marks` says where they are, and scrolls with it.
    ui::Body over;
    /// For the bar by a selection.
    std::vector<markdown::SelectionAction> actions;
};

/// A document as it is read: where the reader is in it, and the block that they have just been brought to.
class DocumentPage {
public:
    static constexpr double mark_ms = 4000;

    struct Text {
        const VersionId& version_id;
        std::string_view body;
        /// The parts of `body` that the document lacks. Such a text needs a `version_id` of its own.
        const markdown::Insertions* insertions = nullptr;
        const markdown::PageHome* home = nullptr;
    };

    /// Whether a page in `box` has room for notes. If not, a feature shows them in its own way.
    [[nodiscard]] static bool has_margin(ui::Rect box) { return Margin::fits(box); }

    /// `box` without the list of contents and the margin, as they last were: for what must line up with the text.
    [[nodiscard]] ui::Rect text_room(ui::Rect box) const;

    [[nodiscard]] bool shows(const VersionId& version_id) const { return shown_version_ == version_id; }

    /// For the next `show` only. Afterwards its marks say which was pressed.
    void add(PageLayer layer) { layers_.push_back(std::move(layer)); }
    /// `head` stands above the text, and scrolls with it.
    void show(ui::Ui& ui, ui::Rect box, const Text& text, ReadingPlace& reading, const ui::BodyRef& head);
    /// Scrolls to the block at an offset of the document when the page is next shown, and marks it for a moment.
    void highlight(const ui::Ui& ui, std::size_t offset) { highlight_ = {offset, ui.input().time_ms + mark_ms}; }

    /// Brings the heading or the footnote of that name to the top, when the page is next shown.
    void go_to_anchor(std::string anchor) { wanted_anchor_ = std::move(anchor); }
    /// For a row: opens the list of contents, where that has no room beside the text.
    void contents_button(ui::Ui& ui) { contents_.button(ui); }
    /// In the document: the byte within the task's box that was pressed in the last `show`.
    [[nodiscard]] std::optional<Passage> ticked() const;

    [[nodiscard]] markdown::Reader& reader() { return reader_; }

private:
    struct Highlight {
        std::size_t offset = 0;
        double until_ms = 0;
        bool has_scrolled = false;
    };

    /// A block's box, from the top of its row.
    ui::Rect place_in_row(ui::Ui& ui, markdown::Prose prose, std::size_t block, float width);
    void go_to(ui::Ui& ui, const markdown::Prose& prose, float width, std::size_t block, float top);
    void resume_reading(ui::Ui& ui, const markdown::Prose& prose, float width, const ReadingPlace& reading);
    /// Returns whether one had been asked for.
    bool go_to_destination(ui::Ui& ui, const markdown::Prose& prose, float width);
    /// Returns the block that is highlighted, if one is.
    std::size_t follow_highlight(ui::Ui& ui, const markdown::Prose& prose, float width);

    /// The block that a link, the list of contents or an address has asked for.
    [[nodiscard]] std::optional<std::size_t> take_destination(std::span<const markdown::Block> blocks);
    /// Hands the layers to the reader. Returns the width of the margin.
    float apply_layers(ui::Rect box);
    void show_notes(ui::Ui& ui, ui::Rect margin);

    markdown::Reader reader_;
    Contents contents_;
    std::pair<float, float> sides_;  ///< The widths of the list of contents and of the margin.
    std::optional<std::string> wanted_anchor_;
    std::vector<PageLayer> layers_;
    Margin margin_;
    std::string shown_version_;
    std::optional<Highlight> highlight_;
};

}  // namespace stemma::app
