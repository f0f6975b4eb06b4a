#include "ui/markdown/finder.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "ui/slice.hpp"

namespace stemma::markdown {

void Finder::look_for(std::string_view text, const Normalizer& normalizer, BlockPlace from) {
    normalizer_ = &normalizer;
    wanted_ = normalizer.normalize(text);
    if (!is_active()) {
        *this = {};
        return;
    }
    for (Row& row : rows_) row.is_counted = false;
    current_ = {from};
    has_current_ = false;
    owed_steps_ = 0;
    is_listed_ = false;
}

std::vector<Range> Finder::matches_in(BlockPlace place, std::string_view text) const {
    if (!is_active()) return {};
    if (place.row < rows_.size() && rows_[place.row].is_counted) {
        for (const Passage& passage : rows_[place.row].passages) {
            if (passage.place == place && passage.text == text) return passage.matches;
        }
    }
    return normalizer_->find(text, wanted_);
}

void Finder::bring_up_to_date(std::size_t index, const Rows& rows) {
    const auto is_same = [](const Passage& passage, const Blocks::value_type& block) {
        return passage.place == block.first && passage.text == block.second->text;
    };
    Row& row = rows_[index];
    if (!std::exchange(row.is_read, true)) {
        if (const Blocks blocks = rows.read(index); !std::ranges::equal(row.passages, blocks, is_same)) {
            row.passages.clear();
            for (const auto& [place, block] : blocks) row.passages.push_back({place, block->text});
            row.is_counted = false;
        }
    }
    if (std::exchange(row.is_counted, true)) return;
    for (Passage& passage : row.passages) passage.matches = normalizer_->find(passage.text, wanted_);
    is_listed_ = false;
}

bool Finder::are_up_to_date(std::size_t begin, std::size_t end) const {
    return std::ranges::all_of(std::span(rows_).subspan(begin, end - begin),
                               [](const Row& row) { return row.is_read && row.is_counted; });
}

bool Finder::update(const Rows& rows) {
    is_listed_ &= rows_.size() == rows.count;
    rows_.resize(rows.count);
    for (std::size_t index = 0; index < rows.count; ++index) {
        Row& row = rows_[index];
        std::string key = rows.key(index);
        const bool is_in_sight = rows.in_sight.contains(index);
        row.is_read &= row.key == key && index < rows.changed_from && !is_in_sight;
        row.key = std::move(key);
        if (is_in_sight) bring_up_to_date(index, rows);
    }
    // Down to the end, and then up to the start: the order in which the current match is chosen.
    const std::size_t below = rows.count - std::min(current_.place.row, rows.count);
    const ui::Slice slice;
    for (std::size_t turn = 0; turn < rows.count; ++turn) {
        const std::size_t index = turn < below ? current_.place.row + turn : rows.count - 1 - turn;
        if (are_up_to_date(index, index + 1)) continue;
        bring_up_to_date(index, rows);
        if (slice.is_over()) break;
    }
    is_counting_ = !are_up_to_date(0, rows.count);
    if (!std::exchange(is_listed_, true)) list_matches();
    settle_current();
    bool has_stepped = false;
    while (take_step()) has_stepped = true;
    if (!is_counting_) owed_steps_ = 0;
    return has_stepped;
}

void Finder::list_matches() {
    found_.clear();
    count_ = 0;
    for (const Row& row : rows_) {
        if (!row.is_counted) continue;
        for (const Passage& passage : row.passages) {
            if (!passage.matches.empty()) found_.push_back({passage.place, passage.matches.size(), count_});
            count_ += passage.matches.size();
        }
    }
}

void Finder::settle_current() {
    has_current_ = false;
    if (found_.empty()) return;
    const auto next = std::ranges::lower_bound(found_, current_.place, {}, &Found::place);
    if (next == found_.end()) {
        has_current_ = are_up_to_date(found_.back().place.row, rows_.size());
        if (has_current_) current_ = {found_.back().place, found_.back().matches - 1};
    } else {
        has_current_ = are_up_to_date(current_.place.row, next->place.row);
        if (has_current_)
            current_ = {next->place, next->place == current_.place ? std::min(current_.index, next->matches - 1) : 0};
    }
}

std::size_t Finder::number() const {
    if (!has_current_) return 0;
    return std::ranges::lower_bound(found_, current_.place, {}, &Found::place)->before + current_.index + 1;
}

bool Finder::take_step() {
    if (owed_steps_ == 0 || !has_current_) return false;
    const bool forwards = owed_steps_ > 0;
    const std::size_t wanted = (number() - 1 + (forwards ? 1 : count_ - 1)) % count_;
    const Found& block = std::ranges::upper_bound(found_, wanted, {}, &Found::before)[-1];
    const bool goes_round = number() == (forwards ? count_ : 1);
    const auto [upper, lower] = std::minmax(block.place.row, current_.place.row);
    if (goes_round ? is_counting_ : !are_up_to_date(upper, lower)) return false;
    current_ = {block.place, wanted - block.before};
    owed_steps_ -= forwards ? 1 : -1;
    return true;
}

}  // namespace stemma::markdown
