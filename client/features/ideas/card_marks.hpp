#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/navigation/pane_context.hpp"
#include "ui/widgets.hpp"

// A card's kind, tags and aliases.
namespace stemma::app {

[[nodiscard]] std::string_view kind_label(CardKind kind);
[[nodiscard]] std::vector<std::string_view> kind_labels();

/// For a column. It takes no room for a plain idea.
void marks_line(ui::Ui& ui, CardKind kind, const std::vector<std::string>& tags,
                const std::vector<std::string>& aliases);

/// A labelled row. No kind stands for cards of several.
[[nodiscard]] std::optional<CardKind> kind_row(ui::Ui& ui, std::optional<CardKind> kind);

/// Of one card, it sets them all. Of several, it sets the kind and adds tags.
struct MarksForm {
    std::vector<ArtifactId> cards;  ///< None while it is closed.
    std::optional<CardKind> kind;   ///< As is each of these, missing until the person changes it.
    std::optional<std::string> tags;
    std::optional<std::string> aliases;
};
void marks_dialog(const PaneContext& ctx, MarksForm& form);

}  // namespace stemma::app
