#include "base/fields.hpp"

#include <fmt/format.h>

namespace stemma::detail {

FieldWriter::FieldWriter(Json& object) : object_(object) { object_ = Json::object(); }

Json& FieldWriter::add(const char* key) { return object_[key]; }

void FieldWriter::start_array(Json& json) { json = Json::array(); }

Json& FieldWriter::add_item(Json& array) { return array.emplace_back(); }

void FieldWriter::write_text(Json& json, std::string_view text) { json = text; }

const Json* FieldReader::find(const char* key, Need need) {
    const Json& json = member(object_, key);
    if (!json.is_null()) return &json;
    if (need == required) complain(key, "is missing");
    return nullptr;
}

std::span<const Json> FieldReader::items_of(const char* key, const Json& json) {
    if (json.is_array()) return json.get_ref<const Json::array_t&>();
    complain(key, "must be an array");
    return {};
}

bool FieldReader::is_object(const char* key, const Json& json) {
    if (!json.is_object()) complain(key, "must be an object");
    return json.is_object();
}

void FieldReader::read_text(const char* key, const Json& json, std::string& text) {
    if (!json.is_string()) return complain(key, "must be a string");
    text = json.get_ref<const std::string&>();
}

std::size_t FieldReader::read_name(const char* key, const Json& json, NameList names, bool may_be_unknown) {
    const auto index = json.is_string() ? index_of_name(names, json.get_ref<const std::string&>()) : std::nullopt;
    if (!index && !may_be_unknown) complain(key, "must be one of: " + list_names(names));
    return index.value_or(0);
}

bool FieldReader::read_truth(const char* key, const Json& json) {
    if (json.is_boolean()) return json.get<bool>();
    complain(key, "must be true or false");
    return false;
}

std::uint64_t FieldReader::read_count(const char* key, const Json& json, std::uint64_t most) {
    const bool is_count = json.is_number_unsigned() || (json.is_number_integer() && json.get<std::int64_t>() >= 0);
    if (is_count && json.get<std::uint64_t>() <= most) return json.get<std::uint64_t>();
    complain(key, "must be a whole number, 0 or more");
    return 0;
}

void FieldReader::complain(const char* key, std::string_view complaint) {
    if (problem_.empty()) problem_ = fmt::format("`{}` {}.", key, complaint);
}

Result<> read_body(const Json& json, void* value, Read read) {
    std::string problem;
    FieldReader reader(json, problem);
    read(reader, json, value);
    if (!problem.empty()) return refuse(ErrorCode::invalid_field, std::move(problem));
    return {};
}

}  // namespace stemma::detail
