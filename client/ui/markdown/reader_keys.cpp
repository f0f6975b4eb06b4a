// Selecting in the Reader's subject from the keyboard, by sentences and by words.
#include <algorithm>
#include <array>

#include "ui/markdown/reader.hpp"

namespace stemma::markdown {
namespace {

struct SelectingKey {
    std::string_view name;
    Unit unit = Unit::word;
    bool forwards = true;
    bool extends = false;
};

constexpr std::array<SelectingKey, 8> selecting_keys{{
    {"Shift+ArrowDown", Unit::sentence, true, true},
    {"Shift+ArrowUp", Unit::sentence, false, true},
    {"Shift+ArrowRight", Unit::word, true, true},
    {"Shift+ArrowLeft", Unit::word, false, true},
    {"ArrowDown", Unit::sentence, true, false},
    {"ArrowUp", Unit::sentence, false, false},
    {"ArrowRight", Unit::word, true, false},
    {"ArrowLeft", Unit::word, false, false},
}};

}  // namespace

void Reader::offer_keys(const ui::Ui& ui, ui::Node& list) const {
    // What has focus inside the list, such as a field, keeps its own keys.
    const auto& focused = ui.input().focused;
    if (!subject_ || focused.empty() || focused.front() != node_) return;
    const bool has_begun = selected_by_ == Press::keys && !selection_.empty();
    for (const SelectingKey& key : selecting_keys) {
        if (key.extends || has_begun) list.keys.emplace_back(key.name);
    }
    if (!selection_.empty()) list.keys.insert(list.keys.end(), {"Escape", "Enter"});
}

void Reader::follow_keys(ui::Ui& ui) {
    if (ui.key_pressed(node_, "Escape")) selection_.start({});
    const Text* text = subject_text();
    const auto key =
        std::ranges::find_if(selecting_keys, [&](const auto& each) { return ui.key_pressed(node_, each.name); });
    if (text == nullptr || key == selecting_keys.end()) return;

    const bool begins = selection_.empty();
    const bool moves_start = key->extends ? selection_.runs_backwards(key->forwards) : !key->forwards;
    ShownPlace from = place_of(moves_start ? selection_.span().from : selection_.span().to);
    // The first press takes the first sentence or word that is wholly in sight.
    if (begins) from = {first_in_sight_.value_or(BlockPlace{}).block + (top_of_first_in_sight_ < 0 ? 1 : 0), 0};
    const bool forwards = begins || key->forwards;
    auto next = unit_beside(text->blocks(), from, key->unit, forwards);
    if (!next && begins) next = unit_beside(text->blocks(), from, key->unit, false);
    if (!next) return;
    const auto [block, range] = *next;

    // Going back over what is selected lets go of it.
    const bool shrinks = !begins && key->extends && moves_start == forwards;
    const auto reached =
        shrinks ? unit_beside(text->blocks(), {block, forwards ? range.end : range.begin}, key->unit, forwards) : next;
    if (!reached) return;
    const Span span{position_of({reached->block, reached->range.begin}),
                    position_of({reached->block, reached->range.end})};
    if (begins || !key->extends) {
        selection_.start(span);
    } else {
        selection_.extend(span);
    }
    selected_by_ = Press::keys;
    revealed_ = span.from;
    ui.announce(std::string(reached->range.of(text->blocks()[reached->block].text)));
}

}  // namespace stemma::markdown
