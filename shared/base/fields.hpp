#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/id.hpp"
#include "base/json.hpp"
#include "base/names.hpp"

// A struct lists its JSON fields once, and is both written and read from that list:
//
//     void fields(this auto& self, auto& field) {
//         field("content", self.content, required);
//         field("mode", self.mode);
//     }
//
// A field that is missing or null keeps its default, so a field added later still reads old data.
namespace stemma {

enum class Need { optional, required };
inline constexpr Need required = Need::required;

template <typename T>
[[nodiscard]] Json write_fields(const T& value);

/// Reads a stranger's JSON. The error names the first field that is wrong and what it should be.
template <typename T>
[[nodiscard]] Result<T> read_fields(const Json& json);

namespace detail {

template <typename T, template <typename...> class Template>
inline constexpr bool is_a = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

struct FieldWriter {
    Json object = Json::object();

    template <typename T>
    void operator()(const char* key, const T& value, Need /*need*/ = Need::optional) {
        if constexpr (is_a<T, std::optional> || is_a<T, std::shared_ptr>) {
            if (value) object[key] = write_fields(*value);
        } else {
            object[key] = write_fields(value);
        }
    }
};

template <typename T>
concept Record = requires(T value, FieldWriter writer) { value.fields(writer); };

class FieldReader {
public:
    FieldReader(const Json& object, std::string& problem) : object_(object), problem_(problem) {}

    template <typename T>
    void operator()(const char* key, T& value, Need need = Need::optional) {
        const Json& json = member(object_, key);
        if (!json.is_null()) {
            read(key, json, value);
        } else if (need == required) {
            complain(key, "is missing");
        }
    }

    template <typename T>
    void read(const char* key, const Json& json, T& value) {
        if constexpr (is_a<T, std::optional>) {
            read(key, json, value.emplace());
        } else if constexpr (is_a<T, std::shared_ptr>) {
            auto made = std::make_shared<std::remove_const_t<typename T::element_type>>();
            read(key, json, *made);
            value = std::move(made);
        } else if constexpr (is_a<T, std::vector>) {
            if (!json.is_array()) return complain(key, "must be an array");
            value.clear();
            for (const Json& item : json) read(key, item, value.emplace_back());
        } else if constexpr (is_a<T, TypedId>) {
            read_scalar<std::string>(key, json, value);
        } else if constexpr (Record<T>) {
            if (!json.is_object()) return complain(key, "must be an object");
            FieldReader nested(json, problem_);
            value.fields(nested);
        } else if constexpr (Named<T>) {
            const auto named = from_name<T>(json.is_string() ? json.get_ref<const std::string&>() : "");
            if (!named && !std::same_as<T, ErrorCode>) return complain(key, "must be one of: " + list_names<T>());
            value = named.value_or(T{});
        } else {
            read_scalar(key, json, value);
        }
    }

private:
    template <typename T>
    void read_scalar(const char* key, const Json& json, T& value) {
        if (std::same_as<T, std::string> && !json.is_string()) return complain(key, "must be a string");
        if (std::same_as<T, bool> && !json.is_boolean()) return complain(key, "must be true or false");
        if constexpr (std::integral<T> && !std::same_as<T, bool>) {
            if (!json.is_number_integer() || json < 0 || !std::in_range<T>(json.get<std::uint64_t>())) {
                return complain(key, "must be a whole number, 0 or more");
            }
        }
        value = json.get<T>();
    }

    void complain(const char* key, const std::string& complaint) {
        if (problem_.empty()) problem_ = std::string("`") + key + "` " + complaint + ".";
    }

    const Json& object_;
    std::string& problem_;
};

}  // namespace detail

template <typename T>
Json write_fields(const T& value) {
    if constexpr (detail::is_a<T, std::vector>) {
        Json array = Json::array();
        for (const auto& item : value) array.push_back(write_fields(item));
        return array;
    } else if constexpr (detail::Record<T>) {
        detail::FieldWriter writer;
        value.fields(writer);
        return std::move(writer.object);
    } else if constexpr (Named<T>) {
        return name_of(value);
    } else {
        return Json(value);
    }
}

template <typename T>
Result<> read_fields_into(const Json& json, T& value) {
    std::string problem;
    detail::FieldReader(json, problem).read("body", json, value);
    if (!problem.empty()) return refuse(ErrorCode::invalid_field, std::move(problem));
    return {};
}

template <typename T>
Result<T> read_fields(const Json& json) {
    T value{};
    if (const Result<> read = read_fields_into(json, value); !read) return propagate(read);
    return value;
}

}  // namespace stemma
