#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// Sharing a call's room among all that it could be given.
namespace stemma {

/// For a model whose context has that many tokens, or an unknown number if 0. A token is three or four bytes, so this
/// leaves most of the context to the request, the conversation and the answer.
[[nodiscard]] std::size_t context_budget(std::uint64_t context_tokens);

inline constexpr std::size_t smallest_context_budget = 2000;

/// The size to which the longest of several texts must be cut for all to fit in `room`, or `npos` if they fit whole.
[[nodiscard]] std::size_t fair_share(std::vector<std::size_t> sizes, std::size_t room);

/// The first is the last to give way.
enum class ContextTier {
    named,  ///< By the request. It is never left out.
    pinned,
    locks,
    decisions,
    notes,
    named_in_text,
    story,
    standing,
    remarks,
    guide,
    documents,
    other_cards,
};

struct BudgetClaim {
    ContextTier tier = ContextTier::named;
    std::size_t least = 0;  ///< In bytes, and more than 0. With less, it is of no use.
    std::size_t most = 0;
    bool can_be_cut = true;  ///< If not, it has no use for anything between the two.
};

/// The bytes of each claim, or 0 for one that is left out. A tier shortens all its long claims alike before it leaves
/// out its last ones. The sum exceeds `budget` only if the least of the `named` does.
[[nodiscard]] std::vector<std::size_t> share_budget(const std::vector<BudgetClaim>& claims, std::size_t budget);

}  // namespace stemma
