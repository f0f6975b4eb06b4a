#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gate/evidence.hpp"

namespace stemma {

/// What a model, an agent or a person says is not built as designed.
struct DeviationReport {
    std::string description;
    Evidence design;             ///< From the text that was handed off, or from a decision.
    std::vector<Evidence> code;  ///< None for a part that is missing.

    void fields(this auto& self, auto& field) {
        field("description", self.description);
        field("design", self.design);
        field("evidence", self.code);
    }
};

/// A model's reply to a check of the implementation.
struct DeviationAnswer {
    std::vector<DeviationReport> reports;
    std::string summary;
};

[[nodiscard]] Json deviations_schema();

/// Nothing if the reply has no list, or refuses without one. It also takes the `issues` of a review's verdict.
[[nodiscard]] std::optional<DeviationAnswer> read_deviations(std::string_view reply);

}  // namespace stemma
