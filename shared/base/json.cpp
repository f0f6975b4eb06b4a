#include "base/json.hpp"

#include <fmt/format.h>

namespace stemma {
namespace {

// A scan rather than a parser callback: the callback rescans each parent, which is quadratic.
bool nests_deeper_than(std::string_view text, std::size_t max_depth) {
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (c == '\\') ++i;
        } else if (c == '[' || c == '{') {
            if (++depth > max_depth) return true;
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return false;
}

}  // namespace

Result<Json> parse_json(std::string_view text, std::size_t max_depth) {
    if (nests_deeper_than(text, max_depth)) {
        return refuse(ErrorCode::json_too_deep,
                      fmt::format("The JSON nests deeper than the limit of {} levels (json_depth).", max_depth));
    }
    // The parser would take a raw NUL for the end of the input.
    Json value = text.contains('\0') ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
    if (value.is_discarded()) return refuse(ErrorCode::invalid_json);
    return value;
}

std::string dump_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

const Json& member(const Json& object, std::string_view key) {
    static const Json null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

std::string text_member(const Json& object, std::string_view key) {
    const Json& value = member(object, key);
    return value.is_string() ? value.get<std::string>() : std::string();
}

std::uint64_t count_member(const Json& object, std::string_view key) {
    const Json& value = member(object, key);
    return value.is_number_unsigned() ? value.get<std::uint64_t>() : 0;
}

}  // namespace stemma
