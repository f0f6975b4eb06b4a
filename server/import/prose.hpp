#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text that is not markdown, written as markdown that shows the same.
namespace stemma {

/// A stretch of a line, in one style.
struct ProseSpan {
    std::string text;
    bool bold = false;
    bool italic = false;
    bool struck = false;
    std::string link;
    bool is_note = false;  ///< The text is a footnote's label, such as `[^1]`.

    [[nodiscard]] bool is_set_like(const ProseSpan& other) const {
        return !is_note && !other.is_note && bold == other.bold && italic == other.italic && struck == other.struck &&
               link == other.link;
    }
};

enum class ProseLine { paragraph, heading };

/// It escapes nothing that would be shown as it is anyway. Emphasis that markdown cannot set is dropped, never a word.
[[nodiscard]] std::string prose_markdown(const std::vector<ProseSpan>& line, ProseLine kind = ProseLine::paragraph);

/// Each line is a paragraph, unless the text is wrapped at a fixed width.
[[nodiscard]] std::string plain_text_markdown(std::string_view text);

}  // namespace stemma
