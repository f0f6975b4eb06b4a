#pragma once

#include <array>
#include <string>

#include "base/id.hpp"

namespace stemma {

enum class GivenKind {
    notes,
    guide,
    decision,
    standing_decision,
    card,
    document,
    chapter,
    file,
    lock,
    finding,
    comment,
    map
};
constexpr auto names_of(GivenKind /*unused*/) {
    return std::array{"notes",   "guide", "decision", "standing_decision", "card",    "document",
                      "chapter", "file",  "lock",     "finding",           "comment", "map"};
}

enum class GivenWhy { always, named, pinned, relevant };
constexpr auto names_of(GivenWhy /*unused*/) { return std::array{"always", "named", "pinned", "relevant"}; }

enum class GivenAs { whole, shortened, left_out };
constexpr auto names_of(GivenAs /*unused*/) { return std::array{"whole", "shortened", "left_out"}; }

/// One thing that a model call was given, or would have been if there had been room.
struct GivenItem {
    GivenKind kind = GivenKind::notes;
    AnyId id;              ///< Of the artifact, decision, lock or comment; a file's path.
    VersionId version_id;  ///< Of an artifact.
    /// Empty for another session's decision, whose words must be gone once that session is private or erased.
    std::string label;
    GivenWhy why = GivenWhy::always;
    GivenAs as = GivenAs::whole;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("id", self.id);
        field("version_id", self.version_id);
        field("label", self.label);
        field("why", self.why);
        field("as", self.as);
    }
    bool operator==(const GivenItem&) const = default;
};

/// So many more of a kind, which the record does not name one by one.
struct GivenCount {
    GivenKind kind = GivenKind::card;
    GivenAs as = GivenAs::left_out;
    std::size_t count = 0;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("as", self.as);
        field("count", self.count);
    }
    bool operator==(const GivenCount&) const = default;
};

}  // namespace stemma
