#include "ui/markdown/highlighter.hpp"

#include <utility>

namespace stemma::markdown {

const std::vector<Token>& TokenCache::tokens(const Block& block, bool is_growing, Highlighter& highlighter) {
    constexpr std::size_t longest_colored = 200'000;
    const std::size_t size = block.text.size();
    const bool has_new_line = block.text.find('\n', code_.size()) != std::string::npos;
    const bool can_wait = is_growing && (!has_new_line || size < code_.size() + code_.size() / 32);
    if (block.language.empty() || can_wait || size > longest_colored || block.text == code_) return tokens_;
    if (auto found = highlighter.tokens(block.language, block.text)) {
        code_ = block.text;
        tokens_ = std::move(*found);
    }
    return tokens_;
}

}  // namespace stemma::markdown
