#pragma once

#include "base/json.hpp"
#include "ui/input.hpp"

// A frame's input and output in the shapes that web/types.d.ts describes.
namespace stemma::platform {

[[nodiscard]] ui::Input read_input(const Json& json);
/// Brings `input` up to date when no more has happened than that time has passed and lists were scrolled.
void read_motion(const Json& json, ui::Input& input);
/// What the DOM must do to show `tree`. Afterwards `mirrored` is that tree.
[[nodiscard]] Json commit_json(ui::Tree& mirrored, const ui::Tree& tree, const ui::Requests& requests);

}  // namespace stemma::platform
