#include "features/composer/composer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "export/escape.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

// The relay suggests files, and these have none.
void suggest_own_documents(const SessionState& session, std::string_view words, std::vector<std::string>& paths) {
    constexpr std::size_t most_added = 6;
    const std::size_t most = paths.size() + most_added;
    for (const Document& each : session.documents | std::views::reverse) {
        if (paths.size() < most && each.file.deferred && holds_words(each.path, words) &&
            !std::ranges::contains(paths, each.path))
            paths.insert(paths.begin(), each.path);
    }
}

void suggest_paths(PathSuggestions& paths, UpdateContext& ctx, const PathSuggestions::Question& question) {
    paths.wanted = question;
    if (paths.in_flight) return;
    paths.in_flight = question;
    const std::string query =
        fmt::format("/paths?kind={}&query={}&within={}", question.wants_folders ? "folder" : "file",
                    percent_encode(question.words, ""), percent_encode(question.within, ""));
    ctx.fetch({"GET", project_route(ctx.sync.project.id, query)},
              [project_id = ctx.sync.project.id](ComposerState& state, UpdateContext& ctx, const HttpResponse& answer) {
                  if (project_id != ctx.sync.project.id) return;
                  PathSuggestions& paths = state.paths;
                  paths.answered = std::exchange(paths.in_flight, std::nullopt);
                  paths.paths = list_in(answer, "paths").value_or(std::vector<std::string>());
                  if (ctx.sync.open && paths.answered && !paths.answered->wants_folders)
                      suggest_own_documents(ctx.sync.open->state, paths.answered->words, paths.paths);
                  if (!paths.is_current()) suggest_paths(paths, ctx, paths.wanted);
              });
}

}  // namespace

void update(ComposerState& state, UpdateContext& ctx, const Action& action) {
    update_taken_back(state, ctx, action);
    update_draft_pictures(state, ctx, action);
    action.on([&](const SuggestPaths& suggest) { suggest_paths(state.paths, ctx, suggest.question); });
    action.on([&](const ShowFocusPicker& show) {
        state.focus_picker = show.open ? std::optional(FocusPicker{}) : std::nullopt;
        if (show.open) suggest_paths(state.paths, ctx, {.wants_folders = true});
    });
    action.on([&](const SessionChanged&) { state.focus_picker.reset(); });
    action.on([&](const ProjectChanged&) { state.paths = {}; });
}

}  // namespace stemma::app
