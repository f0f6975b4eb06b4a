#include "features/privacy/privacy.hpp"

#include <ranges>

#include "features/privacy/words.hpp"
#include "sync/outbox.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

void ask_what_stays(UpdateContext& ctx, const SessionId& id) {
    ctx.fetch({"GET", session_route(id, "/staying_files")},
              [id](PrivacyState& state, UpdateContext& ctx, const HttpResponse& answer) {
                  auto& question = state.question;
                  if (!question || question->session_id != id || !question->makes_private) return;
                  const auto& paths = question->staying.emplace(list_in(answer, "paths"));
                  if (!paths || !paths->empty()) return;
                  question.reset();
                  submit(ctx, {.request = SetPrivate{}, .session_id = id});
              });
}

void path_list(ui::Ui& ui, const std::vector<std::string>& paths) {
    constexpr std::size_t most_shown = 12;
    ui::card(ui, {.fill = ui::color::panel, .padding = ui::space::md, .gap = ui::space::xs}, [&] {
        for (const std::string& path : paths | std::views::take(most_shown)) ui::text(ui, path);
        if (paths.size() > most_shown)
            ui::text(ui, ui::format(ui::words<PrivacyWords>().more, {paths.size() - most_shown}));
    });
}

void consequences(ui::Ui& ui, const PrivacyQuestion& question, const SessionState& session) {
    const auto& words = ui::words<PrivacyWords>();
    if (!question.staying) {
        ui::text(ui, words.share_means, ui::muted_text);
        std::vector<std::string> paths;
        paths.reserve(session.documents.size());
        for (const Document& each : session.documents) paths.push_back(each.path);
        return path_list(ui, paths);
    }
    const auto& staying = *question.staying;
    ui::text(ui, staying ? words.these_stay : words.some_may_stay, ui::muted_text);
    if (staying) path_list(ui, *staying);
}

}  // namespace

void update(PrivacyState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ChangePrivacy& change) {
        state.question.reset();
        if (!change.open || !ctx.sync.has_ready_session()) return;
        const OpenSession& open = *ctx.sync.open;
        const bool makes_private = !open.state.is_private;
        if (open.state.documents.empty()) return submit(ctx, {.request = SetPrivate{.is_private = makes_private}});
        state.question = {open.id, makes_private};
        if (makes_private) ask_what_stays(ctx, open.id);
    });
}

void privacy_dialog(ui::Ui& ui, const SyncState& sync, const PrivacyState& state, Actions& actions) {
    const auto& question = state.question;
    // Until the relay has answered, there may be nothing to ask.
    if (!question || (question->makes_private && !question->staying)) return;
    if (!sync.open || sync.open->id != question->session_id) {
        actions.push_back(ChangePrivacy{false});
        return;
    }
    const auto& words = ui::words<PrivacyWords>();
    const bool hides = question->makes_private;
    const auto answer = ui::confirm_dialog(ui, hides ? words.hide_title : words.share_title,
                                           {hides ? words.hide : words.share, ui::ButtonKind::primary},
                                           [&] { consequences(ui, *question, sync.open->state); });
    if (answer == ui::Confirmation::confirmed) actions.push_back(Submit{SetPrivate{.is_private = hides}});
    if (answer != ui::Confirmation::pending) actions.push_back(ChangePrivacy{false});
}

void privacy_button(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    const auto& words = ui::words<PrivacyWords>();
    const SessionState& session = sync.open->state;
    if (sync.read_only || session.author != sync.account.name || (!sync.project.is_shared && !session.is_private))
        return;
    const ui::ButtonOptions options{.kind = ui::ButtonKind::ghost,
                                    .icon = session.is_private ? ui::Icon{"lock"} : ui::Icon{"users"},
                                    .icon_only = true,
                                    .key = "privacy"};
    if (ui::button(ui, session.is_private ? words.make_shared : words.make_private, options))
        actions.push_back(ChangePrivacy{});
}

}  // namespace stemma::app
