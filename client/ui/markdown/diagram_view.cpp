#include "ui/markdown/diagram_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/markdown/inset_views.hpp"
#include "ui/markdown/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::markdown {
namespace {

constexpr ui::Size reason_padding{code_padding, ui::space::sm};

}  // namespace

void DiagramView::update(const Block& block, bool dark, Diagrams& diagrams) {
    if (block.text != source_) *this = {};
    if (drawn_dark_ == dark) return;
    source_ = block.text;
    // The other theme's picture stays meanwhile, so that nothing jumps.
    if (auto drawn = diagrams.draw(source_, dark, std::exchange(retries_, false))) {
        diagram_ = std::move(drawn);
        drawn_dark_ = dark;
    }
}

ui::Size DiagramView::picture_size(float room) const {
    constexpr float least_scale = 0.6F;
    constexpr float scale_when_scrolling = 0.7F;
    const ui::Size natural = diagram_ ? diagram_->size : ui::Size{};
    const float fitting = std::min((room - 2 * code_padding) / std::max(natural.width, 1.F), 1.F);
    const float scale = fitting >= least_scale ? fitting : scale_when_scrolling;
    return {std::floor(natural.width * scale) + 2 * code_padding, std::ceil(natural.height * scale) + code_padding};
}

float DiagramView::height(ui::Ui& ui, const BlockLayout& code, float room) const {
    if (shows_picture()) return code_header_height + picture_size(room).height;
    const std::string why = reason();
    if (why.empty()) return code.height;
    const std::size_t lines = ui.fonts().wrap(ui::type::small, why, room - 2 * reason_padding.width).size();
    return code.height + static_cast<float>(lines) * ui::type::small.line_height + 2 * reason_padding.height;
}

std::string DiagramView::reason() const {
    const auto& words = ui::words<ReaderWords>();
    if (!diagram_) return {};
    switch (diagram_->outcome) {
        case Diagram::Outcome::broken: return ui::format(words.diagram_broken, {diagram_->text});
        case Diagram::Outcome::too_slow: return std::string(words.diagram_too_slow);
        case Diagram::Outcome::not_loaded: return std::string(words.diagram_not_loaded);
        case Diagram::Outcome::drawn:
        case Diagram::Outcome::left_out: break;
    }
    return {};
}

void DiagramView::button(ui::Ui& ui) {
    const auto& words = ui::words<ReaderWords>();
    if (!diagram_) return;
    const auto pressed = [&](ui::Phrase name, ui::Icon icon) {
        return ui::button(ui, name, {.kind = ui::ButtonKind::ghost, .icon = icon, .icon_only = true, .key = "figure"});
    };
    const bool may_mend =
        diagram_->outcome == Diagram::Outcome::not_loaded || diagram_->outcome == Diagram::Outcome::too_slow;
    if (may_mend && pressed(words.retry_diagram, ui::Icon{"rotate-ccw"})) {
        retries_ = true;
        drawn_dark_.reset();
    } else if (has_picture() && (shows_source_ ? pressed(words.show_diagram, ui::Icon{"workflow"})
                                               : pressed(words.show_source, ui::Icon{"code"}))) {
        shows_source_ = !shows_source_;
    }
}

void DiagramView::show_picture(ui::Ui& ui, ui::Rect box) const {
    if (!diagram_) return;
    box = box.inset(code_padding, 0);
    box.cut_bottom(code_padding);
    ui.node("picture",
            {.role = "img", .name = ui::format(ui::words<ReaderWords>().diagram, {diagram_->text}), .box = box});
    paint_picture(ui, diagram_->picture, box);
}

void DiagramView::show_reason(ui::Ui& ui, ui::Rect box) const {
    const std::string why = reason();
    if (why.empty()) return;
    ui.paint().fill({box.x, box.y, box.width, 1}, ui::color::divider);
    ui.column_at(box.inset(reason_padding.width, reason_padding.height), {},
                 [&] { ui::text(ui, why, {.color = ui::color::warning}); });
}

}  // namespace stemma::markdown
