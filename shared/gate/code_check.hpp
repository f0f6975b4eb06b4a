#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "references/reference.hpp"
#include "references/status.hpp"

// What a review checked its document against.
namespace stemma {

/// What the reviewer makes of a reference that is `absent` or a `mismatch`.
enum class Judgement { planned, external, wrong };
constexpr auto names_of(Judgement /*unused*/) { return std::array{"new", "external", "wrong"}; }

struct JudgedReference {
    std::string text;
    Judgement judgement = Judgement::wrong;
    std::string reason;

    void fields(this auto& self, auto& field) {
        field("text", self.text);
        field("is", self.judgement);
    }
};

struct CodeCheck : ReferenceBase {
    bool is_dirty = false;  ///< Code in the working tree differed from the commit.
    std::vector<JudgedReference> judgements;
    std::vector<std::string> files;       ///< Those of which the reviewer was shown something.
    std::vector<std::string> gone_since;  ///< The references whose loss has made the review due again.

    void fields(this auto& self, auto& field) {
        self.ReferenceBase::fields(field);
        field("dirty", self.is_dirty);
        field("judgements", self.judgements);
        field("files", self.files);
        field("gone_since", self.gone_since);
    }
    /// Whether no reference was resolved and no file read, so that the code was not checked after all.
    [[nodiscard]] bool is_empty() const { return references.empty() && files.empty(); }
    /// Null if the reviewer was not asked about it, or did not say.
    [[nodiscard]] const JudgedReference* judgement_of(const ResolvedReference& reference) const;
};

inline constexpr std::size_t max_checked_references = 2000;

/// One for each claim, in order. Past the limit, those that were `found` go first.
[[nodiscard]] std::vector<ResolvedReference> distinct_claims(std::vector<ResolvedReference> references);

/// Leaves names, places and hashes. A viewer may read a session's log, and not the project's code or history.
void drop_code(ReferenceBase& base);

/// Whether code cannot tell if it is a fault, so that the reviewer is asked.
[[nodiscard]] bool needs_judgement(const ResolvedReference& reference);

struct ReferenceCounts {
    std::size_t all = 0;
    std::size_t wrong = 0;     ///< Gone, or judged so.
    std::size_t doubtful = 0;  ///< Not as the document says, and the reviewer did not say why.
};
[[nodiscard]] ReferenceCounts count_references(const CodeCheck& checked);

/// In English: "a1b2c3d with uncommitted changes: 14 references, 1 wrong".
[[nodiscard]] std::string spell_check(const CodeCheck& checked);

/// The texts of those that have this status, each once.
[[nodiscard]] std::vector<std::string> texts_with(std::span<const ResolvedReference> references,
                                                  ReferenceStatus status);

/// The texts of those that are gone `now`, and that the review did not know to be.
[[nodiscard]] std::vector<std::string> newly_gone(const CodeCheck& checked, std::span<const ResolvedReference> now);

/// "`a`, `b`, …", shortened to about `max_bytes`.
[[nodiscard]] std::string list_in_code(std::span<const std::string> texts, std::size_t max_bytes = 600);

}  // namespace stemma
