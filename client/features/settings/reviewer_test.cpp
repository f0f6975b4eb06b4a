#include "features/settings/reviewer_test.hpp"

#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "i18n/error_text.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

using TestState = ReviewerTest::State;

std::string reviewer_subject(const SyncState& sync, std::string_view typed) {
    return sync.model.driver + '\n' + sync.model.base_url + '\n' +
           (is_blank(typed) ? sync.model.model : std::string(trim(typed)));
}

std::string test_route(const ReviewerTestState& state) { return project_route(state.project_id, "/reviewer-test"); }

void follow_test(const ReviewerTestState& asked, UpdateContext& ctx, HttpRequest request) {
    ctx.fetch(std::move(request),
              [id = asked.id](SettingsState& settings, UpdateContext& ctx, const HttpResponse& answer) {
                  ReviewerTestState& state = settings.reviewer_test;
                  if (state.id != id || state.test.state != TestState::running) return;
                  state.test = read_fields<ReviewerTest>(body_of(answer)).value_or(ReviewerTest{});
                  if (!succeeded(answer)) {
                      state.problem = reason_for(answer);
                  } else if (state.test.state == TestState::running) {
                      follow_test(state, ctx,
                                  {"GET", test_route(state) + "?after=" + std::to_string(state.test.score.reviews())});
                  } else if (state.test.state == TestState::failed || state.test.state == TestState::none) {
                      state.problem = explain(state.test.error.value_or(Error{ErrorCode::interrupted}));
                  }
              });
}

void test_progress(ui::Ui& ui, const ReviewerTest& test) {
    const auto& words = ui::words<ReviewerTestWords>();
    if (test.total == 0) return ui::spinner(ui, words.starting);
    const std::size_t done = test.score.reviews();
    ui::spinner(ui, ui::format(words.progress, {done + 1, test.total}));
    ui::progress_bar(ui, words.test, static_cast<float>(done) / static_cast<float>(test.total));
}

void test_result(ui::Ui& ui, const ReviewerTest& test) {
    const auto& words = ui::words<ReviewerTestWords>();
    const ReviewScore& score = test.score;
    const FaultCounts& faults = score.faults;
    ui::banner(ui, test.trust == Trust::good ? ui::Tone::success : ui::Tone::warning,
               ui::format(words.trust.at(static_cast<std::size_t>(test.trust)), {test.model}));
    std::string details =
        ui::format(words.counts, {faults.caught_by_model(), faults.total, score.sound_blocked, score.sound});
    if (faults.by_code > 0) details += ui::format(words.by_code, {faults.by_code});
    if (score.unreadable > 0) details += ui::format(words.unreadable, {score.unreadable, score.reviews()});
    ui::text(ui, details + ui::format(words.cost, {ui::format_count(test.usage.total())}), ui::caption_text);
}

}  // namespace

void update_reviewer_test(SettingsState& settings, UpdateContext& ctx, const Action& action) {
    ReviewerTestState& state = settings.reviewer_test;
    action.on([&](const TestReviewer& start) {
        state = {ctx.new_id(), ctx.sync.project.id, reviewer_subject(ctx.sync, start.model), {TestState::running}};
        follow_test(state, ctx, {"POST", test_route(state), {{"model", trim(start.model)}}});
    });
    action.on([&](const StopReviewerTest&) { follow_test(state, ctx, {"DELETE", test_route(state)}); });
}

void reviewer_test(ui::Ui& ui, const SyncState& sync, const ReviewerTestState& state, const std::string& model,
                   Actions& actions) {
    const auto& words = ui::words<ReviewerTestWords>();
    const bool is_here = state.project_id == sync.project.id;
    const bool is_running = is_here && state.test.state == TestState::running;
    ui.column({.gap = ui::space::sm}, [&] {
        ui.row({}, [&] {
            ui.stretch([&] {
                ui.column({.gap = ui::space::xs}, [&] {
                    if (is_running) return test_progress(ui, state.test);
                    ui::text(ui, words.offer, ui::muted_text);
                });
            });
            if (!ui::button(ui, is_running ? words.stop : words.test, {.key = "test_reviewer"})) return;
            if (!is_running) actions.push_back(TestReviewer{model});
            // A stop must not overtake the start.
            if (is_running && state.test.total > 0) actions.push_back(StopReviewerTest{});
        });
        if (!is_here || state.subject != reviewer_subject(sync, model)) return;
        ui::problem_banner(ui, state.problem);
        if (state.test.state == TestState::done) test_result(ui, state.test);
    });
}

}  // namespace stemma::app
