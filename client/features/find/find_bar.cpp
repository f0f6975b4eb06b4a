#include "features/find/find_bar.hpp"

#include <utility>

#include "features/find/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

std::string tally_of(const markdown::Finder& finder) {
    const auto& words = ui::words<FindWords>();
    const std::string more = finder.is_counting() ? "…" : "";
    if (finder.current()) return ui::format(words.position, {finder.number(), finder.count()}) + more;
    return finder.is_active() && !finder.is_counting() ? std::string(words.none) : more;
}

}  // namespace

void FindBar::open_at(std::string text, std::string row_key) {
    is_open_ = true;
    text_ = std::move(text);
    start_ = std::move(row_key);
}

void FindBar::close(ui::Ui& ui, markdown::Reader& reader) {
    is_open_ = false;
    reader.find(ui, "");
    ui.focus(opener_ != 0 ? opener_ : reader.node());
    opener_ = 0;
}

void FindBar::controls(ui::Ui& ui, markdown::Reader& reader, Phrase name) {
    const auto& words = ui::words<FindWords>();
    const markdown::Finder& finder = reader.finder();
    const auto step_button = [&](Phrase label, ui::Icon icon, bool forwards) {
        if (ui::icon_button(ui, label, icon, finder.count() == 0)) reader.find_next(forwards);
    };
    ui::icon(ui, ui::Icon{"search"});
    ui::gap(ui, 0);
    ui.stretch([&] {
        const ui::FieldResult field =
            ui::text_field(ui, name, text_, {.placeholder = name, .labelled = false, .framed = false});
        if (!ui.measuring()) field_ = field.id;
        if (field.changed) reader.find(ui, text_);
        if (field.submitted) reader.find_next(true);
    });
    const std::string tally = tally_of(finder);
    constexpr ui::TextStyle style = ui::type::caption;
    const ui::Rect box = ui.place({ui.fonts().measure(style, tally) + ui::space::xs, style.line_height});
    ui.paint().text({box.x, box.y}, style, ui::color::muted, tally);
    // A screen reader is told only the outcome.
    ui.node("tally", {.role = "status", .text = finder.is_counting() ? "" : tally, .box = box, .style = style});
    step_button(words.previous, ui::Icon{"chevron-up"}, false);
    step_button(words.next, ui::Icon{"chevron-down"}, true);
    if (ui::icon_button(ui, words.close, ui::Icon{"x"})) close(ui, reader);
}

void FindBar::show(ui::Ui& ui, markdown::Reader& reader, const Options& options,
                   const std::function<void(ui::Rect)>& contents) {
    const bool summoned = options.takes_keys && ui.shortcut("Mod+f");
    if (summoned && !is_open_) {
        open_at(text_, "");
        opener_ = ui.input().focused.empty() ? 0 : ui.input().focused.front();
    }
    if (is_open_ && options.takes_keys) {
        if (ui.shortcut("Escape")) close(ui, reader);
        if (ui.shortcut("Mod+g") || ui.shortcut("F3")) reader.find_next(true);
        if (ui.shortcut("Mod+Shift+G") || ui.shortcut("Shift+F3")) reader.find_next(false);
    }
    if (!is_open_) return contents(options.box);
    if (const auto row_key = std::exchange(start_, std::nullopt)) reader.find(ui, text_, *row_key);

    // The reader comes first, so that the tally is of what it has just found.
    ui::Rect rest = options.box;
    const ui::Rect bar = rest.cut_top(ui.control_height() + ui::space::md);
    contents(rest);
    ui.paint().fill(bar, ui::color::panel);
    ui.paint().fill(ui::Rect(bar).cut_bottom(1), ui::color::divider);
    const ui::Node node{
        .role = "search", .name = std::string(options.name), .box = bar, .keys = {"Escape", "Shift+Enter"}};
    const ui::NodeId id = ui.node("find", node, [&] {
        ui.column_at(ui::VirtualList::column_in(bar), {}, [&] {
            ui.row({.gap = ui::space::xs, .min_height = bar.height}, [&] { controls(ui, reader, options.name); });
        });
    });
    if (summoned) ui.focus(field_, true);
    if (ui.key_pressed(id, "Shift+Enter")) reader.find_next(false);
    if (ui.key_pressed(id, "Escape")) close(ui, reader);
}

}  // namespace stemma::app
