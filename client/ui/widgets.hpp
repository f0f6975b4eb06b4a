#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/ui.hpp"

// The widget kit. Each call takes the next place in the current column or row, draws itself, adds its mirror node
// and returns what the person did to it.
namespace stemma::ui {

// Text and status.

struct TextOptions {
    TextStyle style = type::small;
    Color color = color::text;
    bool single_line = false;  ///< Cut with an ellipsis instead of wrapped.
    int heading_level = 0;
    bool struck = false;
};
inline constexpr TextOptions muted_text{.color = color::muted};
inline constexpr TextOptions muted_line{.color = color::muted, .single_line = true};
inline constexpr TextOptions caption_text{.style = type::caption, .color = color::muted};

void text(Ui& ui, std::string_view content, const TextOptions& options = {});
/// Only paints: as much of `text` as fits at the left of `line`, which loses that room and a gap.
void write_fitted(Ui& ui, Rect& line, const TextStyle& style, Color ink, std::string_view text);
void heading(Ui& ui, std::string_view content, int level = 2);
void icon(Ui& ui, Icon icon, Color color = color::muted, float size = icon_size);
void divider(Ui& ui);
/// Empty room in a column, on top of its gaps.
void gap(Ui& ui, float height);

enum class Tone { neutral, accent, success, warning, danger };
[[nodiscard]] Color tone_color(Tone tone);

void badge(Ui& ui, std::string_view label, Tone tone = Tone::neutral, Icon icon = {});
/// Turns for as long as it is in sight, with `label` beside it.
void spinner(Ui& ui, std::string_view label);
void progress_bar(Ui& ui, std::string_view name, float share_done);

// Controls.

enum class ButtonKind { secondary, primary, ghost, danger };
struct ButtonOptions {
    ButtonKind kind = ButtonKind::secondary;
    Icon icon;
    bool icon_only = false;  ///< The label becomes its name and tooltip.
    bool wide = false;       ///< Fills the column.
    bool disabled = false;
    bool autofocus = false;
    bool quiet = false;  ///< Drawn only while it is hovered or has focus.
    std::optional<bool> expanded;
    std::string_view key;  ///< Defaults to the label. Set it to keep focus while the label changes.
    bool small = false;
    std::string_view name;  ///< Its accessible name and tooltip, where the label says too little.
};
[[nodiscard]] bool button(Ui& ui, std::string_view label, const ButtonOptions& options = {});
[[nodiscard]] bool icon_button(Ui& ui, std::string_view name, Icon icon, bool disabled = false);

/// Returns the index of the tab that was picked.
[[nodiscard]] std::optional<std::size_t> tabs(Ui& ui, std::string_view name,
                                              const std::vector<std::string_view>& labels, std::size_t current);

struct Choice {
    std::string_view label;  ///< Its whole accessible name.
    std::string_view description;
    bool is_current = false;  ///< For a button: it leads to where the person is.
};
/// A card that acts at once, like a button.
[[nodiscard]] bool choice_button(Ui& ui, const Choice& choice, bool disabled = false);
/// Cards of which one is checked. Returns the index of the one that was picked. With `min_width`, as many as fit
/// stand side by side.
[[nodiscard]] std::optional<std::size_t> radio_cards(Ui& ui, std::string_view name, const std::vector<Choice>& choices,
                                                     std::optional<std::size_t> current, float min_width = 0);
/// The same for a few short labels, side by side.
[[nodiscard]] std::optional<std::size_t> segments(Ui& ui, std::string_view name,
                                                  const std::vector<std::string_view>& labels, std::size_t current);

/// Returns whether it was toggled.
[[nodiscard]] bool checkbox(Ui& ui, std::string_view label, bool checked);

/// One-line rows that act at once, of which one may be marked. Returns the index of the one that was picked.
[[nodiscard]] std::optional<std::size_t> option_list(Ui& ui, std::string_view name, std::span<const std::string> labels,
                                                     Icon icon, std::optional<std::size_t> marked);

struct DisclosureOptions {
    Icon icon;
    std::string_view detail;  ///< Muted, after the label; not part of the name.
    std::string_view key;
};
/// The line that opens and closes a section; the caller draws the section. Returns whether it was toggled.
[[nodiscard]] bool disclosure(Ui& ui, std::string_view label, bool open, const DisclosureOptions& options = {});

// Fields.

struct FieldOptions {
    std::string_view placeholder;
    std::size_t max_lines = 1;  ///< Above one it grows with its text, and Shift+Enter breaks a line.
    std::size_t min_lines = 1;
    TextStyle style = type::body;
    bool submits = true;    ///< If not, Enter breaks a line.
    bool in_place = false;  ///< The canvas draws its text until it has focus, so that both scroll as one.
    bool password = false;
    bool labelled = true;  ///< Shows its name above it.
    bool framed = true;
    bool autofocus = false;
};
struct FieldResult {
    NodeId id = 0;
    bool changed = false;
    bool submitted = false;              ///< Enter, outside a composition.
    std::optional<TextRange> selection;  ///< While it has focus.
};
FieldResult text_field(Ui& ui, std::string_view name, std::string& value, const FieldOptions& options = {});

// Containers.

struct CardOptions {
    std::string_view name;  ///< Makes it a named group.
    Color fill = color::raised;
    std::optional<Color> border = color::divider;
    float padding = space::lg;
    float gap = space::sm;
    float radius = radius::card;
};
inline constexpr CardOptions quiet_card{.fill = color::panel, .border = std::nullopt, .padding = space::md};

void card(Ui& ui, const CardOptions& options, const BodyRef& body);
/// Takes the next place in the column for `body`, as the children of `node`.
NodeId region(Ui& ui, std::string_view key, Node node, const BodyRef& body);
/// A region that is only a named group.
void group(Ui& ui, std::string_view name, const BodyRef& body);

/// A tinted message with `actions` at its end. A `danger` banner is an alert; the others are statuses.
void banner(Ui& ui, Tone tone, std::string_view message, const BodyRef& actions = {});
/// A `danger` banner, unless there is no `problem`.
void problem_banner(Ui& ui, std::string_view problem);
/// A banner with a button that dismisses it, after any other `actions`. Returns whether that was pressed.
[[nodiscard]] bool dismissible_banner(Ui& ui, Tone tone, std::string_view message, const BodyRef& actions = {});

/// A heading, a sentence and perhaps an action, in the middle of `box`.
void empty_state(Ui& ui, Rect box, Icon icon, std::string_view title, std::string_view sentence,
                 const BodyRef& action = {});

struct ScrollOptions {
    float padding = space::lg;
    float gap = space::sm;
    float max_width = prose_width;
    bool middle = false;  ///< Content shorter than the box sits in its middle.
};
void scroll_area(Ui& ui, std::string_view key, Rect box, const ScrollOptions& options, const BodyRef& body);

// Popups.

struct DialogOptions {
    float width = 440;
    bool close_button = true;
    Body footer;  ///< Stays in sight while the rest scrolls.
};
/// A modal dialog, open for as long as it is called. Returns whether the person dismissed it.
[[nodiscard]] bool dialog(Ui& ui, std::string_view title, const DialogOptions& options, const BodyRef& body);
/// A dialog's last row: buttons at its right edge.
void dialog_buttons(Ui& ui, const BodyRef& buttons);

struct MenuItem {
    std::string_view label;
    Icon icon;
    bool danger = false;
};
/// An icon button that opens a menu. Returns the index of the item that was picked.
/// While `quiet` the button is drawn only when it has focus or its menu is open.
[[nodiscard]] std::optional<std::size_t> menu_button(Ui& ui, std::string_view name, const std::vector<MenuItem>& items,
                                                     bool quiet = false);

}  // namespace stemma::ui
