#pragma once

#include <map>
#include <optional>

#include "features/versions/context.hpp"
#include "features/versions/marked_text.hpp"
#include "lineage/authorship.hpp"

namespace stemma::app {

/// The versions that wrote a text, each with its colour.
class Authors {
public:
    void start(const VersionContext& ctx, const Version& version);
    /// Does a frame's share of what was started. The last share gives the text, with each sentence marked by its
    /// writer.
    [[nodiscard]] std::optional<MarkedText> advance(const VersionContext& ctx);
    /// Or, until then, the progress.
    void legend(const VersionContext& ctx);

private:
    void assign_marks(const VersionContext& ctx);
    [[nodiscard]] MarkedText mark_text(const VersionContext& ctx, const Authorship& authorship);

    std::optional<AuthorshipTracer> tracer_;
    VersionId version_id_;
    std::uint64_t rewinds_ = 0;
    std::map<std::size_t, Mark> marks_;  ///< By the version's index in the graph.
    bool lists_all_ = false;
};

}  // namespace stemma::app
