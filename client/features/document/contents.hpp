#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "markdown/block.hpp"
#include "ui/virtual_list.hpp"

namespace stemma::app {

/// A document's headings, with the one that is being read marked: beside the text, or behind a button.
class Contents {
public:
    void set_headings(std::span<const markdown::Block> blocks);
    /// The block of the heading that was picked, once.
    [[nodiscard]] std::optional<std::size_t> take_picked();

    /// Takes the left of `box`, if `spare_width` allows. `reading` is the first block in sight.
    void show(ui::Ui& ui, ui::Rect& box, float spare_width, std::size_t reading);
    /// For a row. Nothing while the list stands beside the text.
    void button(ui::Ui& ui);
    /// The heading that was picked stays marked until then, since the last ones never reach the top.
    void note_scrolling() { kept_.reset(); }

private:
    struct Heading {
        std::size_t block = 0;
        std::string text;
        int depth = 0;
    };

    void list(ui::Ui& ui, ui::Rect box, std::size_t current);
    void entry(ui::Ui& ui, std::size_t index, bool is_current);

    std::vector<Heading> headings_;
    ui::VirtualList list_;
    std::optional<std::size_t> picked_;
    std::optional<std::size_t> kept_;      ///< An index into the headings, as is the next.
    std::optional<std::size_t> followed_;  ///< The one that the list was last scrolled to.
    bool needs_button_ = false;
    bool is_in_dialog_ = false;
    bool current_is_in_sight_ = false;
};

}  // namespace stemma::app
