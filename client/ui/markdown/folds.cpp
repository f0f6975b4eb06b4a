#include "ui/markdown/folds.hpp"

#include <algorithm>

namespace stemma::markdown {

void Folds::update(std::span<const Block> blocks) {
    folds_.clear();
    std::map<std::string_view, int> uses;
    std::vector<std::size_t> around;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const Block& block = blocks[index];
        for (; std::ssize(around) > block.nesting.folds; around.pop_back()) folds_[around.back()].end = index;
        if (block.purpose != Purpose::summary && block.purpose != Purpose::open_summary) continue;
        const std::string key = std::to_string(uses[block.text]++) + ' ' + block.text;
        const auto chosen = chosen_.find(key);
        folds_[index] = {key, blocks.size(),
                         chosen == chosen_.end() ? block.purpose == Purpose::open_summary : chosen->second};
        around.push_back(index);
    }
    hidden_.resize(blocks.size());
    find_hidden();
}

bool Folds::hides(std::size_t block) const { return block < hidden_.size() && hidden_[block]; }

bool Folds::is_open(std::size_t block) const { return folds_.contains(block) && folds_.at(block).is_open; }

void Folds::toggle(std::size_t block) {
    set_open(folds_.at(block), !is_open(block));
    find_hidden();
}

void Folds::uncover(std::size_t block) {
    if (!hides(block)) return;
    for (auto& [summary, fold] : folds_) {
        if (summary < block && block < fold.end) set_open(fold, true);
    }
    find_hidden();
}

void Folds::set_open(Fold& fold, bool is_open) { chosen_[fold.key] = fold.is_open = is_open; }

void Folds::find_hidden() {
    hidden_.assign(hidden_.size(), false);
    for (const auto& [summary, fold] : folds_) {
        if (fold.is_open || hidden_[summary]) continue;
        for (std::size_t index = summary + 1; index < fold.end; ++index) hidden_[index] = true;
    }
}

}  // namespace stemma::markdown
