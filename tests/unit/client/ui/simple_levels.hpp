#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

#include "ui/direction.hpp"

namespace stemma::ui {

/// Stands in for the browser's bidirectional algorithm, which tests/browser compares with Chromium's.
/// It knows ASCII letters, which run rightwards, and takes all that is not ASCII to run leftwards.
inline std::vector<Level> simple_levels(std::string_view text) {
    const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; };
    std::vector<Level> levels;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        const auto runs_left = [](const auto& letter, const auto& none, bool otherwise) {
            return letter == none ? otherwise : static_cast<unsigned char>(*letter) >= 0x80;
        };
        const bool base = runs_left(std::ranges::find_if(line, is_letter), line.end(), false);
        for (auto at = line.begin(); at != line.end(); ++at) {
            const bool before =
                runs_left(std::find_if(std::reverse_iterator(at + 1), line.rend(), is_letter), line.rend(), base);
            const bool after = runs_left(std::find_if(at, line.end(), is_letter), line.end(), base);
            const bool leftwards = before == after ? before : base;
            levels.push_back({static_cast<std::uint8_t>(leftwards ? 1 : 2 * static_cast<int>(base)),
                              static_cast<std::uint8_t>(base)});
        }
        text.remove_prefix(line.size());
    }
    return levels;
}

}  // namespace stemma::ui
