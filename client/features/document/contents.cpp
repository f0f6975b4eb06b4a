#include "features/document/contents.hpp"

#include <algorithm>
#include <utility>

#include "features/document/words.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

float entry_height(const ui::Ui& ui) { return ui.input().touch ? ui.control_height() : 28; }

}  // namespace

void Contents::set_headings(std::span<const markdown::Block> blocks) {
    constexpr int deepest_level = 4;
    constexpr std::size_t fewest = 3;
    headings_.clear();
    kept_.reset();
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const markdown::Block& block = blocks[index];
        if (block.kind == markdown::BlockKind::heading && block.level <= deepest_level && !is_blank(block.text))
            headings_.push_back({index, one_line(block.text), block.level});
    }
    if (headings_.size() < fewest) return headings_.clear();
    // A title above all the others costs them no indent.
    const int top = std::ranges::min(std::span(headings_).subspan(1), {}, &Heading::depth).depth;
    for (Heading& heading : headings_) heading.depth = std::max(heading.depth - top, 0);
}

std::optional<std::size_t> Contents::take_picked() { return std::exchange(picked_, std::nullopt); }

void Contents::show(ui::Ui& ui, ui::Rect& box, float spare_width, std::size_t reading) {
    constexpr float narrowest = 200;
    constexpr float widest = 280;
    const bool needs_button = !headings_.empty() && spare_width < narrowest;
    if (std::exchange(needs_button_, needs_button) != needs_button)
        ui.request_frame();  // The toolbar is drawn already.
    is_in_dialog_ &= needs_button;
    if (headings_.empty()) return;

    const auto after = std::ranges::upper_bound(headings_, reading, {}, &Heading::block);
    const std::size_t current =
        kept_.value_or(std::max<std::size_t>(static_cast<std::size_t>(after - headings_.begin()), 1) - 1);
    if (!needs_button) return list(ui, box.cut_left(std::min(spare_width, widest)), current);
    if (!is_in_dialog_) return;
    const bool dismissed = ui::dialog(ui, ui::words<DocumentWords>().contents, {}, [&] {
        const float whole = static_cast<float>(headings_.size()) * entry_height(ui);
        const ui::Rect place = ui.place({ui.available_width(), std::min(whole, ui.page().height * 0.6F)});
        if (!ui.measuring()) list(ui, place.inset(-ui::space::lg, 0), current);
    });
    if (dismissed || picked_) is_in_dialog_ = false;
}

void Contents::button(ui::Ui& ui) {
    if (!needs_button_ || !ui::icon_button(ui, ui::words<DocumentWords>().contents, ui::Icon{"table-of-contents"}))
        return;
    is_in_dialog_ = true;
    followed_.reset();
}

void Contents::list(ui::Ui& ui, ui::Rect box, std::size_t current) {
    const auto key = [](std::size_t index) { return std::to_string(index); };
    current_is_in_sight_ = false;
    list_.show(ui,
               {.node = {.role = "navigation", .name = std::string(ui::words<DocumentWords>().contents), .box = box}},
               {.count = headings_.size(),
                .key = key,
                .show = [&](std::size_t index) { entry(ui, index, index == current); },
                .usual_height = entry_height(ui)});
    if (std::exchange(followed_, current) == current || current_is_in_sight_) return;
    list_.go_to(key(current), box.height / 2);
    ui.request_frame();
}

void Contents::entry(ui::Ui& ui, std::size_t index, bool is_current) {
    const ui::Rect box = ui.place({ui.available_width(), entry_height(ui)});
    if (ui.measuring()) return;
    const Heading& heading = headings_[index];
    ui::Rect label = box.inset(ui::space::sm, (box.height - ui::type::small.line_height) / 2);
    label.cut_left(static_cast<float>(heading.depth) * ui::space::md);
    const ui::TextStyle style = is_current ? ui::type::control : ui::type::small;
    const std::string text = ui.fonts().ellipsize(style, heading.text, label.width);
    const ui::NodeId id = ui.node("heading", {.role = "button",
                                              .name = heading.text,
                                              .box = box,
                                              .tooltip = text == heading.text ? "" : heading.text,
                                              .selected = is_current});
    if (is_current || ui.hovered(id))
        ui.paint().fill(box.inset(0, 1), is_current ? ui::color::selected : ui::color::hover, ui::radius::control);
    ui.paint().text({label.x, label.y}, style, is_current ? ui::color::text : ui::color::muted, text);
    current_is_in_sight_ |= is_current && ui.paint().visible().inset(0, box.height / 3).contains(box.center());
    if (!ui.clicked(id)) return;
    picked_ = heading.block;
    kept_ = index;
}

}  // namespace stemma::app
