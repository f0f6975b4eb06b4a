#include "features/review/comparison.hpp"

#include <algorithm>
#include <optional>

#include "features/review/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

void Comparison::open(const Labels& labels, std::string_view before, std::string_view after) {
    *this = {};
    labels_ = labels;
    text_.add_comparison(before, after, MarkedText::Collapse::unchanged);
}

void Comparison::add(std::string_view heading, std::string_view before, std::string_view after) {
    text_.add_heading(heading);
    text_.add_comparison(before, after, MarkedText::Collapse::unchanged);
}

void Comparison::show(ui::Ui& ui) {
    if (labels_.title.empty()) return;
    const bool dismissed = ui::dialog(ui, labels_.title, {.width = ui::prose_width}, [&] {
        ui.row({.gap = ui::space::lg, .wraps = true}, [&] {
            show_sample(ui, labels_.removed, removed_mark());
            show_sample(ui, labels_.added, added_mark());
        });
        paragraphs(ui);
    });
    if (dismissed) *this = {};
}

void Comparison::paragraphs(ui::Ui& ui) {
    const auto& all = text_.paragraphs();
    std::optional<std::size_t> expanded;
    const auto show_row = [&](std::size_t row) {
        if (paragraph_or_collapsed(ui, all[row])) expanded = row;
    };

    // The list has margins of its own, which take the place of the dialog's.
    const float width = ui::VirtualList::column_in({.width = ui.available_width() + 2 * ui::space::xl}).width;
    const float tallest = ui.page().height * 0.6F;
    float height = 0;
    for (std::size_t row = 0; row < all.size() && height < tallest; ++row)
        height += ui.measure(width, {.gap = 0}, [&] { show_row(row); });
    const ui::Rect box = ui.place({ui.available_width(), std::min(height, tallest)}).inset(-ui::space::xl, 0);
    if (ui.measuring()) return;

    const std::string name(ui::words<ReviewWords>().changes);
    list_.show(ui, {.node = {.role = "region", .name = name, .box = box}},
               {.count = all.size(),
                .key = [&](std::size_t row) { return std::to_string(all[row].place); },
                .show = show_row});
    if (expanded) text_.expand(*expanded);
}

}  // namespace stemma::app
