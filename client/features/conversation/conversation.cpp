#include "features/conversation/conversation.hpp"

#include "features/composer/composer.hpp"
#include "features/conversation/words.hpp"
#include "features/privacy/privacy.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

enum class PhaseLook { all, current, under_title };

void phase_indicator(ui::Ui& ui, Phase phase, PhaseLook look) {
    constexpr float chevron = 16;
    constexpr ui::TextStyle style = ui::type::caption.with_weight(500);
    const bool is_compact = look != PhaseLook::all;
    const bool is_pill = look != PhaseLook::under_title;
    const float height = is_pill ? 24 : style.line_height;
    const float padding = is_pill ? ui::space::sm : 0;
    const auto& words = ui::words<ConversationWords>();
    const auto current = static_cast<std::size_t>(phase);
    const std::size_t first = is_compact ? current : 0;
    const std::size_t end = is_compact ? current + 1 : words.phases.size();
    const auto width_of = [&](std::size_t i) { return ui.fonts().measure(style, words.phases.at(i)) + 2 * padding; };

    float width = -chevron;
    for (std::size_t i = first; i < end; ++i) width += width_of(i) + chevron;
    ui::Rect rest = ui.place({width, height});
    ui.node("phases", {.role = "list", .name = std::string(words.phase), .box = rest}, [&] {
        for (std::size_t i = first; i < end; ++i) {
            if (i > first)
                ui.paint().icon(rest.cut_left(chevron).center(), ui::Icon{"chevron-right"}, ui::color::outline, 12);
            const ui::Rect box = rest.cut_left(width_of(i));
            const ui::Rect label = box.inset(padding, (height - style.line_height) / 2);
            const ui::Color ink = i == current ? ui::color::accent : i < current ? ui::color::text : ui::color::muted;
            if (i == current && is_pill) ui.paint().fill(box, ui::color::selected, height / 2);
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

void update(ConversationState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ForkAt& fork) {
        if (!ctx.sync.open || std::exchange(state.is_forking, true)) return;
        ctx.fetch({"POST", session_route(ctx.sync.open->id, "/fork"), {{"message_id", fork.message_id}}},
                  [draft = fork.draft](ConversationState& state, UpdateContext& ctx, const HttpResponse& answer) {
                      state.is_forking = false;
                      if (!succeeded(answer)) return ctx.dispatch(ShowNotice{reason_for(answer)});
                      ctx.dispatch(OpenSessionById{text_member(body_of(answer), "id")});
                      if (!draft.empty()) ctx.dispatch(PutInComposer{{.content = draft}});
                  });
    });
}

void conversation_header(ui::Ui& ui, const SyncState& sync, float width, Actions& actions) {
    constexpr float room_for_all_phases = 600;
    constexpr float room_for_one_phase = 240;
    if (!sync.has_ready_session()) return ui.stretch();
    const SessionState& session = sync.open->state;
    // A plan, or a file that was opened, has been through no phases.
    const bool is_talked_through = !session.completion && (session.documents.empty() || !session.messages.empty());
    const bool has_phase = is_talked_through && sync.ends_in_feature() && !sync.is_export();
    ui.stretch(
        [&] {
            ui::text(ui,
                     session.topic.empty() ? std::string_view(ui::words<ConversationWords>().untitled) : session.topic,
                     {.style = ui::type::body.with_weight(600), .single_line = true, .heading_level = 1});
            if (has_phase && width < room_for_one_phase) phase_indicator(ui, session.phase, PhaseLook::under_title);
        },
        {.gap = 0});
    if (sync.copies.contains(session.forked_from) &&
        ui::icon_button(ui, ui::words<ConversationWords>().open_origin, ui::Icon{"corner-left-up"})) {
        actions.push_back(OpenSessionById{session.forked_from});
    }
    privacy_button(ui, sync, actions);
    if (has_phase && width >= room_for_one_phase)
        phase_indicator(ui, session.phase, width < room_for_all_phases ? PhaseLook::current : PhaseLook::all);
}

}  // namespace stemma::app
