#pragma once

#include <any>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ui/body.hpp"
#include "ui/context.hpp"
#include "ui/fonts.hpp"
#include "ui/input.hpp"
#include "ui/mirror.hpp"
#include "ui/painter.hpp"

namespace stemma::ui {

struct ColumnOptions {
    float gap = space::sm;
    bool centered = false;  ///< Centres each item, and each line of text.
};

struct RowOptions {
    float gap = space::sm;
    float min_height = 0;
    bool wraps = false;
    bool top = false;  ///< Items hang from the top instead of being centred.
};

/// Runs the views, each pass in one Dear ImGui frame. It adds what ImGui lacks: rows and columns that are measured
/// first, and the mirror. The widgets in ui/widgets.hpp are built on it.
class Ui {
public:
    explicit Ui(GlyphSource& glyphs);

    /// Runs `views` over the whole page. Afterwards ImGui holds the draw data and `tree()` the mirror.
    void pass(const Input& input, const BodyRef& views);
    /// Whether another pass would look the same. ImGui shows a new popup, or a new hovered item, one frame later.
    [[nodiscard]] bool is_settled() const { return is_settled_; }
    [[nodiscard]] const Tree& tree() const { return tree_; }
    [[nodiscard]] Requests take_requests();

    // While a list scrolls or a reply streams, only the part that moves is run, and the mirror stays as it is.

    /// Runs `body` now, and keeps it until the next whole pass: it must capture nothing that ends sooner.
    /// No part lies in another, or in a popup.
    void part(std::string_view name, Body body);
    /// Says that what this part shows has changed, and nothing else has.
    void mark_changed(std::string_view name);
    /// Not under a dialog, nor where the browser draws something itself that would be left behind: a field or the
    /// focus ring.
    [[nodiscard]] bool allows_partial_pass(const Events& events) const;
    /// Runs the parts that have changed or were scrolled. If it returns false, a whole pass must follow at once.
    [[nodiscard]] bool partial_pass(const Input& input);

    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] Painter& paint() { return painter_; }
    [[nodiscard]] const Input& input() const { return input_; }
    [[nodiscard]] Rect page() const { return {0, 0, input_.page.width, input_.page.height}; }
    [[nodiscard]] float control_height() const { return input_.touch ? 44 : 32; }

    // Layout. Widgets take their place from the innermost column or row.

    /// Lays `body` out downwards from the top of `box`, outside the current flow. Returns the height used.
    float column_at(Rect box, ColumnOptions options, const BodyRef& body);
    void column(ColumnOptions options, const BodyRef& body);
    void row(RowOptions options, const BodyRef& body);
    /// In a row: a column as wide as the other items leave. Without a body it pushes them apart.
    void stretch(const BodyRef& body = [] {}, ColumnOptions options = {});
    /// The height of `body` as a column. Nothing is drawn or mirrored, and no event is seen.
    [[nodiscard]] float measure(float width, ColumnOptions options, const BodyRef& body);
    [[nodiscard]] bool measuring() const { return painter_.muted; }
    /// Takes the next place in the flow.
    Rect place(Size size);
    [[nodiscard]] float available_width() const;
    [[nodiscard]] bool centered() const { return flow_.centered; }
    [[nodiscard]] bool in_row() const { return flow_.horizontal; }

    // Nodes. Each is an ImGui item, and an element of the mirror. A key tells a node from its siblings and should
    // outlast changes to its content.

    /// Whether nodes reach the mirror. If not, what only it needs may be left out.
    [[nodiscard]] bool mirrors() const { return !measuring() && !is_partial_; }
    /// The id that the next node with `key` gets here. Siblings that share a key are told apart by their order.
    [[nodiscard]] NodeId id(std::string_view key) const;
    /// Adds a node, and makes those that `children` adds its children.
    NodeId node(std::string_view key, Node node, const BodyRef& children = {});
    /// Adds a modal popup over the whole page, and over those added before. A click beside its children is a click on
    /// it. It is open until a pass leaves it out or closes it.
    NodeId popup(std::string_view key, Node node, const BodyRef& children);
    [[nodiscard]] bool is_open(NodeId popup) const;
    void close(NodeId popup) { std::erase(popups_, popup); }
    /// Whether a popup lies over what is being drawn.
    [[nodiscard]] bool covered() const;

    // Input.

    [[nodiscard]] const Events& events() const;
    /// Ask once the node has been added.
    [[nodiscard]] bool clicked(NodeId id) const { return !measuring() && clicked_ == id; }
    /// While the mouse that went down on the node is held: where in the node that was.
    [[nodiscard]] std::optional<Point> held(NodeId id) const;
    [[nodiscard]] bool key_pressed(NodeId id, std::string_view key) const;
    /// Takes `key` from the browser for this pass, wherever focus is on the page. Returns whether it was pressed.
    [[nodiscard]] bool shortcut(std::string_view key);
    [[nodiscard]] Point scrolled(NodeId id) const;
    /// These two also hold for the ancestors of the node in question.
    [[nodiscard]] bool hovered(NodeId id) const;
    [[nodiscard]] bool focused(NodeId id) const;

    // Requests to the browser.

    void focus(NodeId id, bool select_all = false);
    [[nodiscard]] SourceRequests& source_requests() { return requests_.source; }
    void copy(std::string text);
    /// What is about to go to the clipboard.
    [[nodiscard]] const std::optional<std::string>& copied() const { return requests_.copy; }
    void download(Download file);
    void pick_files() { requests_.pick_files = true; }
    /// Says `text` through the polite live region.
    void announce(std::string text);
    /// Frames follow input and state changes by themselves; anything else, such as an animation, asks here.
    void request_frame(double in_ms = 0);

    /// A value that lives for as long as each pass asks for it: a scroll position, a cached layout.
    template <typename T>
    [[nodiscard]] T& local(NodeId id) {
        Local& local = locals_[id];
        local.used |= !is_partial_;
        if (std::any_cast<T>(&local.value) == nullptr) local.value = T{};
        return *std::any_cast<T>(&local.value);
    }

private:
    struct Flow {
        Rect box;
        float gap = 0;
        bool horizontal = false;
        bool centered = false;
        bool wraps = false;
        float line_height = 0;   ///< In a row: what items are centred in.
        float spare_width = -1;  ///< In a row: what `stretch` gets; negative until that is known.
        Point next;              ///< Relative to `box`, as is `used`.
        Size used;
        float tallest = 0;
        bool stretches = false;
    };
    struct Parent {
        NodeId id = 0;
        Point origin;
        bool ignores_pointer = false;
        ImGuiStorage key_uses;  ///< How many children have had each key.
    };
    struct Local {
        std::any value;
        bool used = false;
    };

    struct Part {
        std::string name;
        Body body;
        Parent parent;
        Flow flow;
        Rect clip;
        std::vector<NodeId> scrollers;
        bool has_changed = false;
        bool needs_mirror = false;  ///< The mirror must follow each of its moves.

        [[nodiscard]] bool is_due(const Events& events) const;
    };

    void run_part(std::size_t index);
    void track_in_part(NodeId id, const Node& node);
    Flow run(Flow flow, const BodyRef& body);
    Flow dry_run(Flow flow, const BodyRef& body);
    NodeId claim_id(std::string_view key);
    void add_item(NodeId id, const Node& node);
    void add(NodeId id, const Parent& parent, Node node, const BodyRef& children);

    Context context_;
    Input input_;
    Fonts fonts_;
    Painter painter_;
    Requests requests_;
    Tree tree_;
    Flow flow_;
    Parent parent_;
    NodeId page_id_ = 0;
    NodeId clicked_ = 0;
    std::vector<NodeId> hovered_;  ///< The item that the previous pass found under the mouse, and its ancestors.
    std::vector<NodeId> popups_;   ///< Those of this pass, from the lowest up.
    bool is_settled_ = true;
    std::unordered_map<NodeId, Local> locals_;
    std::vector<Part> parts_;
    Part* part_ = nullptr;  ///< The one that is running.
    int scroller_depth_ = 0;
    int atlas_texture_ = 0;  ///< When the last whole pass began.
    bool is_partial_ = false;
};

}  // namespace stemma::ui
