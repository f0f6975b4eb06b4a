#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "features/changes/changes.hpp"
#include "features/navigation/pane_context.hpp"
#include "ui/markdown/reader.hpp"

namespace stemma::app {

/// One document's marked changes, in one pass.
class ChangesView {
public:
    /// `body` is that of `version_id`, which is on screen.
    ChangesView(const PaneContext& ctx, const Document& document, ChangesState& state, const VersionId& version_id,
                std::string_view body, markdown::Reader& reader);

    [[nodiscard]] bool is_comparing() const { return is_active_ && shown_.step != ShownChanges::Step::done; }
    [[nodiscard]] bool has_changes() const { return has_bar() && !is_comparing(); }
    /// The text with the deleted words in it, if that is to be shown. While a search is on it is not, so that only the
    /// current text is found.
    [[nodiscard]] const Redline* redline() const;

    /// Takes the top of `box`, if there are changes. Call it first, since Keep changes what the rest gives.
    void bar(ui::Rect& box, bool takes_keys);
    /// Before the page: makes the marks.
    void prepare();
    /// Draws over the page, once the marks are placed. `text_left` is the edge of its column.
    void over(float text_left);
    /// After the page: takes deleted words out of what has been copied from it.
    void finish();

private:
    [[nodiscard]] Reading reading() const;
    [[nodiscard]] bool has_bar() const { return is_active_ && !shown_.redline.changes.empty(); }
    void refresh();
    void store(Accepted accepted);
    void work_on();
    void compare();
    void credit();
    void assign_marks();
    [[nodiscard]] std::string describe(std::size_t index) const;

    void bar_contents();
    void step(bool forwards);
    void keep(std::size_t index);
    void keep_all();
    void undo(std::size_t index);
    void follow_reader();
    void pointed_buttons(const markdown::PlacedMark& placed);

    PaneContext ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const Document& document_;
    ChangesState& state_;
    ShownChanges& shown_ = state_.shown;
    std::string_view body_;
    markdown::Reader& reader_;
    bool is_active_;
    bool had_copied_ = false;
    std::optional<std::size_t> keeps_pointed_;  ///< Once the page, which shows the redline, is done with it.
    std::optional<markdown::SourceSelection> selection_;
};

}  // namespace stemma::app
