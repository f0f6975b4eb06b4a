#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/decision.hpp"
#include "session/supersession.hpp"

namespace stemma {

/// A decision that holds for the whole project, or did until it was superseded, with its source.
struct StandingDecision {
    DecisionId id;
    DecisionKind kind = DecisionKind::chosen;
    std::string text;
    SessionId session_id;      ///< Empty if only a file has it.
    std::string topic;         ///< Of that session, or the file's title.
    std::string date;          ///< Such as 2026-01-31. Empty if its file names none.
    std::string feature_path;  ///< The feature that it was made for, if any.
    std::string path;          ///< The ADR or the handoff record that has it, if any.
    bool is_private = false;
    std::optional<Supersession> superseded_by;
    std::string successor_text;  ///< Empty if it has no successor that the reader may see.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("text", self.text);
        field("session_id", self.session_id);
        field("topic", self.topic);
        field("date", self.date);
        field("feature_path", self.feature_path);
        field("path", self.path);
        field("private", self.is_private);
        field("superseded_by", self.superseded_by);
        field("successor_text", self.successor_text);
    }
    bool operator==(const StandingDecision&) const = default;
};
using StandingDecisions = std::vector<StandingDecision>;

/// Of what is read from a project's file: a decision's text, and a title or a status.
inline constexpr std::size_t max_read_wording_bytes = 8'000;
inline constexpr std::size_t max_read_line_bytes = 300;

/// For a model and a finding: `session "Berth holds", 2026-01-31`, or `docs/adr/0002-use-sqlite.md`.
[[nodiscard]] std::string source_of(const StandingDecision& decision);

/// One line of a markdown list, with its line break: `- chosen: ... (from SOURCE)`
[[nodiscard]] std::string line_of(const StandingDecision& decision);
[[nodiscard]] std::string list_standing_decisions(const StandingDecisions& decisions);

/// Refuses to put a decision in an ADR that is private, no longer holds, or is in a file already.
[[nodiscard]] Result<> check_adr_wanted(const StandingDecision& decision);

}  // namespace stemma
