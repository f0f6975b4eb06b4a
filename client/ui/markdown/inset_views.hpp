#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/markdown/diagrams.hpp"
#include "ui/markdown/wrap.hpp"
#include "ui/ui.hpp"

namespace stemma::markdown {

/// Where a page belongs, for its pictures and its links.
struct PageHome {
    std::string session_id;
    std::string document_id;
    std::function<std::string(std::string_view anchor)> address_of;  ///< In the app, from its `#` on.
    std::string origin;                                              ///< Without one, no link can be copied.
    bool may_tick = false;
};

/// The formulas and pictures of one block, as far as they have arrived.
class InsetViews {
public:
    /// Returns whether their sizes have changed.
    bool update(const ui::Input& input, const Block& block, const PageHome& home);

    [[nodiscard]] const std::vector<InsetSize>& sizes() const { return sizes_; }
    [[nodiscard]] bool has_failed(std::size_t inset) const;
    /// A formula takes the colour of its text.
    void paint(ui::Ui& ui, std::size_t inset, ui::Rect box, ui::Color color) const;

private:
    std::vector<std::optional<Diagram>> drawn_;
    std::vector<InsetSize> sizes_;
    double next_look_ms_ = 0;
};

/// Draws a picture of `Diagrams` with one texel for each device pixel.
void paint_picture(ui::Ui& ui, int picture, ui::Rect box, ui::Color tint = ui::color::paper);

}  // namespace stemma::markdown
