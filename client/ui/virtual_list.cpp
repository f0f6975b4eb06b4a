#include "ui/virtual_list.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace stemma::ui {

Rect VirtualList::column_in(Rect box, float aside_width, float max_width) {
    constexpr float narrow_width = 480;
    box.cut_right(aside_width);
    return box.inset(box.width < narrow_width ? space::lg : space::xl, 0).narrowed(max_width);
}

NodeId VirtualList::show(Ui& ui, const ListOptions& options, const ListRows& rows) {
    const Rect box = options.node.box;
    const Rect column = column_in(box, options.aside_width, options.max_width);
    const NodeId id = ui.id(options.node.name);

    // The browser would animate these, and lose its way when the estimated heights are corrected.
    if (ui.key_pressed(id, "Home")) scroll_by(-std::numeric_limits<float>::max());
    if (ui.key_pressed(id, "End")) scroll_by(std::numeric_limits<float>::max());

    // What is in sight comes a frame sooner without it.
    const bool is_first_pass = row_width_ == 0 && column.width > 0;
    if (is_first_pass) ui.request_frame();
    current_margin_ = (ui.mirrors() || options.aside_width > 0) && !is_first_pass ? margin : 0;

    const auto height_of = [&](std::size_t index) {
        return ui.measure(column.width, {.gap = 0}, [&] { rows.show(index); });
    };
    auto window =
        position_.arrange({rows.count, rows.key, height_of, rows.usual_height},
                          {.height = box.height,
                           .margin = current_margin_,
                           .scrolled = ui.scrolled(id).y + std::exchange(pending_scroll_, 0),
                           .follows_end = options.follows_end,
                           .rewrapped = std::exchange(row_width_, column.width) != column.width && !is_first_pass});

    // The row that has focus stays in the mirror, however far it is scrolled away.
    if (const auto focused = std::exchange(focused_row_, std::nullopt); focused && *focused < rows.count) {
        const auto place = std::ranges::lower_bound(window.rows, *focused, {}, &ListPosition::Row::index);
        if (place == window.rows.end() || place->index != *focused)
            window.rows.insert(place, position_.estimate(*focused));
    }

    Node scroller = options.node;
    scroller.focusable = true;
    scroller.keys.insert(scroller.keys.end(), {"Home", "End"});
    scroller.scroll = Scroll{.content = {0, window.content}, .offset = {0, window.offset}};
    return ui.node(options.node.name, std::move(scroller), [&] {
        for (const ListPosition::Row& row : window.rows) {
            const Rect place{column.x, box.y + row.top, column.width, row.height};
            const Body body = [&] { ui.column_at(place, {.gap = 0}, [&] { rows.show(row.index); }); };
            if (!options.has_row_nodes) {
                body();
            } else if (ui.focused(ui.node(rows.key(row.index), {.box = place}, body))) {
                focused_row_ = row.index;
            }
        }
        if (options.over) options.over();
    });
}

}  // namespace stemma::ui
