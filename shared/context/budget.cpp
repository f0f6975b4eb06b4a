#include "context/budget.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace stemma {
namespace {

constexpr std::size_t tier_count = std::to_underlying(ContextTier::other_cards) + 1;

class BudgetSharer {
public:
    BudgetSharer(const std::vector<BudgetClaim>& claims, std::size_t budget)
        : claims_(claims), budget_(budget), left_(budget), granted_(claims.size()) {
        for (std::size_t i = 0; i < claims.size(); ++i) tiers_.at(std::to_underlying(claims[i].tier)).push_back(i);
    }

    std::vector<std::size_t> share() && {
        using enum ContextTier;
        for (const std::size_t i : members(named)) raise(i, claims_[i].least);
        grant(named, budget_ / 4);
        admit(locks, std::min(left_, budget_ / 4));
        admit(pinned, std::min(left_, budget_ / 2));
        // A share each, so that no long text of one tier shuts out all those below it.
        constexpr std::array<std::pair<ContextTier, std::size_t>, 10> percentages{{{decisions, 15},
                                                                                   {pinned, 15},
                                                                                   {locks, 5},
                                                                                   {notes, 10},
                                                                                   {named_in_text, 15},
                                                                                   {story, 15},
                                                                                   {standing, 10},
                                                                                   {remarks, 5},
                                                                                   {guide, 15},
                                                                                   {documents, 10}}};
        // They add up to more than the whole, since few calls have every tier.
        const std::size_t shared = left_;
        for (const auto& [tier, percent] : percentages) grant(tier, shared / 100 * percent);
        for (std::size_t tier = 0; tier < tier_count; ++tier) grant(static_cast<ContextTier>(tier), left_);
        return std::move(granted_);
    }

private:
    [[nodiscard]] const std::vector<std::size_t>& members(ContextTier tier) const {
        return tiers_.at(std::to_underlying(tier));
    }

    /// Gives what it took.
    std::size_t raise(std::size_t i, std::size_t bytes) {
        const std::size_t more = bytes - std::exchange(granted_[i], bytes);
        left_ -= std::min(left_, more);
        return more;
    }

    /// Gives what is left of `room`.
    std::size_t admit(ContextTier tier, std::size_t room) {
        for (const std::size_t i : members(tier)) {
            if (granted_[i] == 0 && claims_[i].least <= room) room -= raise(i, claims_[i].least);
        }
        return room;
    }

    void grant(ContextTier tier, std::size_t allowance) {
        std::size_t room = admit(tier, std::min(allowance, left_));
        std::vector<std::pair<std::size_t, std::size_t>> wants;
        for (const std::size_t i : members(tier)) {
            const std::size_t want = claims_[i].most - granted_[i];
            if (granted_[i] == 0 || want == 0) continue;
            if (claims_[i].can_be_cut) {
                wants.emplace_back(want, i);
            } else if (want <= room) {
                room -= raise(i, claims_[i].most);
            }
        }
        std::ranges::sort(wants);
        for (std::size_t waiting = wants.size(); const auto& [want, i] : wants)
            room -= raise(i, granted_[i] + std::min(want, room / waiting--));
    }

    const std::vector<BudgetClaim>& claims_;
    std::size_t budget_;
    std::size_t left_;
    std::vector<std::size_t> granted_;
    std::array<std::vector<std::size_t>, tier_count> tiers_;
};

}  // namespace

std::size_t context_budget(std::uint64_t context_tokens) {
    constexpr std::size_t usual = 128'000;
    constexpr std::uint64_t largest = 4'000'000;
    if (context_tokens == 0) return usual;
    return static_cast<std::size_t>(std::clamp<std::uint64_t>(context_tokens, smallest_context_budget, largest));
}

std::size_t fair_share(std::vector<std::size_t> sizes, std::size_t room) {
    std::ranges::sort(sizes);
    for (std::size_t left = sizes.size(); const std::size_t size : sizes) {
        if (size > room / left) return room / left;
        room -= size;
        --left;
    }
    return std::string::npos;
}

std::vector<std::size_t> share_budget(const std::vector<BudgetClaim>& claims, std::size_t budget) {
    return BudgetSharer(claims, budget).share();
}

}  // namespace stemma
