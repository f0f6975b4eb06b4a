#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/id.hpp"
#include "session/comparison.hpp"

namespace stemma {

enum class DecisionKind { chosen, rejected, assumed };
constexpr auto names_of(DecisionKind /*unused*/) { return std::array{"chosen", "rejected", "assumed"}; }

/// Something settled in the conversation, which the document must not drop or contradict.
struct Decision {
    DecisionId id;
    DecisionKind kind = DecisionKind::chosen;
    std::string text;
    MessageId message_id;  ///< Where it was settled; empty if the conversation had not begun.
    // Of a choice between options: the card that was chosen or rejected, and where. A file may name what it lacks.
    std::optional<ArtifactId> card_id;
    std::optional<ComparisonId> comparison_id;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("text", self.text);
        field("message_id", self.message_id);
        field("card_id", self.card_id);
        field("comparison_id", self.comparison_id);
    }
    bool operator==(const Decision&) const = default;
};

/// `chosen: ...`
[[nodiscard]] std::string with_kind(DecisionKind kind, std::string_view text);

/// A markdown list, one line for each: `- chosen: ...`
[[nodiscard]] std::string list_decisions(const std::vector<Decision>& decisions);

/// Stands for all that a review rests on besides the text.
[[nodiscard]] Fingerprint gate_basis(const Fingerprint& checklist, const std::vector<Decision>& decisions);

}  // namespace stemma
