#pragma once

#include "base/json.hpp"
#include "ui/source_bridge.hpp"

// The source editor's part of a frame's input and of its commit. web/types.d.ts has the same shapes.
namespace stemma::platform {

[[nodiscard]] ui::SourceView read_source_view(const Json& json);
[[nodiscard]] ui::SourceEvents read_source_events(const Json& json);
/// Without the text to open, which crosses as bytes.
[[nodiscard]] Json source_json(const ui::SourceRequests& requests);

}  // namespace stemma::platform
