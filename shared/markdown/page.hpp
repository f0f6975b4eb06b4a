#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "markdown/source_map.hpp"

// What a page shows that its source does not spell out.
namespace stemma::markdown {

struct PageLabels {
    std::array<std::string_view, 5> alerts{"Note", "Tip", "Important", "Warning", "Caution"};
    std::string_view details = "Details";  ///< For a `<details>` that names no summary.
    std::string_view comment = "Hidden comment";
};

/// `parse_mapped` of a page, in the reader's language.
[[nodiscard]] Mapped parse_page(std::string_view source, const PageLabels& labels);

/// Models read an HTML comment, so a page never drops one. It is a fold: a sign, and then the comment as it was typed.
[[nodiscard]] inline bool is_comment_sign(const Block& block) {
    return block.is_as_typed && block.purpose == Purpose::summary;
}
[[nodiscard]] inline bool is_folded_comment(const Block& block) { return block.is_as_typed && block.nesting.folds > 0; }

/// A numbered task keeps its number as its marker, so its box is the start of its text.
inline constexpr Range numbered_box{0, 3};
/// Nothing unless the block is such a task.
[[nodiscard]] inline std::optional<bool> is_numbered_task_done(const Block& block) {
    if (block.nesting.marker != Marker::number || block.kind != BlockKind::paragraph ||
        block.purpose != Purpose::none || block.runs.empty() || block.runs.front().marks != Marks{} ||
        block.runs.front().link != no_link)
        return std::nullopt;
    if (block.text.starts_with("[x] ") || block.text.starts_with("[X] ")) return true;
    return block.text.starts_with("[ ] ") ? std::optional(false) : std::nullopt;
}

}  // namespace stemma::markdown
