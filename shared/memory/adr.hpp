#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "memory/standing_decision.hpp"

// Architecture decision records, as adr-tools, MADR and log4brains lay them out.
namespace stemma {

/// One that is deprecated is `superseded`, and one that is a draft or on hold is `proposed`.
enum class AdrStatus { accepted, proposed, rejected, superseded };
enum class AdrLayout { nygard, madr, log4brains };

struct Adr {
    std::string path;
    std::string title;
    AdrStatus status = AdrStatus::accepted;
    std::string status_text;  ///< In the file's words, which may name its successor.
    std::string date;
    std::string decision;    ///< Plain text, on one line.
    DecisionId written_for;  ///< The decision that Stemma wrote it for, if any.
    AdrLayout layout = AdrLayout::nygard;
    bool is_chinese = false;
};

/// Nothing for a template, an index, or any other file that records no decision.
[[nodiscard]] std::optional<Adr> read_adr(std::string_view path, std::string_view markdown);

/// All but the proposed ones, the last first.
[[nodiscard]] StandingDecisions decisions_in(std::span<const Adr> adrs);

/// The number in a name such as `0007-use-sqlite.md` or `ADR-7.md`. A date is none.
[[nodiscard]] std::optional<unsigned> adr_number(std::string_view name);

/// What `read_adr` gives for a decision of this wording that nobody has edited since it was written.
[[nodiscard]] std::string as_read_from_adr(std::string_view wording);

}  // namespace stemma
