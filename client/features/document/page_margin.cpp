// What features add to a DocumentPage.
#include <utility>

#include "features/document/page.hpp"

namespace stemma::app {

float DocumentPage::apply_layers(ui::Rect box) {
    bool has_notes = false;
    for (PageLayer& layer : layers_) {
        if (layer.marks != nullptr) reader_.add_marks(*layer.marks);
        for (markdown::SelectionAction& action : layer.actions) reader_.add_action(std::move(action));
        has_notes |= layer.note != nullptr;
    }
    return has_notes && has_margin(box) ? Margin::width : 0;
}

void DocumentPage::show_notes(ui::Ui& ui, ui::Rect margin) {
    std::vector<Margin::Note> notes;
    for (const PageLayer& layer : layers_) {
        if (layer.marks == nullptr || !layer.note) continue;
        for (const markdown::PlacedMark& placed : layer.marks->placed) {
            const markdown::Mark& mark = layer.marks->marks()[placed.index];
            notes.push_back(
                {mark.key, placed.first.y, mark.key == layer.marks->active, [&layer, &mark] { layer.note(mark); }});
        }
    }
    margin_.show(ui, margin, std::move(notes));
}

}  // namespace stemma::app
