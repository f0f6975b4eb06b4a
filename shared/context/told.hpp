#pragma once

#include <string>
#include <unordered_map>

#include "session/state.hpp"

namespace stemma {

/// What the conversation's model has been told, by the last record of that. Nothing, once it has lost its briefings.
class ToldContext {
public:
    ToldContext() = default;
    ToldContext(const SessionState& state, const EventReader& log);

    [[nodiscard]] Seq seq() const { return seq_; }
    [[nodiscard]] const std::vector<GivenItem>& items() const { return record_.items; }
    [[nodiscard]] const GivenItem* find(GivenKind kind, const AnyId& id) const;
    [[nodiscard]] std::size_t count(GivenKind kind) const;
    [[nodiscard]] std::size_t unlisted(GivenKind kind, GivenAs as) const;

    /// `item`, with the fate that it had. The record only counts some, and those are taken in order.
    [[nodiscard]] GivenItem recall(GivenItem item);

private:
    Seq seq_ = 0;
    ContextGiven record_;
    std::unordered_map<std::string, std::size_t> places_;
};

/// Whether the two records name the same things, in whatever order and for whatever reason.
[[nodiscard]] bool has_same_items(const ContextGiven& one, const ContextGiven& other);

}  // namespace stemma
