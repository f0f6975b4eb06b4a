#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "foundations/foundations.hpp"

namespace stemma::app {

struct OpenSession;

/// What the open session's documents rest on, worked out once for each change of the session.
class FoundationCache {
public:
    struct Changes {
        std::vector<Foundation> due;
        bool has_standing_decisions = false;
    };
    [[nodiscard]] const Changes& changes_of(const OpenSession& open, const Document& document);

    struct Resting {
        ArtifactId document_id;
        bool is_firm = false;
        bool is_behind = false;
    };
    /// The manuscript's chapters in order, and then other documents. It is the last answer until `catch_up` is done.
    [[nodiscard]] std::span<const Resting> resting_on(const ArtifactId& card_id) const;
    /// Does a frame's share of the work for that. Returns whether more is left.
    bool catch_up(const OpenSession& open);

    void set_lapsed(std::vector<LapsedDecision> lapsed);

private:
    using Index = std::unordered_map<ArtifactId, std::vector<Resting>>;

    void follow(const OpenSession& open);

    FoundationFinder finder_;
    std::vector<LapsedDecision> lapsed_;
    std::optional<std::uint64_t> revision_;
    ArtifactId changes_for_;
    Changes changes_;
    Index index_;
    Index next_index_;
    std::optional<std::vector<ArtifactId>> unread_;  ///< The documents that `next_index_` lacks, the next one last.
};

}  // namespace stemma::app
