#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "ui/list_position.hpp"
#include "ui/ui.hpp"

namespace stemma::ui {

struct ListOptions {
    Node node;  ///< The scroller's role, name and box.
    bool follows_end = false;
    float aside_width = 0;  ///< Kept free at the right of the rows.
    Body over;              ///< Runs after the rows, and scrolls with them.
    float max_width = prose_width;
    /// If not, the rows add their own keyed nodes to the list, and the view says which row to keep.
    bool has_row_nodes = true;
};

struct ListRows {
    std::size_t count = 0;
    std::function<std::string(std::size_t)> key;
    std::function<void(std::size_t)> show;  ///< A Body: a column without gaps, which may run only to be measured.
    float usual_height = usual_row_height;  ///< What the scrollbar takes a row for until it has been shown.
};

/// A scrolling column that lays out only the rows near its viewport.
class VirtualList {
public:
    /// How far beyond the viewport rows are kept in the mirror.
    static constexpr float margin = 400;

    /// Where the rows of a list in `box` lie, for what must line up with them.
    [[nodiscard]] static Rect column_in(Rect box, float aside_width = 0, float max_width = prose_width);

    NodeId show(Ui& ui, const ListOptions& options, const ListRows& rows);

    /// These take effect in the next pass.
    void scroll_by(float pixels) { pending_scroll_ += pixels; }
    void go_to_end() { position_.go_to_end(); }
    void go_to(std::string key, float lead = 0) { position_.go_to(std::move(key), lead); }
    /// It stays in the mirror however far away it is, as the row with focus does.
    void keep_row(std::size_t index) { focused_row_ = index; }
    void hold_position() { position_.hold(); }

    [[nodiscard]] bool at_end() const { return position_.at_end(); }
    /// `margin`, or none in the first pass and in one that leaves the mirror alone and has nothing aside.
    [[nodiscard]] float current_margin() const { return current_margin_; }

private:
    ListPosition position_;
    float pending_scroll_ = 0;
    float row_width_ = 0;
    float current_margin_ = 0;
    std::optional<std::size_t> focused_row_;
};

}  // namespace stemma::ui
