#include "ui/markdown/inset_views.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "markdown/addresses.hpp"

namespace stemma::markdown {
namespace {

InsetSize size_of(const Inset& inset, const std::optional<Diagram>& drawn) {
    if (!drawn || drawn->outcome != Diagram::Outcome::drawn) return {};
    const float scale = inset.width > 0 ? static_cast<float>(inset.width) / std::max(drawn->size.width, 1.F) : 1;
    return {drawn->size.width * scale, drawn->size.height * scale, drawn->depth};
}

}  // namespace

bool InsetViews::update(const ui::Input& input, const Block& block, const PageHome& home) {
    // A file may change, and what failed may mend. The browser decides when to try again.
    constexpr double look_interval_ms = 2000;
    if (input.diagrams == nullptr || input.time_ms < next_look_ms_) return false;
    drawn_.resize(block.insets.size());
    std::vector<InsetSize> sizes;
    next_look_ms_ = input.time_ms + look_interval_ms;
    for (std::size_t index = 0; index < block.insets.size(); ++index) {
        const Inset& inset = block.insets[index];
        std::optional<Diagram>& drawn = drawn_[index];
        if (inset.kind == Inset::Kind::picture || !drawn || drawn->outcome == Diagram::Outcome::not_loaded) {
            auto fresh = input.diagrams->draw_inset(inset_key(inset, home.document_id), home.session_id);
            if (!fresh) next_look_ms_ = 0;
            if (fresh) drawn = std::move(fresh);
        }
        sizes.push_back(size_of(inset, drawn));
    }
    return std::exchange(sizes_, sizes) != sizes;
}

bool InsetViews::has_failed(std::size_t inset) const {
    if (inset >= drawn_.size()) return false;
    const std::optional<Diagram>& drawn = drawn_[inset];
    return drawn && drawn->outcome != Diagram::Outcome::drawn;
}

void InsetViews::paint(ui::Ui& ui, std::size_t inset, ui::Rect box, ui::Color color) const {
    if (const std::optional<Diagram>& drawn = drawn_.at(inset)) paint_picture(ui, drawn->picture, box, color);
}

void paint_picture(ui::Ui& ui, int picture, ui::Rect box, ui::Color tint) {
    Diagrams* diagrams = ui.input().diagrams;
    if (diagrams == nullptr || ui.measuring() || !ui.paint().visible().overlaps(box)) return;
    // A larger picture is stretched: not every device takes a larger texture.
    constexpr float most_pixels = 4096;
    const float ratio = std::min(ui.input().pixel_ratio, most_pixels / std::max(box.width, box.height));
    const auto pixels = [&](float length) { return std::max(1.F, std::round(length * ratio)); };
    ui.paint().picture(
        {box.x, box.y, pixels(box.width) / ratio, pixels(box.height) / ratio},
        diagrams->texture(picture, static_cast<int>(pixels(box.width)), static_cast<int>(pixels(box.height))), tint);
}

}  // namespace stemma::markdown
