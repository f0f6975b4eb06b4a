#include "features/ideas/filter_bar.hpp"

#include <algorithm>

#include "features/ideas/card_marks.hpp"
#include "features/ideas/words.hpp"
#include "ui/chips.hpp"

namespace stemma::app {
namespace {

/// The first of `items` stands for no choice.
std::optional<std::size_t> choice_chip(ui::Ui& ui, Phrase name, const std::vector<std::string_view>& items,
                                       std::size_t current) {
    return ui::menu_chip(ui, {name, current == 0 ? "" : items[current], current != 0, current}, items);
}

void kind_chip(ui::Ui& ui, CardFilter& filter) {
    std::vector<std::string_view> items = kind_labels();
    items.insert(items.begin(), ui::words<FilterWords>().any_kind);
    const auto picked = choice_chip(ui, ui::words<MarksWords>().kind, items,
                                    filter.kind ? static_cast<std::size_t>(*filter.kind) + 1 : 0);
    if (!picked) return;
    filter.kind = *picked == 0 ? std::nullopt : std::optional(static_cast<CardKind>(*picked - 1));
    filter.bible &= !filter.kind || is_of_bible(*filter.kind);
}

void tag_chip(ui::Ui& ui, CardFilter& filter, const std::vector<std::string>& tags) {
    if (tags.empty() && filter.tag.empty()) return;
    const auto& words = ui::words<FilterWords>();
    std::vector<std::string_view> items{words.any_tag};
    items.insert(items.end(), tags.begin(), tags.end());
    std::size_t current = 0;
    if (!filter.tag.empty()) current = std::ranges::find(tags, filter.tag) - tags.begin() + 1;
    if (current == items.size()) items.emplace_back(filter.tag);
    if (const auto picked = choice_chip(ui, words.tag, items, current))
        filter.tag = *picked == 0 ? std::string() : std::string(items[*picked]);
}

}  // namespace

void filter_bar(ui::Ui& ui, BoardView& view, const std::vector<std::string>& tags, bool takes_focus) {
    const auto& words = ui::words<FilterWords>();
    CardFilter& filter = view.filter;
    ui::text_field(ui, words.find, filter.text,
                   {.placeholder = words.find, .labelled = false, .autofocus = takes_focus});
    ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
        if (ui::toggle_chip(ui, words.bible, filter.bible)) {
            filter.bible = !filter.bible;
            if (filter.bible && filter.kind && !is_of_bible(*filter.kind)) filter.kind.reset();
        }
        filter.pinned ^= ui::toggle_chip(ui, words.pinned, filter.pinned);
        filter.starred ^= ui::toggle_chip(ui, words.starred, filter.starred);
        kind_chip(ui, filter);
        tag_chip(ui, filter, tags);
        const auto grouping = choice_chip(ui, words.group, {words.groupings.begin(), words.groupings.end()},
                                          static_cast<std::size_t>(view.grouping));
        if (grouping) view.grouping = static_cast<Grouping>(*grouping);
    });
}

}  // namespace stemma::app
