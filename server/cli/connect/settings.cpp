#include "cli/connect/settings.hpp"

#include <fmt/format.h>

#include "system/or_throw.hpp"

namespace stemma {
namespace {

Json::json_pointer pointer_to(const SettingPath& path) {
    Json::json_pointer pointer;
    for (const std::string& key : path) pointer /= key;
    return pointer;
}

std::string dotted(const SettingPath& path) {
    std::string name;
    for (const std::string& key : path) name += (name.empty() ? "" : ".") + key;
    return name;
}

std::runtime_error unusual_layout(const SettingPath& path) {
    return std::runtime_error(
        fmt::format("The way in which `{}` is written leaves no safe place for `{}`.", path.front(), dotted(path)));
}

void erase_at(Json& root, const SettingPath& path) {
    root.patch_inplace(Json::array({{{"op", "remove"}, {"path", pointer_to(path).to_string()}}}));
}

}  // namespace

Settings::Settings(const SettingsSyntax& syntax, std::string text)
    : syntax_(syntax), text_(std::move(text)), value_(or_throw(syntax.parse(text_))) {}

const Json& Settings::at(const SettingPath& path) const {
    static const Json none;
    const Json::json_pointer pointer = pointer_to(path);
    return value_.contains(pointer) ? value_.at(pointer) : none;
}

void Settings::set(const SettingPath& path, const Json& value) {
    if (at(path) == value) return;
    Json expected = value_;
    try {
        expected[pointer_to(path)] = value;
    } catch (const Json::exception&) {
        throw unusual_layout(path);
    }
    const char sign = at(path).is_null() ? '+' : '~';
    replace_text(syntax_.set(text_, path, value), expected, path);
    changes_.push_back(fmt::format("{} {} = {}", sign, dotted(path), dump_json(value)));
}

void Settings::remove(const SettingPath& path) {
    if (at(path).is_null()) return;
    Json expected = value_;
    erase_at(expected, path);
    std::string text = syntax_.remove(text_, path);
    // What only held it may have gone with it.
    const Json left = syntax_.parse(text).value_or(Json());
    for (SettingPath holder(path.begin(), path.end() - 1); !holder.empty() && left != expected; holder.pop_back()) {
        if (expected.at(pointer_to(holder)).empty()) erase_at(expected, holder);
    }
    replace_text(std::move(text), expected, path);
    changes_.push_back("- " + dotted(path));
}

void Settings::replace_text(std::string text, const Json& expected, const SettingPath& path) {
    if (syntax_.parse(text).value_or(Json()) != expected) throw unusual_layout(path);
    text_ = std::move(text);
    value_ = expected;
}

}  // namespace stemma
