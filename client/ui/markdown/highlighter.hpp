#pragma once

#include <optional>
#include <string>
#include <vector>

#include "markdown/block.hpp"

namespace stemma::markdown {

/// web/highlight.js numbers the kinds in this order.
enum class TokenKind { plain, keyword, string, literal, comment, name, attribute, added, removed };

struct Token {
    Range range;
    TokenKind kind = TokenKind::plain;
};

class Highlighter {
public:
    virtual ~Highlighter() = default;
    /// Tokens in order, or none for an unknown language. Nothing while the grammars load; a frame follows then.
    [[nodiscard]] virtual std::optional<std::vector<Token>> tokens(const std::string& language,
                                                                   const std::string& code) = 0;
};

/// The tokens of one block of code, kept between frames.
class TokenCache {
public:
    /// Code that is still growing is coloured again with each new line, and less often once it is long, so that the
    /// total work stays linear.
    const std::vector<Token>& tokens(const Block& block, bool is_growing, Highlighter& highlighter);

private:
    std::string code_;
    std::vector<Token> tokens_;
};

}  // namespace stemma::markdown
