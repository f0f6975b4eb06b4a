#pragma once

#include <string>
#include <vector>

#include "eval/trials.hpp"

// What `stemma eval` prints.
namespace stemma::eval {

struct Report {
    std::string model;
    bool has_evidence = true;
    bool is_built_in = true;
    std::size_t planned = 0;  ///< More than there are trials, if it was stopped.
    std::vector<Trial> trials;

    [[nodiscard]] bool is_complete() const { return trials.size() == planned; }
};

[[nodiscard]] std::string trial_as_text(const Trial& trial);
/// The totals alone.
[[nodiscard]] std::string report_as_text(const Report& report);
[[nodiscard]] Json report_as_json(const Report& report);

}  // namespace stemma::eval
