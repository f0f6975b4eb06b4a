#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

// Changes to another program's settings. Each touches one value, and leaves every other byte as it is.
namespace stemma {

/// The keys that lead to a value. In an array, a key is an index.
using SettingPath = std::vector<std::string>;

struct SettingsSyntax {
    /// Says where the text is wrong, without quoting it. A blank text is an empty object.
    Result<Json> (*parse)(std::string_view text);
    /// These two take a text that parses. They may fail to make the change, or spoil the text.
    std::string (*set)(std::string text, const SettingPath& path, const Json& value);
    std::string (*remove)(std::string text, const SettingPath& path);
};

extern const SettingsSyntax json_syntax;
/// With comments, and commas at the ends of lists.
extern const SettingsSyntax jsonc_syntax;
/// It sets only strings, numbers and lists of strings, and only in a table that has a header or is missing.
extern const SettingsSyntax toml_syntax;

[[nodiscard]] inline std::string line_end_of(std::string_view text) { return text.contains("\r\n") ? "\r\n" : "\n"; }

/// A settings file's text. Each change is read back, and throws unless it has made exactly that difference.
class Settings {
public:
    /// Throws if the text does not parse.
    Settings(const SettingsSyntax& syntax, std::string text);

    [[nodiscard]] const std::string& text() const { return text_; }
    /// A line for each change so far. None shows anything that was in the file, which may hold keys.
    [[nodiscard]] const std::vector<std::string>& changes() const { return changes_; }

    /// Null if there is none.
    [[nodiscard]] const Json& at(const SettingPath& path) const;
    /// Makes the objects that are missing on the way. The index after an array's last adds to it.
    void set(const SettingPath& path, const Json& value);
    /// Also removes what only held it, unless that has a comment.
    void remove(const SettingPath& path);

private:
    void replace_text(std::string text, const Json& expected, const SettingPath& path);

    const SettingsSyntax& syntax_;
    std::string text_;
    Json value_;
    std::vector<std::string> changes_;
};

}  // namespace stemma
