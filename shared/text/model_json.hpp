#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"

namespace stemma {

/// Finds the answer in a model's reply, which may wrap it in a fence, in sentences or after its thinking:
/// the last outermost JSON object that `is_answer` accepts.
[[nodiscard]] std::optional<Json> find_json_answer(std::string_view reply,
                                                   const std::function<bool(const Json&)>& is_answer);

/// The reply with the slips mended that models make in long strings: bare quotation marks and line breaks.
[[nodiscard]] std::string mend_json_strings(std::string_view reply);

/// `find_json_answer` or, failing that, the same in the mended reply.
[[nodiscard]] std::optional<Json> find_mended_json_answer(std::string_view reply,
                                                          const std::function<bool(const Json&)>& is_answer);

/// The object that a reply has begun, as if it were closed where it breaks off.
[[nodiscard]] std::optional<Json> parse_unfinished_json(std::string_view reply_so_far);

/// Each a name and its schema, in the order in which a model is to write them.
using SchemaProperties = std::vector<std::pair<std::string, Json>>;

/// The JSON Schema of an object that has exactly these properties, as strict servers demand.
[[nodiscard]] Json object_schema(const SchemaProperties& properties);

/// In a schema that has optional properties, the key of the list that gives the order of them all.
inline constexpr std::string_view property_order_key = "propertyOrdering";

/// `dump_json` for what holds schemas. A constrained decoder writes properties in the order in which it is given them,
/// and `Json` sorts them by name; so they go out in the order of `property_order_key`, which is dropped, or `required`.
[[nodiscard]] std::string dump_in_schema_order(const Json& json);

/// The reply less the `<think>` block with which some servers open it.
[[nodiscard]] std::string_view without_thinking(std::string_view reply);

}  // namespace stemma
