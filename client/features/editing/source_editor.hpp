#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "features/editing/editor.hpp"
#include "lineage/locks.hpp"

namespace stemma::app {

using SourceMarks = std::vector<ui::SourceMark>;

struct SourceOptions {
    std::string_view name;
    ui::Rect box;
    /// Adds marks to those of the locks, placed in `head`. It runs when the session or `marks_stamp` has changed, and
    /// then waits for a pause in the typing.
    std::function<void(const VersionText& head, SourceMarks& marks)> add_marks;
    /// The same for marks that are placed in the text on screen, which may be ahead of the head.
    std::function<void(SourceMarks& marks)> add_shown_marks;
    std::string marks_stamp;
    std::string active_mark;        ///< A key. Changing it costs nothing.
    std::size_t picture_bytes = 0;  ///< If not 0, a pasted or dropped picture joins the session, and its link the text.
};

/// An artifact's body in CodeMirror, in one pass. It builds on an `Editor` with the same state, which takes the typing.
class SourceEditor {
public:
    SourceEditor(const PaneContext& ctx, const Artifact& artifact, EditorState& state)
        : ctx_(ctx), artifact_(artifact), editor_(state) {}

    /// Has the library fetched once the page is idle, so that it is there offline.
    static void prepare(ui::Ui& ui);

    /// The next `show` opens the editor there.
    void open_at(std::size_t caret) { state_ = {.caret = caret}; }
    /// Call it in each pass that does not show the editor.
    void close() { state_ = {}; }
    void show(const SourceOptions& options);

    /// The selection and the marks in sight, placed in the text on screen. Null while the editor is not in step with
    /// that, which lasts a frame, or a composition.
    [[nodiscard]] const ui::SourceView* view() const;
    /// A click on a mark, and pictures.
    [[nodiscard]] const ui::SourceEvents& events() const { return ui_.events().source; }

    // These take a passage of the text on screen.

    /// As if the person had typed it.
    void replace(Passage place, std::string text) { requests_.replace = {place, std::move(text)}; }
    /// Scrolls to it, and puts the caret there.
    void reveal(Passage place) { requests_.reveal = place; }
    /// The same for a passage of the head.
    void reveal_in_head(Passage place);
    void focus() { ui_.focus(state_.id); }
    void open_find() { requests_.find = true; }
    /// Opens the browser's file picker.
    void pick_pictures() { requests_.pick_pictures = true; }

private:
    void send_text(ui::NodeId id, std::string_view name);
    void send_marks(const SourceOptions& options);
    void take_pictures();
    void follow_caret(const ui::SourceView& view);
    void take_in_others_edits();
    void store_ahead();
    [[nodiscard]] bool has_paused();
    void paint_stand_in(ui::Rect column);

    PaneContext ctx_;
    ui::Ui& ui_ = ctx_.ui;
    ui::SourceRequests& requests_ = ui_.source_requests();
    const Artifact& artifact_;
    EditorState& editor_;
    SourceState& state_ = editor_.source;
};

}  // namespace stemma::app
