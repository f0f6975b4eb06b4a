#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "gate/gate.hpp"

namespace stemma {

/// What a reviewer is asked for besides its issues.
struct VerdictForm {
    bool is_second = false;  ///< Each issue says which earlier one it repeats.
    bool has_evidence = false;
    std::vector<std::string> doubtful;  ///< The references that it is to judge.
    std::size_t max_issues = 0;         ///< A small model lists more until its tokens run out.
    bool has_quote = false;             ///< Each issue quotes the document too.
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
