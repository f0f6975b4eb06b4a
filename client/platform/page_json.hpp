#pragma once

#include "base/json.hpp"
#include "ui/input.hpp"

// A frame's input and output in the shapes that web/types.d.ts describes.
namespace stemma::platform {

[[nodiscard]] ui::Input read_input(const Json& json);
/// Brings `input` up to date when no more has happened than that time has passed and lists were scrolled.
void read_motion(const Json& json, ui::Input& input);
[[nodiscard]] Json commit_json(const ui::Tree& before, const ui::Tree& after, const ui::Requests& requests);

}  // namespace stemma::platform
