#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compare/redline.hpp"
#include "lineage/graph.hpp"

// The text that one reader has accepted: the head, but for the changes by others that they have not yet kept.
namespace stemma {

/// As it is stored: small, since it is told by how it differs from a version.
struct Accepted {
    struct Difference {
        Passage place;
        std::string text;

        void fields(this auto& self, auto& field) {
            field("place", self.place);
            field("text", self.text);
        }
        bool operator==(const Difference&) const = default;
    };

    /// The reader's own edits up to these versions are in it. `differences` count in the first.
    std::vector<VersionId> seen;
    std::vector<Difference> differences;
    Seq seq = 0;  ///< How far the log went, for when it turns out not to hold those versions.

    void fields(this auto& self, auto& field) {
        field("seen", self.seen);
        field("differences", self.differences);
        field("seq", self.seq);
    }
    bool operator==(const Accepted&) const = default;
};

/// One reader before one artifact.
struct Reading {
    const VersionGraph& graph;
    VersionReader read;
    std::function<bool(const Version&)> is_by_reader;  ///< Whether they sent the command that made it.
    bool moved_head = false;                           ///< The head is an older version because the reader made it so.
    Seq confirmed = 0;  ///< A merge after this is the browser's guess, and the relay's may be another.

    [[nodiscard]] bool is_own(const Version& version) const;
    [[nodiscard]] bool knows(const Accepted& accepted) const;
};

/// `text`, as of the present head.
[[nodiscard]] Accepted accept_text(const Reading& reading, std::string_view text);
/// The same from the changes between it and `compared`, which spare a comparison if that is what the head says.
[[nodiscard]] Accepted accept_text(const Reading& reading, std::string_view text, std::string_view compared,
                                   std::span<const MarkedChange> changes);
/// `text`, as of a version that says `body`.
[[nodiscard]] Accepted accept_text(std::vector<VersionId> seen, std::string_view body, std::string_view text, Seq seq);
/// The same from the changes between the two, which then need no comparing.
[[nodiscard]] Accepted accept_text(std::vector<VersionId> seen, std::string_view body, std::string_view text, Seq seq,
                                   std::span<const MarkedChange> changes);
/// With the edits that the reader has made since.
[[nodiscard]] std::string accepted_text(const Reading& reading, const Accepted& accepted);

/// `accepted` with the reader's edit from `before` to `after`. To edit another's change is to keep it, as far as the
/// paragraph goes.
[[nodiscard]] std::string carry_own_edit(std::string_view accepted, std::string_view before, std::string_view after);

/// For each passage of the head, the last version by someone else that changed it. Null if none is found among the
/// recent ones.
[[nodiscard]] std::vector<const Version*> find_changers(const Reading& reading, std::vector<Passage> passages);

}  // namespace stemma
