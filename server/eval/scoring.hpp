#pragma once

#include <array>
#include <string_view>

#include "eval/cases.hpp"
#include "gate/gate.hpp"

// What counts as a fault caught, and as an edit in bounds. No model is asked.
namespace stemma::eval {

/// A pattern is an RE2 expression, and ignores letter case.
[[nodiscard]] Result<> check_pattern(std::string_view key, const std::string& pattern);
[[nodiscard]] bool matches(std::string_view text, const std::string& pattern);

enum class Caught { missed, warned, blocked };
constexpr auto names_of(Caught /*unused*/) { return std::array{"missed", "warned", "blocked"}; }

struct Catch {
    Caught caught = Caught::missed;
    bool by_code = false;
    bool by_model = false;
    bool waved_off = false;
    bool told_apart = false;

    void fields(this auto& self, auto& field) {
        field("caught", self.caught);
        field("by_code", self.by_code);
        field("by_model", self.by_model);
        field("waved_off", self.waved_off);
        field("told_apart", self.told_apart);
    }
};

/// Only a finding about the fault counts, and the model gets no credit for what it says of the `sound` design too.
[[nodiscard]] Catch score_fault(const Case& of, const Fault& fault, const Gate& faulty, const Gate& sound);

enum class EditResult { in_bounds, out_of_bounds, held_back, not_done, unreadable, failed };
constexpr auto names_of(EditResult /*unused*/) {
    return std::array{"in_bounds", "out_of_bounds", "held_back", "not_done", "unreadable", "failed"};
}

/// Of an edit that passed the product's checks, and left the design as `after`.
[[nodiscard]] EditResult score_edit(const Case& of, const EditCase& edit, std::string_view after);

}  // namespace stemma::eval
