#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "session/state.hpp"

// Which cards are shown, and under which headings. It is one person's view, and changes nothing for anyone else.
namespace stemma::app {

struct CardFilter {
    std::string text;
    bool bible = false;
    bool pinned = false;
    bool starred = false;
    std::optional<CardKind> kind;
    std::string tag;

    /// All but the text.
    [[nodiscard]] bool admits(const Idea& idea) const;
    bool operator==(const CardFilter&) const = default;
};

/// `none` is the board's own order. It keeps the batches' headings until a card is moved out of its batch.
enum class Grouping { none, kind, tag, batch };

struct BoardView {
    CardFilter filter;
    Grouping grouping = Grouping::none;
    bool shows_hidden = false;

    bool operator==(const BoardView&) const = default;
};

struct CardGroup {
    enum class Heading { none, by_hand, proposed, brief, kind, tag };

    Heading heading = Heading::none;
    std::string text;                ///< The brief or the tag. Empty for a combination, and for cards without tags.
    std::vector<std::size_t> cards;  ///< Indices into the session's ideas. Never empty.
};

[[nodiscard]] bool was_proposed(const Idea& idea);

/// `has_text` says whether a card holds the filter's text. A card stands in one group only: by tag, that of its first.
[[nodiscard]] std::vector<CardGroup> arrange_cards(const SessionState& state, const BoardView& view,
                                                   const std::function<bool(const Idea&)>& has_text);

inline constexpr std::size_t max_listed_tags = 60;
/// Those of the cards that are not hidden, the most used first.
[[nodiscard]] std::vector<std::string> tags_in(const SessionState& state);

}  // namespace stemma::app
