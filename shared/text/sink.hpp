#pragma once

#include <functional>
#include <string_view>

namespace stemma {

/// Takes the next piece of a long text. False if no more is wanted.
using TextSink = std::function<bool(std::string_view)>;

}  // namespace stemma
