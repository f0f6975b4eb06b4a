#pragma once

#include <string_view>

#include "features/versions/marked_text.hpp"
#include "ui/virtual_list.hpp"
#include "ui/words.hpp"

namespace stemma::app {

/// A dialog that shows how two texts differ.
class Comparison {
public:
    struct Labels {
        std::string_view title;
        Phrase removed;
        Phrase added;
    };

    void open(const Labels& labels, std::string_view before, std::string_view after);
    /// A further pair, under a heading.
    void add(std::string_view heading, std::string_view before, std::string_view after);
    /// Draws nothing while it is closed.
    void show(ui::Ui& ui);

private:
    void paragraphs(ui::Ui& ui);

    Labels labels_;
    MarkedText text_;
    ui::VirtualList list_;
};

}  // namespace stemma::app
