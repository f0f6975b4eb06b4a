#pragma once

#include "base/json.hpp"
#include "ui/input.hpp"

// A frame's input and output in the shapes that web/types.d.ts describes.
namespace stemma::platform {

[[nodiscard]] ui::Input read_input(const Json& json);
[[nodiscard]] Json commit_json(const ui::Tree& before, const ui::Tree& after, const ui::Requests& requests);

}  // namespace stemma::platform
