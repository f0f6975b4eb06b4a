#include "base/json_scanner.hpp"

#include <fmt/format.h>

namespace stemma {

Result<> JsonScanner::check_depth(std::size_t max_depth) const {
    if (deepest <= max_depth) return {};
    return refuse(ErrorCode::json_too_deep,
                  fmt::format("The JSON nests deeper than the limit of {} levels (json_depth).", max_depth));
}

JsonScanner scan_json(std::string_view text) {
    JsonScanner scanner;
    for (const char c : text) scanner.scan(c);
    return scanner;
}

Result<Json> parse_scanned_json(std::string_view text) {
    // The parser would take a raw NUL for the end of the input.
    Json value = text.contains('\0') ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
    if (value.is_discarded()) return refuse(ErrorCode::invalid_json);
    return value;
}

}  // namespace stemma
