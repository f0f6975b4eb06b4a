#pragma once

#include <span>

#include "ui/fonts.hpp"
#include "ui/markdown/wrap.hpp"

namespace stemma::markdown {

[[nodiscard]] ui::TextStyle style_of(Face face);

class FontMeasurer final : public Measurer {
public:
    explicit FontMeasurer(ui::Fonts& fonts) : fonts_(fonts) {}

    [[nodiscard]] float width(std::string_view text, Face face) const override;
    [[nodiscard]] float line_height(Scale scale) const override { return style_of({.scale = scale}).line_height; }
    [[nodiscard]] ui::BidiLevels directions(std::string_view text) const override { return fonts_.directions(text); }

private:
    ui::Fonts& fonts_;
    /// Words mostly follow others in the same face, whose letters then need no looking up.
    mutable Face last_face_;
    mutable std::span<const float> last_advances_;
};

}  // namespace stemma::markdown
