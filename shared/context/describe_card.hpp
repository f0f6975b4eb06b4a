#pragma once

#include <string>

#include "context/card_names.hpp"
#include "context/pieces.hpp"

namespace stemma {

/// As one of the cards that a model works with: its number, status, marks, title, body and edit history.
[[nodiscard]] ContextPiece idea_piece(const ReadCard& card, std::size_t number);
[[nodiscard]] std::string describe_idea(const Idea& idea, std::size_t number, const EventReader& log);

/// As background. It does not look like the text that the call is to change, nor like the answer.
[[nodiscard]] ContextPiece background_piece(const ReadCard& card, std::size_t number);

}  // namespace stemma
