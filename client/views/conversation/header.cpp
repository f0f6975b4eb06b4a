#include <utility>

#include "ui/widgets.hpp"
#include "views/conversation/conversation_view.hpp"
#include "views/conversation/words.hpp"
#include "views/team/team.hpp"

namespace stemma::views {
namespace {

/// All the phases where there is room, and otherwise only the current one.
void phase_indicator(ui::Ui& ui, Phase phase, bool is_compact) {
    constexpr float height = 24;
    constexpr float chevron = 16;
    constexpr ui::TextStyle style = ui::type::caption.with_weight(500);
    const auto& words = ui::words<ConversationWords>();
    const auto current = static_cast<std::size_t>(phase);
    const std::size_t first = is_compact ? current : 0;
    const std::size_t end = is_compact ? current + 1 : words.phases.size();
    const auto width_of = [&](std::size_t i) {
        return ui.fonts().measure(style, words.phases.at(i)) + 2 * ui::space::sm;
    };

    float width = -chevron;
    for (std::size_t i = first; i < end; ++i) width += width_of(i) + chevron;
    ui::Rect rest = ui.place({width, height});
    ui.node("phases", {.role = "list", .name = std::string(words.phase), .box = rest}, [&] {
        for (std::size_t i = first; i < end; ++i) {
            if (i > first)
                ui.paint().icon(rest.cut_left(chevron).center(), ui::Icon{"chevron-right"}, ui::color::outline, 12);
            const ui::Rect box = rest.cut_left(width_of(i));
            const ui::Rect label = box.inset(ui::space::sm, (height - style.line_height) / 2);
            const ui::Color ink = i == current ? ui::color::accent : i < current ? ui::color::text : ui::color::muted;
            if (i == current) ui.paint().fill(box, ui::color::selected, height / 2);
            ui.paint().text({label.x, label.y}, style, ink, words.phases.at(i));
            ui.node(words.phases.at(i), {.role = "listitem",
                                         .text = std::string(words.phases.at(i)),
                                         .box = label,
                                         .style = style,
                                         .selected = i == current});
        }
    });
}

}  // namespace

void conversation_header(ui::Ui& ui, const app::State& state, float width, app::Actions& actions) {
    constexpr float room_for_all_phases = 600;
    constexpr float room_for_one_phase = 240;
    if (!state.has_ready_session()) return ui.stretch();
    const SessionState& session = state.open->state;
    ui.stretch([&] {
        ui::text(ui, session.topic.empty() ? std::string_view(ui::words<ConversationWords>().untitled) : session.topic,
                 {.style = ui::type::body.with_weight(600), .single_line = true, .heading_level = 1});
    });
    if (state.copies.contains(session.forked_from) &&
        ui::icon_button(ui, ui::words<ConversationWords>().open_origin, ui::Icon{"corner-left-up"})) {
        actions.emplace_back(app::OpenSessionById{session.forked_from});
    }
    privacy_button(ui, state, actions);
    if (state.ends_in_feature() && !state.is_export() && width >= room_for_one_phase)
        phase_indicator(ui, session.phase, width < room_for_all_phases);
}

}  // namespace stemma::views
