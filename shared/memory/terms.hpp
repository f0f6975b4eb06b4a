#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace stemma {

/// Visits the stem of each word, and each pair of neighbouring Chinese characters.
void for_each_term(std::string_view text, const std::function<void(const std::string&)>& visit);

}  // namespace stemma
