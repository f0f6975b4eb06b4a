#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/id.hpp"
#include "gate/code_check.hpp"
#include "gate/evidence.hpp"
#include "gate/story_check.hpp"

// The closing sequence as a state machine. A `Gate` belongs to one exact text and basis; any other has its own.
namespace stemma {

enum class Severity { blocker, warning, note };
constexpr auto names_of(Severity /*unused*/) { return std::array{"blocker", "warning", "note"}; }

/// Who found it. `both` is a reference that code could not find, and that the reviewer calls wrong.
enum class FindingSource { model, code, both };
constexpr auto names_of(FindingSource /*unused*/) { return std::array{"model", "code", "both"}; }

struct Issue {
    Severity severity = Severity::blocker;
    std::string description;
    std::string location;
    bool remains = false;   ///< The review before this one found it too.
    std::string dismissal;  ///< Why a person set this blocker aside, if one did.
    /// If set, it was found in this other version, and no review since has said whether it is fixed.
    VersionId found_in;
    std::vector<Evidence> evidence;
    FindingSource source = FindingSource::model;
    std::string reference;  ///< The one that it is about, as the document writes it.

    void fields(this auto& self, auto& field) {
        field("severity", self.severity);
        field("description", self.description);
        field("location", self.location);
        field("remains", self.remains);
        field("dismissal", self.dismissal);
        field("found_in", self.found_in);
        field("evidence", self.evidence);
        field("source", self.source);
        field("reference", self.reference);
    }
    [[nodiscard]] bool blocks() const { return severity == Severity::blocker && dismissal.empty(); }
    bool operator==(const Issue&) const = default;
};

/// A numbered list, for a model. It leaves out those on references, which code finds afresh.
[[nodiscard]] std::string list_findings(const std::vector<Issue>& issues);

struct Verdict {
    std::vector<Issue> issues;
    std::string summary;
    /// For an issue's index, the index of the earlier finding that the reviewer says it repeats.
    std::map<std::size_t, std::size_t> repeats;
    bool is_bare_refusal = false;  ///< It did not approve, and its reasons are missing or could not all be read.
    std::vector<JudgedReference> judgements;   ///< Those that answer a question.
    std::shared_ptr<const CodeCheck> checked;  ///< Null if the code was not checked.
    std::shared_ptr<const StoryCheck> story;   ///< Null unless it is a story's.
};

/// Why a review gave no verdict.
struct ReviewFailure {
    std::string reason;
    std::string raw_reply;
    bool keeps_closed = false;  ///< The relay stopped, or the text could not be read: the reviewer did not fail.
    std::shared_ptr<const CodeCheck> checked;  ///< What code had found by then.
};

inline constexpr std::string_view review_was_stopped = "The review was stopped.";

enum class GateState { unreviewed, reviewing, blocked, passed, skipped, unavailable };
constexpr auto names_of(GateState /*unused*/) {
    return std::array{"unreviewed", "reviewing", "blocked", "passed", "skipped", "unavailable"};
}

struct Gate {
    GateState state = GateState::unreviewed;
    std::vector<Issue> issues;  ///< Of the last verdict on this text. They stay through a skip and a failed review.
    std::string summary;
    std::string failure;         ///< Why the last review gave no verdict, if it gave none.
    std::string raw_reply;       ///< What the reviewer said instead.
    ReviewId review_id;          ///< The last review that was started.
    VersionId version_id;        ///< A version that has this text.
    Fingerprint basis;           ///< Stands for what else the review rests on: the decisions and the checklist.
    std::vector<Issue> earlier;  ///< What the review before found, which a running review is given.
    VersionId earlier_version_id;
    std::vector<Issue> fixed;  ///< Those of them that this review no longer found.
    /// Null if the code was not checked. Views copy a gate often, so this is shared.
    std::shared_ptr<const CodeCheck> checked;
    std::shared_ptr<const StoryCheck> story;  ///< Null unless a story has had a verdict.
    /// That verdict's cards and earlier chapters that have since been changed or hidden. Folded, and never stored.
    std::vector<ArtifactId> changed_sources;

    void fields(this auto& self, auto& field) {
        field("state", self.state);
        field("issues", self.issues);
        field("summary", self.summary);
        field("failure", self.failure);
        field("raw_reply", self.raw_reply);
        field("review_id", self.review_id);
        field("version_id", self.version_id);
        field("basis", self.basis);
        field("earlier", self.earlier);
        field("earlier_version_id", self.earlier_version_id);
        field("fixed", self.fixed);
        field("checked", self.checked);
        field("story", self.story);
    }
};

/// Whether the person may now say Yes or No.
[[nodiscard]] bool is_open(const Gate& gate);

/// The version in which its issues were found.
[[nodiscard]] const VersionId& judged_version(const Gate& gate);
[[nodiscard]] bool has_blocker(const Gate& gate);
/// Whether it says which blockers there are: a review has, or a person has dismissed those that were left.
[[nodiscard]] bool is_verdict(const Gate& gate);

/// A blocker is known until a review or a person clears it, so a text without a verdict takes those of the last one.
/// Here and below, `last_verdict` is of any text of the same document.
[[nodiscard]] Gate with_known_blockers(Gate gate, const Gate& last_verdict);
[[nodiscard]] Gate after_review_starts(Gate gate, ReviewId review_id, const Gate& last_verdict);
/// This and the next add the findings on references, so that no reply can leave one out.
[[nodiscard]] Gate after_verdict(Gate gate, Verdict verdict);
[[nodiscard]] Gate after_failed_review(Gate gate, ReviewFailure failure);
/// An open gate closes if a reference is gone `now` that was there for its review. Nothing if it stays as it is.
[[nodiscard]] std::optional<Gate> after_code_changed(Gate gate, std::span<const ResolvedReference> now);
[[nodiscard]] Gate after_skip(Gate gate);
[[nodiscard]] Gate after_dismissal(Gate gate, std::size_t issue, std::string reason);

}  // namespace stemma
