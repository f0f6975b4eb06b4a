#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "protocol/code_page.hpp"
#include "references/reference.hpp"
#include "ui/markdown/highlighter.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

/// A file's lines, numbered and coloured, with those that were removed among them. Only those in sight cost a frame.
class CodeLines {
public:
    /// Unless it `keeps_place`, it scrolls to the target.
    void assign(const CodePage& page, const ReferenceTarget& target, bool keeps_place);
    void show(ui::Ui& ui, ui::Rect box, const std::string& name);

private:
    enum class Kind { kept, added, removed };
    struct Row {
        std::size_t number = 0;  ///< 0 if it was removed.
        Passage text;
        Kind kind = Kind::kept;
        bool is_target = false;
    };

    void paint_text(ui::Ui& ui, const Row& row, ui::Point at) const;
    void show_row(ui::Ui& ui, const Row& row, ui::Rect box, float gutter) const;

    std::string language_;
    std::string code_;     ///< The present lines, as the highlighter is given them.
    std::string removed_;  ///< The others.
    std::vector<Row> rows_;
    std::optional<std::vector<markdown::Token>> tokens_;
    std::size_t longest_ = 0;  ///< In bytes.
    std::size_t last_number_ = 0;
    ui::Point offset_;
    std::optional<std::size_t> wanted_row_;
};

}  // namespace stemma::app
