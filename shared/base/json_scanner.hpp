#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "base/json.hpp"

namespace stemma {

/// Follows JSON text a byte at a time, without parsing it, to learn what parsing it would cost.
struct JsonScanner {
    std::size_t depth = 0;
    std::size_t deepest = 0;
    std::size_t values = 1;  ///< An empty array or object counts twice.
    bool in_string = false;
    bool escaped = false;

    /// Whether `c` ends the outermost array or object.
    bool scan(char c) {
        if (in_string) {
            in_string = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (c == '"') {
            in_string = true;
        } else if (c == ',') {
            ++values;
        } else if (c == '{' || c == '[') {
            ++values;
            deepest = std::max(deepest, ++depth);
        } else if ((c == '}' || c == ']') && depth > 0) {
            return --depth == 0;
        }
        return false;
    }

    /// Whether the next byte is in no string, array or object.
    [[nodiscard]] bool is_outside() const { return depth == 0 && !in_string; }
    [[nodiscard]] Result<> check_depth(std::size_t max_depth) const;
};

[[nodiscard]] JsonScanner scan_json(std::string_view text);

/// `parse_json` for a text that has passed `check_depth`.
[[nodiscard]] Result<Json> parse_scanned_json(std::string_view text);

}  // namespace stemma
