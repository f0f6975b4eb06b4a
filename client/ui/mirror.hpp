#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <imgui.h>

#include "ui/geometry.hpp"
#include "ui/theme.hpp"

// The semantic mirror: transparent DOM elements that lie over the pixels they describe. The pointer, the keyboard,
// screen readers and the browser tests all reach the app through them.
namespace stemma::ui {

/// From ImGui's id stack: a hash of the keys from the root down to a node. Zero is the root.
using NodeId = ImGuiID;

/// Makes a node a real DOM scroller, so wheel, touch, keys and the scrollbar are the browser's own. The view keeps the
/// position: it adds `Ui::scrolled` to it, states it here, and draws its content moved by it.
struct Scroll {
    Size content;
    Point offset;

    bool operator==(const Scroll&) const = default;
};

/// Makes a node a real, visible `<textarea>` or `<input>`.
struct Editor {
    std::string type;  ///< "multiline", or an input's type.
    std::string value;
    std::string placeholder;
    bool drawn = false;  ///< The canvas shows its text, so the element's own is transparent.

    bool operator==(const Editor&) const = default;
};

struct Node {
    std::string role;  ///< An ARIA role; none for plain text or a plain box.
    std::string name;  ///< The accessible name, where `text` does not give it.
    std::string text;  ///< Real DOM text, ahead of any children.
    Rect box;
    TextStyle style;  ///< Lets the DOM text fall where the drawn text does.
    std::string tooltip;
    std::string href;               ///< With role "link": "#/..." within the app; http, https or mailto in a new tab.
    std::string cursor;             ///< A CSS cursor. Controls have theirs already.
    std::vector<std::string> keys;  ///< Shortcuts taken while focus is inside: "Escape", "Mod+a", "Shift+Enter".
    int level = 0;                  ///< Of a heading or a tree item.
    std::optional<bool> selected;   ///< A tab's selection, a radio's or box's check, or otherwise the current item.
    std::optional<bool> expanded;
    bool disabled = false;
    bool focusable = false;   ///< In the Tab order. Controls are already.
    bool autofocus = false;   ///< Takes focus when it appears.
    bool decorative = false;  ///< Hidden from assistive tools and the Tab order, yet clickable.
    bool clips = false;       ///< Children neither show nor catch clicks outside `box`.
    bool zooms = false;       ///< Takes pinches, and the wheel with Ctrl, as `Events::zoom`.
    /// If not 0, files that come to its layer arrive as `Events::files`, read up to this size.
    std::size_t file_bytes = 0;
    std::size_t picture_bytes = 0;  ///< The same for those that are no text.
    std::optional<Scroll> scroll;
    std::optional<Editor> editor;

    bool operator==(const Node&) const = default;
};

/// A node in its tree. Its box is relative to its parent's content, so scrolling changes no child.
struct PlacedNode {
    Node node;
    NodeId parent = 0;
    std::vector<NodeId> children;

    bool operator==(const PlacedNode&) const = default;
};

/// The root's children are layers: the page, then each open dialog or menu. Only the last one takes input.
using Tree = std::unordered_map<NodeId, PlacedNode>;

struct TreeChanges {
    std::vector<NodeId> removed;
    std::vector<NodeId> updated;  ///< New or different.
};

/// Makes `mirrored` the same as `tree`, and says what that took.
[[nodiscard]] TreeChanges catch_up(Tree& mirrored, const Tree& tree);

}  // namespace stemma::ui
