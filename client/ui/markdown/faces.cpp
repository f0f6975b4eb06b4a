#include "ui/markdown/faces.hpp"

#include <cmath>

namespace stemma::markdown {
namespace {

ui::TextStyle style_of_scale(Scale scale) {
    switch (scale) {
        case Scale::small: return ui::type::small;
        case Scale::code: return ui::type::code;
        case Scale::subheading: return ui::type::heading;
        case Scale::heading: return ui::type::section;
        case Scale::title: return ui::type::title;
        case Scale::body: break;
    }
    return ui::type::body;
}

}  // namespace

ui::TextStyle style_of(Face face) {
    ui::TextStyle style = style_of_scale(face.scale);
    if (face.marks.bold) style.weight = ui::type::heading.weight;
    style.italic = face.marks.italic;
    if (face.marks.raised) style.size = ui::type::caption.size;
    if (face.marks.code) {
        // Monospace letters look larger than others of the same size.
        style.size = std::round(style.size * 0.875F);
        style.mono = true;
    }
    return style;
}

float FontMeasurer::width(std::string_view text, Face face) const {
    if (last_advances_.empty() || face != last_face_) {
        last_face_ = face;
        last_advances_ = fonts_.letter_advances(style_of(face), {});
    }
    float width = 0;
    for (const unsigned char letter : text) {
        if (letter >= last_advances_.size() || last_advances_[letter] == 0) return fonts_.measure(style_of(face), text);
        width += last_advances_[letter];
    }
    return width;
}

}  // namespace stemma::markdown
