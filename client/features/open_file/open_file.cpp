#include "features/open_file/open_file.hpp"

#include <algorithm>
#include <ranges>

#include "features/navigation/navigation.hpp"
#include "features/open_file/words.hpp"
#include "rules/availability.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t most_shown = 6;

std::vector<std::string> matching(const std::vector<std::string>& paths, std::string_view query) {
    const auto fits = [&](const std::string& path) { return holds_words(path, query); };
    return paths | std::views::filter(fits) | std::ranges::to<std::vector>();
}

/// Returns the path that was picked.
std::optional<std::string> choices(ui::Ui& ui, const OpenFileState& state, bool is_busy) {
    const auto& words = ui::words<OpenFileWords>();
    const auto note = [&](std::string_view text) { ui::text(ui, text, ui::muted_text); };
    std::optional<std::string> picked;
    for (const std::string& path : state.matches | std::views::take(most_shown)) {
        if (ui::choice_button(ui, {path}, is_busy)) picked = path;
    }
    if (state.matches.empty()) note(is_blank(state.query) ? words.no_files : words.no_match);
    if (state.matches.size() > most_shown) note(ui::format(words.more, {state.matches.size() - most_shown}));
    return picked;
}

void show_and_close(const Document& document, Actions& actions) {
    actions.push_back(ShowOpenFile{false});
    actions.push_back(ShowDocument{document.id});
}

}  // namespace

void update(OpenFileState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ProjectChanged&) { state = {}; });
    action.on([&](const ShowOpenFile& show) {
        state = {.is_open = show.open};
        if (!show.open) return;
        ctx.fetch({"GET", project_route(ctx.sync.project.id, "/markdown_files")},
                  [](OpenFileState& state, UpdateContext& ctx, const HttpResponse& answer) {
                      state.paths = list_in(answer, "paths").value_or(std::vector<std::string>());
                      if (!succeeded(answer)) ctx.sync.notice = reason_for(answer);
                  });
    });
}

bool open_file_button(ui::Ui& ui, const SyncState& sync, Actions& actions, ui::ButtonKind kind) {
    if (sync.open && !require_active_session(sync.open->state)) return false;
    if (!ui::button(ui, ui::words<OpenFileWords>().open_file, {.kind = kind, .icon = ui::Icon{"folder-open"}}))
        return false;
    actions.push_back(ShowOpenFile{});
    return true;
}

void open_file_dialog(ui::Ui& ui, const SyncState& sync, OpenFileState& state, Actions& actions) {
    const auto& words = ui::words<OpenFileWords>();
    if (state.submission.follow(sync, actions) && sync.open && !sync.open->state.documents.empty())
        return show_and_close(sync.open->state.documents.back(), actions);
    const auto& paths = state.paths;
    if (paths && std::exchange(state.searched, state.query) != state.query)
        state.matches = matching(*paths, state.query);

    std::optional<std::string> picked;
    const bool dismissed = ui::dialog(ui, words.open_file, {.width = 520}, [&] {
        if (ui::text_field(ui, words.find, state.query,
                           {.placeholder = words.find, .labelled = false, .autofocus = true})
                .submitted &&
            !is_blank(state.query)) {
            const std::string typed(trim(state.query));
            picked =
                state.matches.empty() || std::ranges::contains(state.matches, typed) ? typed : state.matches.front();
        }
        const std::string& problem = sync.notice.empty() ? state.submission.problem() : sync.notice;
        ui::problem_banner(ui, problem);
        if (!paths) return ui::spinner(ui, words.listing);
        ui.column({.gap = ui::space::xs}, [&] {
            if (auto path = choices(ui, state, sync.awaits_relay())) picked = std::move(path);
        });
    });
    if (dismissed) actions.push_back(ShowOpenFile{false});
    if (!picked) return;
    if (const Document* known = sync.open ? sync.open->state.document_at(*picked) : nullptr)
        return show_and_close(*known, actions);
    state.submission.send(OpenDocument{.path = *picked}, actions);
}

}  // namespace stemma::app
