#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "features/editing/editor.hpp"

// How a document and a card ask "Why is this here?".
namespace stemma::app {

inline constexpr std::string_view why_key = "Mod+Shift+H";
inline constexpr ui::Icon why_icon = ui::Icon{"route"};

struct ExplainSentence {
    ArtifactId artifact_id;
    VersionId version_id;
    std::optional<std::size_t> offset;  ///< In its body. Without one, the person picks from its title and sentences.
};

/// For a row: it is there while something is selected in the editor.
void why_button(const PaneContext& ctx, const Artifact& artifact, const EditorState& editor);

}  // namespace stemma::app
