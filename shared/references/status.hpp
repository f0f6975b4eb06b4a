#pragma once

#include <optional>
#include <string>
#include <vector>

#include "references/reference.hpp"

// From what two states of a project hold to a status, and from that to words.
namespace stemma {

/// What one state of the project holds for a reference.
struct Sighting {
    ReferenceProof proof = ReferenceProof::none;
    std::vector<ReferenceTarget> targets;
    MismatchReason mismatch = MismatchReason::none;
    std::string suggestion;
};

/// What a stored reference saw. One that was gone then has what it last saw.
[[nodiscard]] Sighting sighting_in(const ResolvedReference& stored);

/// Whether what was there `before` is missing `now`, though a comment or a namesake may be left.
[[nodiscard]] bool is_lost(const Sighting& before, const Sighting& now);

[[nodiscard]] ReferenceStatus status_between(const Sighting& base, const Sighting& now);

/// Equal for references that make the same claim, wherever they stand. It survives being stored.
[[nodiscard]] std::string claim_key(const Reference& reference);

/// Whether it fails a check: it is gone or, when `strict`, a mismatch or absent; and it is not excused.
[[nodiscard]] bool is_wrong(const ResolvedReference& reference, bool strict);

[[nodiscard]] std::string short_commit(const std::string& commit);
/// Its path, with its line unless it is a whole file.
[[nodiscard]] std::string spell_target(const ReferenceTarget& target);

/// A sentence or two of English, for a terminal or a model.
[[nodiscard]] std::string describe(const ResolvedReference& reference);

/// Its `text` with the suggestion taken, if replacing that text is all that it needs.
[[nodiscard]] std::optional<std::string> mended_text(const ResolvedReference& reference);

}  // namespace stemma
