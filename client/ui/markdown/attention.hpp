#pragma once

#include "ui/markdown/marks.hpp"

namespace stemma::markdown {

/// A change, a comment or a finding, which no fold may keep from the reader.
[[nodiscard]] inline bool calls_for_attention(const MarkLook& look) {
    return look.tinted || look.underline == Underline::wavy;
}

}  // namespace stemma::markdown
