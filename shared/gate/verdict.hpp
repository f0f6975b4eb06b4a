#pragma once

#include <optional>
#include <string_view>

#include "base/json.hpp"
#include "gate/gate.hpp"

namespace stemma {

/// What a reviewer is asked for besides its issues.
struct VerdictForm {
    bool is_second = false;  ///< Each issue says which earlier one it repeats.
    bool has_evidence = false;
    bool has_judgements = false;
};

/// The JSON Schema of a reviewer's reply.
[[nodiscard]] Json verdict_schema(const VerdictForm& form);
/// That of the part that `read_evidence` reads.
[[nodiscard]] Json evidence_schema();

/// Reads a reviewer's reply, or finds no verdict in it. `approved` decides nothing: only a blocker does,
/// and an issue whose severity cannot be read is one. A reference in `checked` that is wrong is reason enough to
/// refuse.
[[nodiscard]] std::optional<Verdict> read_verdict(std::string_view reply, const CodeCheck& checked = {});

}  // namespace stemma
