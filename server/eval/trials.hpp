#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <variant>

#include "drivers/driver.hpp"
#include "eval/scoring.hpp"
#include "protocol/review_score.hpp"
#include "session/limits.hpp"

// Puts a model through the cases, by the product's own review and edit.
namespace stemma::eval {

enum class Answer { read, unreadable, failed };
constexpr auto names_of(Answer /*unused*/) { return std::array{"read", "unreadable", "failed"}; }

struct ReviewTrial {
    Answer answer = Answer::read;
    Gate gate;
    std::string truth;
    std::optional<Catch> fault;  ///< None for a sound design.
};

struct EditTrial {
    EditResult result = EditResult::failed;
    std::string text;  ///< The design afterwards.
};

struct Trial {
    std::string case_name;
    std::string kind;
    std::variant<ReviewTrial, EditTrial> outcome;
    std::optional<Error> error;
    std::string reply;
    Usage usage;
    std::size_t calls = 0;
    std::chrono::duration<double> time{};

    [[nodiscard]] bool has_failed() const;
};

struct Setup {
    Model model;
    bool has_evidence = true;  ///< Without it, the reviewer has the document, the checklist and the decisions alone.
    Limits limits;
    std::stop_token stop;
    std::function<void(const Usage&)> charge = [](const Usage&) {};
    /// Hears of each trial that was not stopped, in order.
    std::function<void(const Trial&)> on_trial;
};

[[nodiscard]] std::size_t count_trials(const Cases& cases);

/// All the reviews, and then the edits. Throws, with a message for a person, if a case cannot be laid out.
void run_trials(const Cases& cases, const Setup& setup);

void add_to_score(ReviewScore& score, const Trial& trial);

}  // namespace stemma::eval
