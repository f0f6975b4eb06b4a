#pragma once

#include <map>
#include <string>
#include <vector>

#include "ui/ui.hpp"

namespace stemma::app {

/// The strip beside a text in which notes stand, each as near to its passage as the others allow.
class Margin {
public:
    static constexpr float width = 288;
    /// Under the text, for the notes on its last lines.
    static constexpr float room_at_end = 200;

    struct Note {
        std::string key;
        float wanted = 0;        ///< The top of its passage.
        bool is_active = false;  ///< The others make way for it.
        ui::Body body;
    };

    /// Whether a text in `box` has room for one.
    [[nodiscard]] static bool fits(ui::Rect box);

    void show(ui::Ui& ui, ui::Rect box, std::vector<Note> notes);

private:
    std::map<std::string, float> shifts_;  ///< How far below its passage each note last stood.
};

}  // namespace stemma::app
