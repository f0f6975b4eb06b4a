#include <algorithm>
#include <cmath>

#include "text/plain.hpp"
#include "ui/widgets.hpp"
#include "views/keyboard/commands.hpp"
#include "views/keyboard/keyboard.hpp"
#include "views/keyboard/words.hpp"

namespace stemma::views {
namespace {

struct PaletteMemory {
    std::string typed;
    std::size_t marked = 0;
    float offset = 0;
};

class Palette {
public:
    Palette(ui::Ui& ui, const app::State& state)
        : ui_(ui), state_(state), memory_(ui.local<PaletteMemory>(ui.id("palette"))) {
        narrow_down();
    }

    void show(Desk& desk, app::Actions& actions) {
        const bool dismissed = ui::dialog(ui_, words_.palette, {.width = 560}, [&] {
            const ui::Body body = [&] { contents(); };
            const ui::Rect box = ui_.place({ui_.available_width(), ui_.measure(ui_.available_width(), {}, body)});
            const ui::NodeId id = ui_.id("keys");
            if (ui_.key_pressed(id, "ArrowDown")) mark(memory_.marked + 1);
            if (ui_.key_pressed(id, "ArrowUp")) mark(memory_.marked + commands_.size() - 1);
            is_done_ |= ui_.key_pressed(id, palette_key);
            ui_.node("keys", {.box = box, .keys = {"ArrowDown", "ArrowUp", std::string(palette_key)}},
                     [&] { ui_.column_at(box, {}, body); });
        });
        if (dismissed || is_done_ || picked_) actions.emplace_back(app::ShowKeyboard{});
        if (picked_) run_command(ui_, commands_.at(*picked_), desk, actions);
    }

private:
    /// Never leaves it empty: anything can be searched for.
    void narrow_down() {
        const std::string query(trim(memory_.typed));
        commands_ = palette_commands(state_);
        if (!query.empty()) {
            std::erase_if(commands_, [&](const AppCommand& each) { return !holds_words(each.label, query); });
            const std::string start = ascii_lower(query);
            std::ranges::stable_partition(
                commands_, [&](const AppCommand& each) { return ascii_lower(each.label).starts_with(start); });
            commands_.push_back({ui::fill_in(words_.search_for, {query}),
                                 ui::Icon{"search"},
                                 {app::ShowPane{app::Pane::sessions}, app::SearchFor{query, ui_.input().folding}},
                                 Wish::search});
        }
        memory_.marked = std::min(memory_.marked, commands_.size() - 1);
    }

    /// It does not follow the number of rows, so the field holds still while it is typed in.
    [[nodiscard]] float list_height() const {
        constexpr float rest_of_dialog = 180;
        const float rows = std::floor((ui_.page().height - rest_of_dialog) / ui_.control_height());
        return (std::clamp(rows, 3.F, 10.F) - 0.5F) * ui_.control_height();
    }

    void mark(std::size_t index) {
        memory_.marked = index % commands_.size();
        const float top = static_cast<float>(memory_.marked) * ui_.control_height();
        memory_.offset = std::clamp(memory_.offset, top + ui_.control_height() - list_height(), top);
        ui_.announce(commands_[memory_.marked].label);
    }

    void contents() {
        const auto field = ui::text_field(ui_, words_.find, memory_.typed,
                                          {.placeholder = words_.find, .labelled = false, .autofocus = true});
        if (field.changed) {
            narrow_down();
            mark(0);
        }
        if (field.submitted) picked_ = memory_.marked;

        const ui::Rect box = ui_.place({ui_.available_width(), list_height()});
        if (ui_.measuring()) return;
        const float pitch = ui_.control_height();
        const float height = static_cast<float>(commands_.size()) * pitch;
        float& offset = memory_.offset;
        offset = std::clamp(offset + ui_.scrolled(ui_.id("list")).y, 0.F, std::max(0.F, height - box.height));
        ui_.node("list", {.box = box, .scroll = ui::Scroll{{box.width, height}, {0, offset}}}, [&] {
            // A row more at each end, for Tab to go on to.
            const std::size_t first = std::max(1UZ, static_cast<std::size_t>(offset / pitch)) - 1;
            const std::size_t end = static_cast<std::size_t>((offset + box.height) / pitch) + 2;
            for (std::size_t index = first; index < std::min(end, commands_.size()); ++index)
                row(index, {box.x, box.y + static_cast<float>(index) * pitch - offset, box.width, pitch});
        });
    }

    void row(std::size_t index, ui::Rect box) {
        const AppCommand& command = commands_[index];
        const bool is_marked = index == memory_.marked;
        const ui::NodeId id = ui_.node(std::to_string(index),
                                       {.role = "button", .name = command.label, .box = box, .selected = is_marked});
        if (ui_.clicked(id)) picked_ = index;
        ui::Painter& paint = ui_.paint();
        if (is_marked || ui_.hovered(id))
            paint.fill(box, is_marked ? ui::color::selected : ui::color::hover, ui::radius::control);
        paint.icon(box.cut_left(ui::space::xxl).center(), command.icon, ui::color::muted);
        const auto write = [&](ui::Rect place, ui::TextStyle style, ui::Color ink, std::string_view text) {
            paint.text({place.x, place.center().y - style.line_height / 2}, style, ink, text);
        };
        const bool shows_key = !command.key.empty() && !ui_.input().touch;
        const std::string detail = shows_key ? spell_key(command.key, state_) : command.detail;
        const float detail_width = ui_.fonts().measure(ui::type::caption, detail);
        write(box.cut_right(detail_width + ui::space::lg), ui::type::caption, ui::color::muted, detail);
        write(box, ui::type::small, ui::color::text,
              ui_.fonts().ellipsize(ui::type::small, command.label, box.width - ui::space::sm));
    }

    ui::Ui& ui_;
    const app::State& state_;
    PaletteMemory& memory_;
    const CommandWords& words_ = ui::words<CommandWords>();
    std::vector<AppCommand> commands_;
    std::optional<std::size_t> picked_;
    bool is_done_ = false;
};

}  // namespace

void palette(ui::Ui& ui, const app::State& state, Desk& desk, app::Actions& actions) {
    Palette(ui, state).show(desk, actions);
}

}  // namespace stemma::views
