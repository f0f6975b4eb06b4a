#include <algorithm>
#include <cmath>

#include "base/sort.hpp"
#include "features/commands/command_list.hpp"
#include "features/commands/commands.hpp"
#include "features/commands/words.hpp"
#include "features/search/search.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

class Palette {
public:
    Palette(ui::Ui& ui, const SyncState& sync, PaletteState& state) : ui_(ui), sync_(sync), state_(state) {
        narrow_down();
    }

    void show(Actions& actions) {
        const bool dismissed = ui::dialog(ui_, words_.palette, {.width = 560}, [&] {
            const ui::NodeId id = ui_.id("keys");
            if (ui_.key_pressed(id, "ArrowDown")) mark(state_.marked + 1);
            if (ui_.key_pressed(id, "ArrowUp")) mark(state_.marked + commands_.size() - 1);
            is_done_ |= ui_.key_pressed(id, palette_key);
            ui::region(ui_, "keys", {.keys = {"ArrowDown", "ArrowUp", std::string(palette_key)}}, [&] { contents(); });
        });
        if (dismissed || is_done_ || picked_) actions.push_back(ShowCommandDialog{});
        if (picked_) std::ranges::copy(commands_.at(*picked_).actions, std::back_inserter(actions));
    }

private:
    /// Never leaves it empty: anything can be searched for.
    void narrow_down() {
        const std::string query(trim(state_.typed));
        commands_ = palette_commands(sync_);
        if (!query.empty()) {
            std::erase_if(commands_, [&](const AppCommand& each) { return !holds_words(each.label, query); });
            const std::string start = ascii_lower(query);
            sort_by(commands_, [&](const AppCommand& each) { return !ascii_lower(each.label).starts_with(start); });
            commands_.push_back(
                {ui::format(words_.search_for, {query}),
                 ui::Icon{"search"},
                 {ShowPane{Pane::sessions}, SearchFor{query, ui_.input().normalizer}, UiRequest::focus_search}});
        }
        state_.marked = std::min(state_.marked, commands_.size() - 1);
    }

    /// It does not follow the number of rows, so the field holds still while it is typed in.
    [[nodiscard]] float list_height() const {
        constexpr float rest_of_dialog = 180;
        const float rows = std::floor((ui_.page().height - rest_of_dialog) / ui_.control_height());
        return (std::clamp(rows, 3.F, 10.F) - 0.5F) * ui_.control_height();
    }

    void mark(std::size_t index) {
        state_.marked = index % commands_.size();
        const float top = static_cast<float>(state_.marked) * ui_.control_height();
        state_.offset = std::clamp(state_.offset, top + ui_.control_height() - list_height(), top);
        ui_.announce(commands_[state_.marked].label);
    }

    void contents() {
        const auto field = ui::text_field(ui_, words_.find, state_.typed,
                                          {.placeholder = words_.find, .labelled = false, .autofocus = true});
        if (field.changed) {
            narrow_down();
            mark(0);
        }
        if (field.submitted) picked_ = state_.marked;

        const ui::Rect box = ui_.place({ui_.available_width(), list_height()});
        if (ui_.measuring()) return;
        const float pitch = ui_.control_height();
        const float height = static_cast<float>(commands_.size()) * pitch;
        float& offset = state_.offset;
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
        const bool is_marked = index == state_.marked;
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
        const std::string detail = shows_key ? format_key(command.key, sync_) : command.detail;
        const float detail_width = ui_.fonts().measure(ui::type::caption, detail);
        write(box.cut_right(detail_width + ui::space::lg), ui::type::caption, ui::color::muted, detail);
        write(box, ui::type::small, ui::color::text,
              ui_.fonts().ellipsize(ui::type::small, command.label, box.width - ui::space::sm));
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    PaletteState& state_;
    const CommandWords& words_ = ui::words<CommandWords>();
    std::vector<AppCommand> commands_;
    std::optional<std::size_t> picked_;
    bool is_done_ = false;
};

}  // namespace

void palette(ui::Ui& ui, const SyncState& sync, PaletteState& state, Actions& actions) {
    Palette(ui, sync, state).show(actions);
}

}  // namespace stemma::app
