#pragma once

#include <vector>

#include "gate/gate.hpp"

namespace stemma {

/// What code reports of the references, whatever else the reviewer says. One that is gone, or that the reviewer calls
/// wrong, is a blocker. One that it was to judge and did not is a warning. Beyond a dozen of a kind, they share a
/// finding.
[[nodiscard]] std::vector<Issue> reference_findings(const CodeCheck& checked);

/// How many references are not in the code as written and yet are no finding: the reviewer calls them new or external,
/// or the document marks them. Either may be lying, so the number is shown.
[[nodiscard]] std::size_t count_let_pass(const CodeCheck& checked);

/// Those of the reviewer's judgements that answer a question. Of two that disagree, `wrong` holds.
[[nodiscard]] std::vector<JudgedReference> answers_to(const CodeCheck& checked,
                                                      const std::vector<JudgedReference>& said);

}  // namespace stemma
