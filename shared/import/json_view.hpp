#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

// Parsed JSON takes several times the bytes of its text. These find the parts of a long text, so that each can be
// parsed by itself.
namespace stemma {

/// A value in a text of valid JSON, which must outlive it. It is null by default.
class JsonView {
public:
    JsonView() = default;
    /// Nothing if `text` is not JSON. Its depth must have been checked.
    [[nodiscard]] static std::optional<JsonView> of(std::string_view text);

    [[nodiscard]] bool is_object() const { return text_.starts_with('{'); }
    [[nodiscard]] bool is_array() const { return text_.starts_with('['); }
    /// None, unless it is an array.
    [[nodiscard]] std::vector<JsonView> elements() const;
    /// In the text's order. None, unless it is an object.
    void for_each_member(const std::function<void(std::string key, JsonView value)>& take) const;
    /// Empty, unless it is a string.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Json parse() const;

private:
    explicit JsonView(std::string_view text);
    /// An array's elements, or an object's keys and values in turn.
    void for_each_part(const std::function<void(JsonView)>& take) const;

    std::string_view text_ = "null";
};

/// An object's members. What is no object has none.
class ObjectView {
public:
    explicit ObjectView(JsonView object);

    [[nodiscard]] bool contains(std::string_view key) const { return members_.contains(key); }
    /// Null if there is no such member.
    [[nodiscard]] JsonView operator[](std::string_view key) const;

private:
    std::map<std::string, JsonView, std::less<>> members_;
};

}  // namespace stemma
