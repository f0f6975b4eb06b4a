#include "text/stem.hpp"

#include <cstddef>
#include <string_view>

namespace stemma {

std::string stem_of(std::string word) {
    constexpr std::size_t least_bytes = 4;
    for (const std::string_view ending : {"ations", "ation", "ing", "ies", "ion", "ed", "es", "ly", "e", "s", "y"}) {
        if (!word.ends_with(ending) || word.size() < least_bytes + ending.size() || word.ends_with("ss")) continue;
        word.resize(word.size() - ending.size());
        break;
    }
    return word;
}

}  // namespace stemma
