#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/passage.hpp"

namespace stemma {

/// Markdown in which the lines that were only broken to fit a width are joined again, so that a sentence reads the
/// same wherever it was wrapped.
class Unwrapped {
public:
    explicit Unwrapped(std::string_view source);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::size_t from_source(std::size_t offset) const;
    [[nodiscard]] Passage from_source(Passage part) const { return {from_source(part.begin), from_source(part.end)}; }
    [[nodiscard]] Passage to_source(Passage part) const;
    /// As places in the source.
    [[nodiscard]] std::vector<Passage> sentences() const;

private:
    /// A line break with the indent after it, and the space that stands for it. Chinese needs none.
    struct Join {
        Passage in_source;
        Passage in_text;
    };

    std::string text_;
    std::vector<Join> joins_;
};

/// Whether `next` goes on with a sentence that `line` had no room for, supposing that neither is code.
[[nodiscard]] bool wraps_onto(std::string_view line, std::string_view next);

}  // namespace stemma
