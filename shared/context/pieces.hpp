#pragma once

#include <string>
#include <vector>

#include "context/context.hpp"

// All that a call could be given, and what becomes of it within a budget.
namespace stemma {

struct ContextPiece {
    GivenItem item;
    ContextTier tier = ContextTier::named;
    ContextSection section = ContextSection::cards;
    std::string before;  ///< This and `after` stay when the body is cut.
    std::string body;
    std::string after;
    std::size_t least_body = 200;  ///< With `npos` it is never cut.
    std::string whole_after;       ///< If given, a longer `after` for when there is room.
    std::string instead;           ///< If given, it stands for all the rest when that does not fit.
    std::size_t place = 0;         ///< In its section. Pieces that come earlier in a tier have the first claim.
};

struct ContextPieces {
    std::vector<ContextPiece> pieces;
    std::vector<GivenItem> known;  ///< They need no room: the model has them, or the call quotes them.
    std::vector<GivenCount> unlisted;
    std::vector<ContextSection> restated;  ///< These are told even if they are empty now.
    std::size_t idea_count = 0;
    /// Tells the story so far within so many bytes, and adds to `known`. Its piece has that text at its longest.
    std::function<std::string(std::size_t, std::vector<GivenItem>&)> tell_story;
};

[[nodiscard]] CallContext fit_pieces(ContextPieces all, std::size_t budget);

}  // namespace stemma
