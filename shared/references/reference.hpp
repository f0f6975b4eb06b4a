#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "text/passage.hpp"

// The places where a document names its project, and what the relay found there.
namespace stemma {

enum class ReferenceKind { path, lines, symbol };
constexpr auto names_of(ReferenceKind /*unused*/) { return std::array{"path", "lines", "symbol"}; }

/// What a document says. Lines count from 1.
struct Reference {
    std::string text;  ///< As written, without backticks. Of a link, its address.
    Passage place;     ///< Of `text` in the document.
    std::size_t line = 0;
    ReferenceKind kind = ReferenceKind::path;
    std::string path;            ///< Of a symbol: the file that it is said to be in, if any.
    std::size_t first_line = 0;  ///< The cited lines of `path`.
    std::size_t last_line = 0;
    std::string owner;                   ///< `Client`, in `Client.send`.
    std::string name;                    ///< `send`.
    std::vector<std::string> arguments;  ///< As written between its parentheses.
    bool is_link = false;
    bool is_said_defined = false;  ///< Not merely used, in `path`.
    bool is_tentative = false;     ///< It may be ordinary words, as `and/or` is, so it counts only if it ever resolved.
    bool is_excused = false;       ///< The design means to remove it, or the document is history.

    void fields(this auto& self, auto& field) {
        field("text", self.text);
        field("place", self.place);
        field("line", self.line);
        field("kind", self.kind);
        field("path", self.path);
        field("first_line", self.first_line);
        field("last_line", self.last_line);
        field("owner", self.owner);
        field("name", self.name);
        field("is_link", self.is_link);
        field("is_excused", self.is_excused);
    }
    bool operator==(const Reference&) const = default;
};

enum class ReferenceStatus { found, changed, gone, built, mismatch, absent };
constexpr auto names_of(ReferenceStatus /*unused*/) {
    return std::array{"found", "changed", "gone", "built", "mismatch", "absent"};
}

enum class MismatchReason { none, other_file, other_parameters, past_end, no_such_member };
constexpr auto names_of(MismatchReason /*unused*/) {
    return std::array{"none", "other_file", "other_parameters", "past_end", "no_such_member"};
}

/// The best sign that a project has something, from the weakest up.
enum class ReferenceProof {
    none,
    comment,
    text,    ///< Inside a longer string. Of a path: the code spells it, and no such file is kept.
    likely,  ///< A member that may be inherited, or a path that is only the end of a file's.
    exact,   ///< The code uses the name, or the file is at that path.
    definition
};
constexpr auto names_of(ReferenceProof /*unused*/) {
    return std::array{"none", "comment", "text", "likely", "exact", "definition"};
}

struct ReferenceTarget {
    std::string path;          ///< From the project's root. A folder's ends in a slash.
    std::size_t line = 1;      ///< That of a definition's name.
    std::size_t end_line = 0;  ///< 0 for a whole file or folder.
    std::string hash;          ///< Of a definition or of cited lines; otherwise empty.

    void fields(this auto& self, auto& field) {
        field("path", self.path);
        field("line", self.line);
        field("end_line", self.end_line);
        field("hash", self.hash);
    }
    bool operator==(const ReferenceTarget&) const = default;
};

/// The commit in which a name or a file went.
struct ReferenceRemoval {
    std::string commit;  ///< Empty if the change is not committed yet.
    std::string subject;
    bool is_rename = false;  ///< The new name is the suggestion.

    void fields(this auto& self, auto& field) {
        field("commit", self.commit);
        field("subject", self.subject);
        field("is_rename", self.is_rename);
    }
    bool operator==(const ReferenceRemoval&) const = default;
};

struct ResolvedReference : Reference {
    ReferenceStatus status = ReferenceStatus::absent;
    ReferenceProof proof = ReferenceProof::none;
    std::vector<ReferenceTarget> targets;  ///< In the working tree, the best first. None if it is gone or absent.
    /// Where it was, if it is `changed` or `gone`, and at which commit. A stored base may have no commit.
    std::optional<ReferenceTarget> was;
    std::string was_at;
    std::optional<MismatchReason> reason;
    /// A near or new name or path. For a mismatch: the right file, the real signature, or a near member.
    std::optional<std::string> suggestion;
    std::optional<ReferenceRemoval> removal;

    void fields(this auto& self, auto& field) {
        self.Reference::fields(field);
        field("status", self.status);
        field("proof", self.proof);
        field("targets", self.targets);
        field("was", self.was);
        field("was_at", self.was_at);
        field("reason", self.reason);
        field("suggestion", self.suggestion);
        field("removal", self.removal);
    }
    bool operator==(const ResolvedReference&) const = default;
};

/// What a verdict or a handoff keeps, to be the document's base from then on.
struct ReferenceBase {
    std::string commit;  ///< The one that was checked out. Empty without git.
    std::vector<ResolvedReference> references;

    void fields(this auto& self, auto& field) {
        field("commit", self.commit);
        field("references", self.references);
    }
    bool operator==(const ReferenceBase&) const = default;
};

}  // namespace stemma
