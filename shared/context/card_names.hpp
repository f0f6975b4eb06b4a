#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "session/state.hpp"

// Which cards a text names.
namespace stemma {

/// A card that is not hidden, with what its head says.
struct ReadCard {
    const Idea* idea = nullptr;
    Content content;
};

/// In the order of their numbers.
[[nodiscard]] std::vector<ReadCard> read_cards(const SessionState& state, const EventReader& log);

/// Knows each card by its title, the parts of that, its aliases and, for a character, a name that is theirs alone.
class CardNames {
public:
    /// A card may stand several times in a row, with other titles. It then goes by the first of those indices.
    explicit CardNames(const std::vector<ReadCard>& cards);
    bool operator==(const CardNames&) const = default;

    /// Indices into those cards, each once, in the order in which `text` first names them. Where names overlap, the
    /// longest counts.
    [[nodiscard]] std::vector<std::size_t> named_in(std::string_view text) const;

private:
    enum class Claim {
        full,     ///< Several cards may go by it.
        guessed,  ///< It counts only if no other card has it.
    };
    struct Name {
        std::vector<std::size_t> cards;
        std::vector<std::size_t> guesses;
        bool needs_capital = false;

        bool operator==(const Name&) const = default;
    };

    void add_card(const ReadCard& card, std::size_t index);
    void add_parts(std::string_view name, std::size_t index);
    void add(std::string_view name, std::size_t index, Claim claim);

    /// A trie: from a node and a character to the next node. The root is 0.
    std::unordered_map<std::uint64_t, std::size_t> edges_;
    std::vector<Name> nodes_{1};
    std::size_t card_count_ = 0;
};

}  // namespace stemma
