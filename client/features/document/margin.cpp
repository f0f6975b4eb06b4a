#include "features/document/margin.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "ui/virtual_list.hpp"

namespace stemma::app {
namespace {

struct StackedNote {
    const Margin::Note* note = nullptr;
    float top = 0;
    float height = 0;
};

/// The others make way for the one at `fixed`.
void stack_notes(std::vector<StackedNote>& notes, std::size_t fixed) {
    for (std::size_t index = fixed + 1; index < notes.size(); ++index)
        notes[index].top = std::max(notes[index].top, notes[index - 1].top + notes[index - 1].height + ui::space::sm);
    for (std::size_t index = fixed; index-- > 0;)
        notes[index].top = std::min(notes[index].top, notes[index + 1].top - notes[index].height - ui::space::sm);
}

/// Level with its passage, or higher so that all of it is in sight, but never so high as to leave the passage.
float top_of_active(const StackedNote& active, ui::Rect box) {
    const float in_sight = std::max(box.bottom() - ui::space::sm - active.height, box.y + ui::space::xs);
    return std::min(active.top, std::max(in_sight, active.top + ui::space::xl - active.height));
}

}  // namespace

bool Margin::fits(ui::Rect box) {
    constexpr float narrowest_text = 440;
    return box.width >= narrowest_text + width;
}

void Margin::show(ui::Ui& ui, ui::Rect box, std::vector<Note> notes) {
    sort_by(notes, &Note::wanted);
    std::vector<StackedNote> stack;
    for (const Note& note : notes) {
        if (const float height = ui.measure(box.width, {}, note.body); height > 0)
            stack.push_back({&note, note.wanted, height});
    }
    const auto shifts = std::exchange(shifts_, {});
    if (stack.empty()) return;
    const auto active = std::ranges::find_if(stack, [](const StackedNote& each) { return each.note->is_active; });
    StackedNote& first = stack.front();
    if (active != stack.end()) {
        active->top = top_of_active(*active, box);
    } else if (const auto shift = shifts.find(first.note->key); shift != shifts.end() && first.top < box.y) {
        // Above the viewport the first note stays where those before it had pushed it, so that a pile does not jump.
        first.top += std::clamp(shift->second, 0.F, box.y - first.top);
    }
    stack_notes(stack, active == stack.end() ? 0 : static_cast<std::size_t>(active - stack.begin()));
    const ui::Rect near = box.inset(0, ui.mirrors() ? -ui::VirtualList::margin : 0);
    for (const auto& [note, top, height] : stack) {
        shifts_[note->key] = top - note->wanted;
        const ui::Rect place{box.x, top, box.width, height};
        if (near.overlaps(place))
            ui.node("note " + note->key, {.box = place}, [&] { ui.column_at(place, {}, note->body); });
    }
}

}  // namespace stemma::app
