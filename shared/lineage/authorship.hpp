#pragma once

#include <map>
#include <string>
#include <vector>

#include "lineage/graph.hpp"
#include "text/passage.hpp"

namespace stemma {

/// Neighbouring sentences that one version wrote, with the gaps after them.
struct Credit {
    std::string text;
    std::size_t version = 0;  ///< An index in the graph.

    bool operator==(const Credit&) const = default;
};

struct Authorship {
    Credit title;
    std::vector<Credit> body;  ///< Their texts add up to the body.
};

/// Traces each sentence of a version back, through whichever parent has it, to the version that gave it its wording.
/// Moving a sentence is not writing it. A version is read only while some sentence may still lead to it, and only the
/// part in which it differs from its parent is compared. Every call takes the same graph.
class AuthorshipTracer {
public:
    AuthorshipTracer(const VersionGraph& graph, const Version& version, const VersionReader& read);

    /// Goes on until it has done about as much work as comparing `bytes` of text. Returns whether it has finished.
    bool advance(const VersionGraph& graph, const VersionReader& read, std::size_t bytes);
    /// At most this many are still to be visited.
    [[nodiscard]] std::size_t versions_left() const { return visits_.empty() ? 0 : visits_.rbegin()->first + 1; }
    /// Once it has finished.
    [[nodiscard]] Authorship result(const VersionGraph& graph) const;

private:
    /// A sentence on its way back through the graph.
    struct Trace {
        std::size_t sentence = 0;
        std::size_t offset = 0;  ///< In the body of the version that it has reached.
    };
    struct Visit {
        std::string body;
        std::vector<Trace> traces;
    };

    [[nodiscard]] static Passage changed_sentences(const Visit& child, const Splice& splice);
    std::size_t pass_back(Visit& child, Visit& parent, const Splice& splice) const;

    std::size_t start_;
    std::string body_;
    std::vector<Passage> pieces_;       ///< Its sentences, and the gaps between them.
    std::vector<std::size_t> writers_;  ///< Of each piece. Gaps are not traced.
    std::map<std::size_t, Visit> visits_;
};

/// The index of the version that gave the one at `index` its title.
[[nodiscard]] std::size_t title_writer(const std::vector<Version>& versions, std::size_t index);

/// All at once.
[[nodiscard]] Authorship trace_authorship(const VersionGraph& graph, const Version& version, const VersionReader& read);

}  // namespace stemma
