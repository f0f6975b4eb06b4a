#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/passage.hpp"
#include "ui/ui.hpp"

namespace stemma::markdown {

/// A button of the bar that stands by a selection.
struct SelectionAction {
    std::string label;
    ui::Icon icon;
    std::function<void(Passage)> run;
};

/// The bar by a selection. A finger also gets a handle at each end, and Copy and Select all in the bar.
class SelectionHandles {
public:
    struct Result {
        std::optional<std::size_t> grabbed;  ///< An index into `carets`.
        std::optional<std::size_t> action;
        bool copy = false;
        bool select_all = false;
        bool is_left = false;  ///< Escape was pressed in the bar.
    };

    struct Options {
        ui::Rect box;  ///< Of the list.
        bool is_by_touch = false;
        bool is_dragging = false;  ///< The bar is left out meanwhile.
        bool takes_focus = false;
        std::span<const SelectionAction> actions;
    };

    /// Where the selection starts and ends, if that was drawn in this pass.
    std::array<std::optional<ui::Rect>, 2> carets;

    [[nodiscard]] Result show(ui::Ui& ui, const Options& options);
    void hide() { shown_.clear(); }
    /// Whether `point` is on what was shown last.
    [[nodiscard]] bool covers(ui::Point point) const;

private:
    [[nodiscard]] bool handle(ui::Ui& ui, std::size_t end, ui::Rect caret);
    [[nodiscard]] ui::Rect place_bar(const Options& options, ui::Size size) const;
    void bar(ui::Ui& ui, const Options& options, Result& result);

    std::vector<ui::Rect> shown_;
};

}  // namespace stemma::markdown
