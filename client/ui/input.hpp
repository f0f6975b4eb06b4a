#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ui/geometry.hpp"
#include "ui/mirror.hpp"
#include "ui/source_bridge.hpp"

namespace stemma {
class Normalizer;
}
namespace stemma::markdown {
class Diagrams;
class Highlighter;
}  // namespace stemma::markdown

namespace stemma::ui {

/// What a finger does besides clicking and scrolling. A node takes these among its keys; `Pointer` says where.
namespace gesture {
inline constexpr std::string_view long_press = "LongPress";
inline constexpr std::string_view grab = "Grab";  ///< The finger then moves the pointer, and does not scroll.
}  // namespace gesture

/// The main mouse button, or a finger in a gesture.
struct Pointer {
    Point position;
    bool down = false;
    bool shift = false;
    bool hovers = false;  ///< It is a mouse, and over the page.
};

struct Zoom {
    NodeId target = 0;
    float factor = 1;
    Point center;
};

/// One that the person has dropped, pasted or picked.
struct InputFile {
    std::string name;
    std::uint64_t bytes = 0;
    std::optional<std::string> text;  ///< Missing if it is larger than `Node::file_bytes`, or not UTF-8.
    std::string base64;  ///< Of what is no text, if it is within `Node::picture_bytes` or could be shrunk to that.
};

/// What happened since the last pass. One pass sees it.
struct Events {
    NodeId clicked = 0;
    int presses = 0;    ///< The button went down at `Pointer::position`: 1, or 2 and 3 for a double and triple click.
    bool copy = false;  ///< The person asked to copy, outside any field. Answer with `Ui::copy`.
    NodeId key_target = 0;
    std::string key;
    NodeId edited = 0;
    std::string value;
    bool composing = false;  ///< Part of `value` is still with the IME. Another edit follows when it is done.
    std::unordered_map<NodeId, Point> scrolled;
    Zoom zoom;
    std::vector<InputFile> files;
    SourceEvents source;
};

/// Part of a field's text, in UTF-8 bytes.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Everything that a pass knows of the browser.
struct Input {
    Size page;
    float pixel_ratio = 1;
    bool dark = false;
    bool touch = false;
    bool reduced_motion = false;
    int minutes_east_of_utc = 0;
    double time_ms = 0;  ///< Steady, for animation.
    Pointer pointer;
    std::vector<NodeId> focused;  ///< The node with focus, and its ancestors.
    TextRange selection;          ///< In the field with focus; empty for a caret.
    SourceView source;
    Events events;
    markdown::Highlighter* highlighter = nullptr;  ///< Without one, code has no colours.
    markdown::Diagrams* diagrams = nullptr;        ///< Without them, Mermaid is shown as code.
    const Normalizer* normalizer = nullptr;        ///< Needed only once something is looked for.
};

/// A file for the person to keep or to print. A long one comes in pieces.
struct Download {
    enum class Kind {
        file,
        page,        ///< A session's elements, which the browser puts the app around.
        printout,    ///< HTML, under its title.
        unfinished,  ///< The browser holds it in place of any other.
    };

    std::string name;
    std::string bytes;
    Kind kind = Kind::file;
    bool continues = false;  ///< Its bytes follow those of the unfinished one.
    std::string failure;     ///< For a page: what to say if the app's files cannot be had.
};

/// What passes ask of the browser.
struct Requests {
    NodeId focus = 0;
    bool select_all = false;  ///< In the field that gets focus.
    SourceRequests source;
    std::optional<std::string> copy;
    std::vector<Download> downloads;
    bool pick_files = false;
    std::vector<std::string> announcements;
    std::optional<double> frame_in_ms;

    [[nodiscard]] bool is_empty() const {
        return focus == 0 && !copy && downloads.empty() && !pick_files && announcements.empty() && !frame_in_ms &&
               source.is_empty();
    }
};

}  // namespace stemma::ui
