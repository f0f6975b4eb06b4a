#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/graph.hpp"
#include "text/passage.hpp"

namespace stemma {

struct Anchor {
    VersionId version_id;  ///< Empty for a passage that no stored version has.
    Passage passage;

    bool operator==(const Anchor&) const = default;
};

struct AnchorPlace {
    std::optional<Passage> passage;  ///< Missing while it is detached.
    bool is_reworded = false;        ///< The passage no longer says what was quoted.

    [[nodiscard]] bool is_intact() const { return passage && !is_reworded; }
    bool operator==(const AnchorPlace&) const = default;
};

/// Carries many anchors of one artifact to any of its versions, along the edits between them. A step aligns only the
/// text around what it changed, once for all anchors. An anchor whose text comes back is attached again.
///
/// It remembers its last few answers, so a new version costs one step. What it remembers never changes an answer.
class AnchorTracker {
public:
    /// One place for each of `anchors`, in `target` or, if it is given, in a text that was `typed` over that.
    [[nodiscard]] std::vector<AnchorPlace> place(const VersionGraph& graph, std::span<const Anchor> anchors,
                                                 const Version& target, const VersionReader& read,
                                                 std::optional<std::string_view> typed = std::nullopt);

private:
    class Step;

    /// What a passage said in the last version before that changed.
    struct Wording {
        Anchor anchor;
        std::string text;
    };
    /// An anchor on its way.
    struct Trail {
        Anchor origin;
        AnchorPlace place;
        Wording quoted;  ///< Once it has been reworded or detached.
        Wording last;    ///< If it was reworded and then detached.
    };
    struct Answer {
        VersionId version_id;
        std::vector<Trail> trails;
    };

    [[nodiscard]] const Answer* nearest_answer(const VersionGraph& graph, const Version& target) const;
    [[nodiscard]] std::vector<Trail> follow(const VersionGraph& graph, std::span<const Anchor> anchors,
                                            const Version& target, const VersionReader& read);
    const std::string& body_of(const VersionGraph& graph, const Version& version, const VersionReader& read);

    std::vector<Answer> answers_;  ///< The newest last.
    Fingerprint body_fingerprint_;
    std::string body_;  ///< The last that was read, since the next is mostly a splice against it.
};

}  // namespace stemma
