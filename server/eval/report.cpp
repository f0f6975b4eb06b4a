#include "eval/report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "disk/paths.hpp"
#include "text/plain.hpp"

namespace stemma::eval {
namespace {

struct Totals {
    explicit Totals(const Report& report) {
        for (const Trial& trial : report.trials) {
            add_to_score(score, trial);
            if (const auto* edit = std::get_if<EditTrial>(&trial.outcome)) edits.push_back(edit->result);
            usage += trial.usage;
            calls += trial.calls;
            time += trial.time;
        }
    }
    [[nodiscard]] auto edits_with(EditResult result) const { return std::ranges::count(edits, result); }

    ReviewScore score;
    std::vector<EditResult> edits;
    Usage usage;
    std::size_t calls = 0;
    std::chrono::duration<double> time{};
};

std::string spaced(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string catch_as_text(const Catch& fault, const Gate& gate) {
    if (fault.caught != Caught::missed) {
        const std::string_view one = fault.by_code ? "code" : "the model";
        return fmt::format("{}, by {}", name_of(fault.caught),
                           fault.by_code && fault.by_model ? "code and the model" : one);
    }
    if (fault.waved_off) return "missed: code doubted it, and the model waved it off";
    return gate.state == GateState::blocked ? "missed: blocked for another reason" : "missed";
}

std::string review_as_text(const ReviewTrial& review) {
    std::string result =
        review.fault ? catch_as_text(*review.fault, review.gate) : std::string(name_of(review.gate.state));
    if (review.answer == Answer::read) return result;
    return result + (review.answer == Answer::failed ? "; the call failed" : "; no readable verdict");
}

std::string_view trust_as_text(Trust trust) {
    switch (trust) {
        case Trust::good: return "This model reviewed these cases well.";
        case Trust::mixed: return "This model's review is a help, but it makes mistakes.";
        case Trust::misses_faults: return "Do not rely on this model's review: it misses most faults.";
        case Trust::blocks_sound: return "Do not rely on this model's review: it blocks sound designs.";
        case Trust::unreadable: return "Do not rely on this model's review: its verdicts often cannot be read.";
        case Trust::unknown: break;
    }
    return "Too few reviews were made to judge this model.";
}

double in_seconds(std::chrono::duration<double> time) {
    constexpr double steps = 100;
    return std::round(time.count() * steps) / steps;
}

Json trial_as_json(const Trial& trial) {
    Json json{{"case", trial.case_name}, {"kind", trial.kind},
              {"reply", trial.reply},    {"usage", write_fields(trial.usage)},
              {"calls", trial.calls},    {"seconds", in_seconds(trial.time)}};
    if (trial.error) json["error"] = write_fields(*trial.error);
    if (const auto* edit = std::get_if<EditTrial>(&trial.outcome)) {
        json.update({{"task", "edit"}, {"result", name_of(edit->result)}, {"text", edit->text}});
        return json;
    }
    const auto& review = std::get<ReviewTrial>(trial.outcome);
    json.update({{"task", "review"},
                 {"answer", name_of(review.answer)},
                 {"state", name_of(review.gate.state)},
                 {"issues", write_fields(review.gate.issues)}});
    if (review.fault) {
        json.update(write_fields(*review.fault));
        json["truth"] = review.truth;
    }
    return json;
}

}  // namespace

std::string trial_as_text(const Trial& trial) {
    const auto* review = std::get_if<ReviewTrial>(&trial.outcome);
    std::string result =
        review != nullptr ? review_as_text(*review) : spaced(name_of(std::get<EditTrial>(trial.outcome).result));
    if (trial.has_failed() && trial.error) result += ": " + one_line(trial.error->message);
    return printable(
        fmt::format("{}, {}{}: {}", trial.case_name, spaced(trial.kind), review != nullptr ? "" : " edit", result));
}

std::string report_as_text(const Report& report) {
    using enum EditResult;
    const Totals totals(report);
    const ReviewScore& score = totals.score;
    const FaultCounts& faults = score.faults;
    std::string text =
        fmt::format("{}, {} the evidence\n", printable(report.model), report.has_evidence ? "with" : "without");
    const auto line = [&](std::string_view label, const std::string& value) {
        text += fmt::format("  {:<23}{}\n", label, value);
    };
    line("Faults caught", fmt::format("{} of {}: {} blocked, {} only warned", faults.caught(), faults.total,
                                      faults.blocked, faults.warned));
    line("Caught by",
         fmt::format("code alone {}, the model alone {}, both {}", faults.by_code, faults.by_model, faults.by_both));
    line("Waved off", fmt::format("{} that code had doubted", faults.waved_off));
    line("Sound designs blocked", fmt::format("{} of {}", score.sound_blocked, score.sound));
    line("Told apart",
         fmt::format("{} of {}: blocked, where the sound design passed", faults.told_apart, faults.total));
    line("No verdict",
         fmt::format("{} unreadable and {} failed, of {} reviews", score.unreadable, score.failed, score.reviews()));
    if (!totals.edits.empty()) {
        line("Edits in bounds", fmt::format("{} of {}", totals.edits_with(in_bounds), totals.edits.size()));
        line("Other edits",
             fmt::format("{} out of bounds, {} held back, {} not done, {} unreadable, {} failed",
                         totals.edits_with(out_of_bounds), totals.edits_with(held_back), totals.edits_with(not_done),
                         totals.edits_with(unreadable), totals.edits_with(failed)));
    }
    line("Tokens",
         fmt::format("{} read and {} written, in {} calls", totals.usage.input, totals.usage.output, totals.calls));
    line("Time", fmt::format("{:.1f} s", totals.time.count()));
    if (!report.is_complete())
        return text + fmt::format("Stopped after {} of {} trials.\n", report.trials.size(), report.planned);
    return fmt::format("{}{}{}\n", text, trust_as_text(trust_in(score)),
                       report.is_built_in ? " The cases are few, and model-labelled." : "");
}

Json report_as_json(const Report& report) {
    const Totals totals(report);
    Json edits{{"total", totals.edits.size()}};
    for (std::size_t at = 0; const char* name : names_of(EditResult{}))
        edits[name] = totals.edits_with(static_cast<EditResult>(at++));
    Json trials = Json::array();
    for (const Trial& trial : report.trials) trials.push_back(trial_as_json(trial));
    return {{"model", report.model},
            {"evidence", report.has_evidence},
            {"labels", report.is_built_in ? "model-labelled" : "own"},
            {"complete", report.is_complete()},
            {"trust", name_of(report.is_complete() ? trust_in(totals.score) : Trust::unknown)},
            {"score", write_fields(totals.score)},
            {"edits", std::move(edits)},
            {"usage", write_fields(totals.usage)},
            {"calls", totals.calls},
            {"seconds", in_seconds(totals.time)},
            {"trials", std::move(trials)}};
}

}  // namespace stemma::eval
