#include "features/review/comparison.hpp"

#include <algorithm>
#include <optional>

#include "features/review/words.hpp"
#include "ui/dialogs.hpp"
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
    const std::function<void(std::size_t)> show_row = [&](std::size_t row) {
        if (paragraph_or_collapsed(ui, all[row])) expanded = row;
    };

    const ui::Rect box = ui::place_list(ui, all.size(), ui.page().height * 0.6F, show_row);
    if (ui.measuring()) return;

    const std::string name(ui::words<ReviewWords>().changes);
    list_.show(ui, {.node = {.role = "region", .name = name, .box = box}},
               {.count = all.size(),
                .key = [&](std::size_t row) { return std::to_string(all[row].place); },
                .show = show_row});
    if (expanded) text_.expand(*expanded);
}

}  // namespace stemma::app
