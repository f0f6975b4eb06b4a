#include "cli/eval.hpp"

#include <iostream>
#include <thread>

#include <fmt/format.h>

#include "cli/command_model.hpp"
#include "disk/paths.hpp"
#include "eval/report.hpp"
#include "system/jobs.hpp"
#include "system/or_throw.hpp"
#include "system/process.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

enum class EvalStatus : std::uint8_t { scored = 0, wrong_call = 2, not_scored = 3 };

/// So that Ctrl+C still gives the score so far, and leaves no temporary folder.
std::stop_token stop_on_signal() {
    const std::stop_source source;
    std::thread([signals = StopSignals(), stop = source]() mutable {
        std::ignore = signals.wait();
        stop.request_stop();
    }).detach();
    return source.get_token();
}

/// Fetching and loading a local model is no part of its time.
Result<> await_model(Driver& driver, const std::stop_token& stop) {
    using enum Readiness::Stage;
    constexpr std::chrono::milliseconds between_looks{100};
    driver.prepare();
    for (Readiness::Stage told = ready;;) {
        const Readiness now = driver.readiness();
        if (now.stage == ready) return {};
        if (now.stage == failed) return refuse(ErrorCode::model_error, now.problem);
        if (std::exchange(told, now.stage) != now.stage) std::cerr << "The local model: " << name_of(told) << "…\n";
        if (!sleep_for(between_looks, stop)) return refuse(ErrorCode::stopped);
    }
}

EvalStatus score_and_report(const EvalFlags& flags) {
    const std::stop_token stop = stop_on_signal();
    eval::Cases cases = flags.cases.empty() ? eval::built_in_cases() : or_throw(eval::read_cases(flags.cases));
    if (flags.is_short) cases = eval::short_form(std::move(cases));
    const CommandModel model(flags.relay,
                             std::filesystem::canonical(flags.relay.folder.empty() ? "." : flags.relay.folder));
    if (const auto ready = model.driver().and_then([&](const auto& driver) { return await_model(*driver, stop); });
        !ready) {
        std::cerr << "stemma: " << printable(one_line(ready.error().message)) << '\n';
        return EvalStatus::not_scored;
    }

    eval::Report report{model.name(), !flags.no_evidence, flags.cases.empty(), eval::count_trials(cases)};
    const auto on_trial = [&](const eval::Trial& trial) {
        report.trials.push_back(trial);
        std::cerr << fmt::format("[{}/{}] {}\n", report.trials.size(), report.planned, eval::trial_as_text(trial));
    };
    eval::run_trials(cases, {.model = {*model.driver(), model.name()},
                             .has_evidence = report.has_evidence,
                             .limits = model.config().limits,
                             .stop = stop,
                             .on_trial = on_trial});
    std::cout << (flags.format == "json" ? dump_json(eval::report_as_json(report)) + '\n'
                                         : eval::report_as_text(report));
    const bool is_scored = report.is_complete() && !std::ranges::all_of(report.trials, &eval::Trial::has_failed);
    return is_scored ? EvalStatus::scored : EvalStatus::not_scored;
}

}  // namespace

int run_eval(const EvalFlags& flags) {
    try {
        return std::to_underlying(score_and_report(flags));
    } catch (const std::exception& failure) {
        std::cerr << "stemma: " << printable(one_line(failure.what())) << '\n';
        return std::to_underlying(EvalStatus::wrong_call);
    }
}

}  // namespace stemma
