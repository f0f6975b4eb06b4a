// The Reader's part in finding: it hands its rows to the Finder, and brings the current match into sight.
#include <utility>

#include "ui/markdown/reader.hpp"

namespace stemma::markdown {

void Reader::find(ui::Ui& ui, std::string_view text, std::string row_key) {
    pending_search_ = {std::string(text), std::move(row_key)};
    ui.request_frame();
}

void Reader::update_finder(ui::Ui& ui, const ui::ListRows& rows) {
    if (const auto search = std::exchange(pending_search_, std::nullopt)) {
        BlockPlace from = first_in_sight_.value_or(BlockPlace{});
        // As its text grows, a match in sight stays the current one.
        if (const auto match = finder_.current(); match && shown_rows_.contains(match->place.row)) from = match->place;
        for (std::size_t row = 0; !search->row_key.empty() && row < rows.count; ++row) {
            if (rows.key(row) == search->row_key) from = {.row = row};
        }
        finder_.look_for(search->text, *ui.input().normalizer, from);
        reveals_match_ = reveals_sideways_ = true;
    }
    const std::size_t changed_from = std::exchange(changed_from_, std::nullopt).value_or(rows.count);
    if (!finder_.is_active()) return;
    const auto read = [&](std::size_t row) { return collect_blocks(ui, rows, row); };
    if (finder_.update({rows.count, rows.key, shown_rows_, changed_from, read}))
        reveals_match_ = reveals_sideways_ = true;
    if (finder_.is_counting()) ui.request_frame();

    const auto match = finder_.current();
    reveals_match_ &= match.has_value() || finder_.is_counting();
    if (reveals_match_ && match && !shown_rows_.contains(match->place.row))
        list_.go_to(rows.key(match->place.row), box_.height / 4);
}

std::optional<Range> Reader::current_match(const Block& block, BlockPlace place) const {
    const auto match = finder_.current();
    if (!match || match->place != place) return std::nullopt;
    const std::vector<Range> matches = finder_.matches_in(place, block.text);
    return match->index < matches.size() ? std::optional(matches[match->index]) : std::nullopt;
}

void Reader::scroll_to(ui::Ui& ui, const BlockLayout& layout, std::size_t offset, float top) {
    constexpr float clearance = 48;
    const float y = top + (layout.fragments.empty() ? 0 : fragment_at(layout, offset).y);
    if (y >= box_.y && y + clearance <= box_.bottom()) return;
    list_.scroll_by(y - box_.y - box_.height / 3);
    ui.request_frame();
}

}  // namespace stemma::markdown
