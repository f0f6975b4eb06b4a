#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "text/passage.hpp"
#include "text/splice.hpp"
#include "ui/geometry.hpp"
#include "ui/mirror.hpp"

// What passes between the views and the source editor, which is CodeMirror (web/editor). Offsets count UTF-8 bytes.
namespace stemma::ui {

/// A passage that stands out in the editor. It follows its text as the person types.
struct SourceMark {
    enum class Look : std::uint8_t { lock, comment, finding, wrong_reference, planned_reference };

    std::string key;
    Passage place;
    Look look = Look::comment;
    std::string title;  ///< Its tooltip, which is also said when the caret enters it.
};

struct MarkInSight {
    std::string key;
    Passage place;  ///< Where typing has taken it.
    Rect box;       ///< On the page.
};

/// How the editor stands at the start of a frame.
struct SourceView {
    enum class Library : std::uint8_t { absent, loading, ready, failed };

    Library library = Library::absent;
    NodeId id = 0;           ///< Of the node that holds the editor, if one does.
    bool composing = false;  ///< An IME has text that the app is not told of yet. Nothing may be written meanwhile.
    Passage selection;       ///< Empty for a caret.
    std::optional<Rect> selection_box;  ///< On the page, unless it is out of sight.
    std::string caret_mark;             ///< The key of the shortest mark that the caret is in.
    std::vector<MarkInSight> marks;     ///< In the order of the text.
    std::size_t top_offset = 0;         ///< Where the first line in sight starts.
    float top_y = 0;
};

/// One that was pasted or dropped into the editor.
struct SourcePicture {
    std::string name;
    std::string media_type;
    std::uint64_t bytes = 0;
    std::string base64;  ///< Empty if it is larger than `SourceSettings::picture_bytes`.
};

struct SourceEvents {
    std::optional<Splice> typed;
    std::string clicked_mark;
    std::vector<SourcePicture> pictures;  ///< They belong at the selection.
};

struct SourceSettings {
    float inset = 0;                ///< From the node's sides to the text.
    std::string active_mark;        ///< The key of the mark that stands out from the others.
    std::size_t picture_bytes = 0;  ///< With 0 the editor takes no pictures.

    bool operator==(const SourceSettings&) const = default;
};

struct SourceOpening {
    NodeId id = 0;
    std::string name;
    std::size_t caret = 0;  ///< Its line goes to the top. In a text that fits, the caret goes to the end instead.
    std::vector<std::pair<std::string, std::string>> phrases;  ///< CodeMirror's own, each with what to say instead.
};

struct SourceReplacement {
    Passage place;
    std::string text;
};

/// The browser carries these out in this order.
struct SourceRequests {
    enum class Load : std::uint8_t { no, when_idle, now };

    Load load = Load::no;
    std::optional<SourceOpening> open;
    std::optional<std::string> text;      ///< For `open`, or as someone else has changed it.
    std::optional<std::string> old_text;  ///< What the editor has until then. Only what differs is touched.
    std::optional<SourceSettings> settings;
    std::optional<std::vector<SourceMark>> marks;
    std::optional<SourceReplacement> replace;  ///< As if it were typed, so Undo takes it back.
    std::optional<Passage> reveal;
    bool find = false;
    bool pick_pictures = false;

    [[nodiscard]] bool is_empty() const {
        return load == Load::no && !text && !settings && !marks && !replace && !reveal && !find && !pick_pictures;
    }
};

}  // namespace stemma::ui
