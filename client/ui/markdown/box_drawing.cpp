#include "ui/markdown/box_drawing.hpp"

#include <algorithm>

#include "markdown/characters.hpp"

namespace stemma::markdown {
namespace {

constexpr char32_t first_box_drawing = 0x2500;
constexpr char no_arm = '0', heavy_arm = '2', double_arm = '3';

/// The left, upper, right and lower arm of each character: none, light, heavy or double.
/// Dashes and diagonals have none here, and are left to the font.
constexpr std::string_view arm_table =
    "1010 2020 0101 0202 0000 0000 0000 0000 0000 0000 0000 0000 0011 0021 0012 0022 "   // ─ to ┏
    "1001 2001 1002 2002 0110 0120 0210 0220 1100 2100 1200 2200 0111 0121 0211 0112 "   // ┐ to ┟
    "0212 0221 0122 0222 1101 2101 1201 1102 1202 2201 2102 2202 1011 2011 1021 2021 "   // ┠ to ┯
    "1012 2012 1022 2022 1110 2110 1120 2120 1210 2210 1220 2220 1111 2111 1121 2121 "   // ┰ to ┿
    "1211 1112 1212 2211 1221 2112 1122 2221 2122 2212 1222 2222 0000 0000 0000 0000 "   // ╀ to ╏
    "3030 0303 0031 0013 0033 3001 1003 3003 0130 0310 0330 3100 1300 3300 0131 0313 "   // ═ to ╟
    "0333 3101 1303 3303 3031 1013 3033 3130 1310 3330 3131 1313 3333 0011 1001 1100 "   // ╠ to ╯
    "0110 0000 0000 0000 1000 0100 0010 0001 2000 0200 0020 0002 1020 0102 2010 0201 ";  // ╰ to ╿

/// From a double line's middle to each of its rails.
constexpr float rail_offset = 1;

/// How far from the middle of the cell a rail starts, so that it turns corners without crossing another.
float rail_start(char beside, char across) {
    return beside == double_arm ? rail_offset : across == double_arm ? -rail_offset : 0;
}

/// One stroke of an arm, from `start` beyond the middle of `cell` out to its edge, and `aside` from its axis.
ui::Rect rail(ui::Rect cell, std::size_t arm, float aside, float start, float thickness) {
    const ui::Point middle{cell.center().x - 0.5F, cell.center().y};
    switch (arm) {
        case 0: return {cell.x, middle.y + aside, middle.x + 1 - start - cell.x, thickness};
        case 1: return {middle.x + aside, cell.y, thickness, middle.y + 1 - start - cell.y};
        case 2: return {middle.x + start, middle.y + aside, cell.right() - middle.x - start, thickness};
        default: return {middle.x + aside, middle.y + start, thickness, cell.bottom() - middle.y - start};
    }
}

}  // namespace

std::vector<ui::Rect> box_drawing_strokes(std::string_view character, ui::Rect cell) {
    constexpr std::size_t entry_size = 5;
    const std::size_t index = first_code_point(character) - first_box_drawing;
    if (index >= arm_table.size() / entry_size) return {};
    const std::string_view arms = arm_table.substr(index * entry_size, 4);

    std::vector<ui::Rect> strokes;
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        const bool is_level = arm % 2 == 0;
        const char before = arms[is_level ? 1 : 0];
        const char after = arms[is_level ? 3 : 2];
        if (arms[arm] == double_arm) {
            strokes.push_back(rail(cell, arm, -rail_offset, rail_start(before, after), 1));
            strokes.push_back(rail(cell, arm, rail_offset, rail_start(after, before), 1));
        } else if (arms[arm] != no_arm) {
            const bool passes_through = arms[(arm + 2) % 4] != no_arm;
            const float start = std::min(rail_start(before, after), rail_start(after, before));
            strokes.push_back(rail(cell, arm, 0, passes_through ? 0 : start, arms[arm] == heavy_arm ? 2 : 1));
        }
    }
    return strokes;
}

}  // namespace stemma::markdown
