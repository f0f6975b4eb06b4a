// What features add to a DocumentPage, and the margin in which their notes stand.
#include <algorithm>
#include <utility>

#include "features/document/page.hpp"

namespace stemma::app {
namespace {

constexpr float margin_width = 288;

struct MarginNote {
    const PageLayer* layer = nullptr;
    const markdown::Mark* mark = nullptr;
    std::string key;
    float wanted = 0;  ///< The top of its mark.
    float top = 0;
    float height = 0;
};

/// Those that draw something, from the top.
std::vector<MarginNote> notes_of(ui::Ui& ui, const std::vector<PageLayer>& layers, float width) {
    std::vector<MarginNote> notes;
    for (const PageLayer& layer : layers) {
        if (layer.marks == nullptr || !layer.note) continue;
        for (const markdown::PlacedMark& placed : layer.marks->placed) {
            const markdown::Mark& mark = layer.marks->marks()[placed.index];
            const float height = ui.measure(width, {}, [&] { layer.note(mark); });
            if (height > 0)
                notes.push_back({&layer, &mark, "note " + mark.key, placed.first.y, placed.first.y, height});
        }
    }
    std::ranges::stable_sort(notes, {}, &MarginNote::wanted);
    return notes;
}

/// The others make way for the one at `fixed`.
void stack_notes(std::vector<MarginNote>& notes, std::size_t fixed) {
    for (std::size_t index = fixed + 1; index < notes.size(); ++index)
        notes[index].top = std::max(notes[index].top, notes[index - 1].top + notes[index - 1].height + ui::space::sm);
    for (std::size_t index = fixed; index-- > 0;)
        notes[index].top = std::min(notes[index].top, notes[index + 1].top - notes[index].height - ui::space::sm);
}

}  // namespace

bool DocumentPage::has_margin(ui::Rect box) {
    constexpr float narrowest_text = 440;
    return box.width >= narrowest_text + margin_width;
}

float DocumentPage::apply_layers(ui::Rect box) {
    bool has_notes = false;
    for (PageLayer& layer : layers_) {
        if (layer.marks != nullptr) reader_.add_marks(*layer.marks);
        for (markdown::SelectionAction& action : layer.actions) reader_.add_action(std::move(action));
        has_notes |= layer.note != nullptr;
    }
    return has_notes && has_margin(box) ? margin_width : 0;
}

void DocumentPage::show_notes(ui::Ui& ui, ui::Rect margin) {
    std::vector<MarginNote> notes = notes_of(ui, layers_, margin.width);
    const auto shifts = std::exchange(note_shifts_, {});
    if (notes.empty()) return;
    const auto active =
        std::ranges::find_if(notes, [](const MarginNote& note) { return note.mark->key == note.layer->marks->active; });
    // Above the viewport the first note stays where those before it had pushed it, so that a pile does not jump.
    const auto shift = shifts.find(notes.front().key);
    if (active == notes.end() && shift != shifts.end() && notes.front().wanted < margin.y)
        notes.front().top += std::clamp(shift->second, 0.F, margin.y - notes.front().wanted);
    stack_notes(notes, active == notes.end() ? 0 : static_cast<std::size_t>(active - notes.begin()));
    for (const MarginNote& note : notes) {
        note_shifts_[note.key] = note.top - note.wanted;
        const ui::Rect box{margin.x, note.top, margin.width, note.height};
        ui.node(note.key, {.box = box}, [&] { ui.column_at(box, {}, [&] { note.layer->note(*note.mark); }); });
    }
}

}  // namespace stemma::app
