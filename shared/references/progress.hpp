#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/id.hpp"
#include "references/reference.hpp"

// How much of a design has been built since its handoff, and what has gone stale.
namespace stemma {

enum class Standing { built, to_build, gone, changed };
constexpr auto names_of(Standing /*unused*/) { return std::array{"built", "to_build", "gone", "changed"}; }

struct TrackedReference : ResolvedReference {
    Standing standing = Standing::to_build;

    void fields(this auto& self, auto& field) {
        self.ResolvedReference::fields(field);
        field("standing", self.standing);
    }
};

struct HandoffProgress {
    HandoffId handoff_id;
    std::size_t built = 0;
    std::size_t to_build = 0;
    std::size_t gone = 0;
    std::size_t changed = 0;
    std::optional<std::string> base;
    std::optional<std::vector<TrackedReference>> references;  ///< Left out of a list of handoffs.

    void fields(this auto& self, auto& field) {
        field("workflow_id", self.handoff_id);
        field("built", self.built);
        field("to_build", self.to_build);
        field("gone", self.gone);
        field("changed", self.changed);
        field("base", self.base);
        field("references", self.references);
    }
};

/// `then` are the references that the handoff stored. Each counts once, however often the design names it.
[[nodiscard]] HandoffProgress progress_between(std::span<const ResolvedReference> then,
                                               std::span<const ResolvedReference> now);

}  // namespace stemma
