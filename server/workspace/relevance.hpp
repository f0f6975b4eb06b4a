#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// How well a text matches a person's message, in English, Chinese or both.
namespace stemma {

/// What to look for: the stems of a message's words, and each pair of neighbouring Chinese characters.
class SearchTerms {
public:
    static constexpr std::size_t most = 48;
    using Counts = std::array<std::uint16_t, most>;
    using Weights = std::array<double, most>;

    explicit SearchTerms(std::string_view message);

    [[nodiscard]] const std::vector<std::string>& all() const { return terms_; }
    /// How often each term starts a word of `text`, or a part of a name such as `tideTable`.
    [[nodiscard]] Counts count_in(std::string_view text) const;

private:
    void add(std::string term);
    void add_name(std::string_view name);

    std::vector<std::string> terms_;
    std::array<std::uint64_t, 256> by_first_byte_{};  ///< A bit for each term.
};

struct MatchingLines {
    std::size_t first_line = 0;  ///< From 1.
    std::size_t last_line = 0;
    std::string text;
};

/// The run of lines, of at most `max_bytes`, in which the terms weigh most. Without any, the text's first lines.
[[nodiscard]] MatchingLines best_excerpt(std::string_view text, const SearchTerms& terms,
                                         const SearchTerms::Weights& weights, std::size_t max_bytes);

}  // namespace stemma
