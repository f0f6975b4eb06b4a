#include "base/json.hpp"

#include "base/json_scanner.hpp"

namespace stemma {

// A scan rather than a parser callback: the callback rescans each parent, which is quadratic.
Result<Json> parse_json(std::string_view text, std::size_t max_depth) {
    return scan_json(text).check_depth(max_depth).and_then([&] { return parse_scanned_json(text); });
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
