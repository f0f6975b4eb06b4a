#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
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

// There are hundreds of records, so whatever need not know a record's type is in fields.cpp and is compiled once.

/// Writes the fields of one record into an object.
class FieldWriter {
public:
    explicit FieldWriter(Json& object);

    template <typename T>
    void operator()(const char* key, const T& value, Need /*need*/ = Need::optional) {
        if constexpr (is_a<T, std::optional> || is_a<T, std::shared_ptr>) {
            if (value) write(add(key), *value);
        } else {
            write(add(key), value);
        }
    }

    template <typename T>
    static void write(Json& json, const T& value) {
        if constexpr (is_a<T, std::vector>) {
            start_array(json);
            for (const auto& item : value) write(add_item(json), item);
        } else if constexpr (requires(FieldWriter nested) { value.fields(nested); }) {
            FieldWriter nested(json);
            value.fields(nested);
        } else if constexpr (Named<T>) {
            write_text(json, name_of(value));
        } else if constexpr (std::derived_from<T, std::string>) {
            write_text(json, value);
        } else {
            json = value;
        }
    }

private:
    Json& add(const char* key);
    static void start_array(Json& json);
    static Json& add_item(Json& array);
    static void write_text(Json& json, std::string_view text);

    Json& object_;
};

template <typename T>
concept Record = requires(T value, FieldWriter writer) { value.fields(writer); };

/// Reads the fields of one record from an object, and notes the first problem.
class FieldReader {
public:
    FieldReader(const Json& object, std::string& problem) : object_(object), problem_(problem) {}

    template <typename T>
    void operator()(const char* key, T& value, Need need = Need::optional) {
        if (const Json* json = find(key, need)) read(key, *json, value);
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
            const std::span<const Json> items = items_of(key, json);
            value = T(items.size());
            for (std::size_t i = 0; i < items.size(); ++i) read(key, items[i], value[i]);
        } else if constexpr (std::derived_from<T, std::string>) {
            read_text(key, json, value);
        } else if constexpr (Record<T>) {
            FieldReader nested(json, problem_);
            if (is_object(key, json)) value.fields(nested);
        } else if constexpr (Named<T>) {
            value = static_cast<T>(read_name(key, json, all_names<T>(), std::same_as<T, ErrorCode>));
        } else if constexpr (std::same_as<T, bool>) {
            value = read_truth(key, json);
        } else if constexpr (std::integral<T>) {
            value = static_cast<T>(read_count(key, json, std::numeric_limits<T>::max()));
        } else {
            value = json.get<T>();
        }
    }

private:
    const Json* find(const char* key, Need need);
    std::span<const Json> items_of(const char* key, const Json& json);
    bool is_object(const char* key, const Json& json);
    void read_text(const char* key, const Json& json, std::string& text);
    /// A name that is not among `names` counts as the first.
    std::size_t read_name(const char* key, const Json& json, NameList names, bool may_be_unknown);
    bool read_truth(const char* key, const Json& json);
    std::uint64_t read_count(const char* key, const Json& json, std::uint64_t most);
    void complain(const char* key, std::string_view complaint);

    const Json& object_;
    std::string& problem_;
};

/// Reads `json` into `value`, whose type only it knows.
using Read = void (*)(FieldReader& reader, const Json& json, void* value);
[[nodiscard]] Result<> read_body(const Json& json, void* value, Read read);

}  // namespace detail

template <typename T>
Json write_fields(const T& value) {
    Json json;
    detail::FieldWriter::write(json, value);
    return json;
}

template <typename T>
Result<> read_fields_into(const Json& json, T& value) {
    return detail::read_body(json, &value, [](detail::FieldReader& reader, const Json& body, void* target) {
        reader.read("body", body, *static_cast<T*>(target));
    });
}

template <typename T>
Result<T> read_fields(const Json& json) {
    Result<T> value;
    if (const Result<> read = read_fields_into(json, *value); !read) return propagate(read);
    return value;
}

}  // namespace stemma
