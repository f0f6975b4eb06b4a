#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "code/occurrence.hpp"

namespace stemma::code {

/// The most telling place at which a file has one of the phrases.
struct Hit {
    std::uint32_t phrase = 0;  ///< Its index.
    std::uint32_t line = 0;
    Role role = Role::comment;
    bool may_define = false;  ///< Also if it seems to be in a comment, since that is only a guess.
};

/// Names that a file seems to declare, each followed by a space.
using Vocabulary = std::string;

/// Looks for any number of whole words and phrases in one pass over a text. Thread-safe.
class WordSearch {
public:
    /// A phrase is a word, or words with what joins them: `Client.send`. `near` are those that may be misspelt.
    WordSearch(std::vector<std::string> phrases, const std::vector<std::string>& near);
    WordSearch(const WordSearch&) = delete;
    WordSearch& operator=(const WordSearch&) = delete;

    /// In the order of the phrases. It adds to `vocabulary` the names that start or end as one of `near` does.
    [[nodiscard]] std::vector<Hit> find(std::string_view source, const Language& language,
                                        Vocabulary* vocabulary = nullptr) const;

private:
    class Pass;
    static constexpr std::size_t slots = 1U << 16U;

    /// A phrase, as it is found by its longest word.
    struct Anchored {
        std::uint32_t phrase;
        std::size_t offset;
    };

    std::vector<std::string> phrases_;
    std::unordered_map<std::string_view, std::vector<Anchored>> by_word_;
    std::bitset<slots> may_be_word_;
    std::bitset<slots> may_be_near_;
};

/// Three letters from the start or from the end of a name, whatever their case. Near names share one of the two.
[[nodiscard]] std::uint16_t start_key(std::string_view name);
[[nodiscard]] std::uint16_t end_key(std::string_view name);
inline constexpr std::size_t shortest_near_name = 4;

}  // namespace stemma::code
