#pragma once

#include <string>
#include <vector>

#include "agent/review/means.hpp"
#include "session/decision.hpp"
#include "session/deviation.hpp"

namespace stemma {

/// A design as it was handed off, and what has been settled since.
struct HandedOffDesign {
    DocumentToCheck document;  ///< Its base is the handoff's.
    std::string folder;        ///< The one that the handoff wrote, if any.
    std::vector<Decision> decisions;
    std::vector<Deviation> known;
    ReviewContextSource context;  ///< If given, it stands in for `decisions` in the prompt.
};

struct ImplementationFindings {
    ImplementationCheck check;
    std::vector<DeviationReport> reports;
};

/// Has the model compare the changes since the base with the design. `means` has a driver and a resolver.
[[nodiscard]] Result<ImplementationFindings> check_implementation(const HandedOffDesign& design,
                                                                  const ReviewMeans& means);

/// Looks up both sides' quotes: one in the design and its decisions, and the others in `code`.
void verify_deviation(DeviationReport& report, const HandedOffDesign& design, EvidenceVerifier& code);

}  // namespace stemma
