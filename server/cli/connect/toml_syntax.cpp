// TOML that is edited in place, a statement at a time. The library reads each statement's keys.

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "cli/config.hpp"
#include "cli/connect/settings.hpp"
#include "encoding/utf8.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// A table's header, or a key with its value, in whole lines.
struct TomlStatement {
    std::size_t begin = 0;
    std::size_t end = 0;
    SettingPath path;  ///< From the root.
    bool is_header = false;

    [[nodiscard]] bool is_at_or_below(const SettingPath& table) const {
        return path.size() >= table.size() && std::equal(table.begin(), table.end(), path.begin());
    }
};

std::size_t end_of_toml_string(std::string_view text, std::size_t at) {
    const char mark = text[at];
    const std::string quotes(text.substr(at).starts_with(std::string(3, mark)) ? 3 : 1, mark);
    for (at += quotes.size(); at < text.size() && !text.substr(at).starts_with(quotes); ++at) {
        if (mark == '"' && text[at] == '\\') ++at;
    }
    // A long string may end with quotation marks of its own.
    return std::min(quotes.size() == 1 ? at + 1 : text.find_first_not_of(mark, at), text.size());
}

/// The place of the first of `stops` outside strings, comments and brackets, or the text's end.
std::size_t find_outside(std::string_view text, std::size_t at, std::string_view stops) {
    for (int depth = 0; at < text.size();) {
        const char byte = text[at];
        if (depth == 0 && stops.contains(byte)) return at;
        if (byte == '[' || byte == '{') ++depth;
        if (byte == ']' || byte == '}') --depth;
        at = byte == '"' || byte == '\'' ? end_of_toml_string(text, at) : byte == '#' ? text.find('\n', at) : at + 1;
    }
    return text.size();
}

/// Adds the keys of a text that has one value.
void add_keys(SettingPath& path, std::string_view statement) {
    const Json parsed = parse_toml(statement).value_or(Json());
    for (const Json* value = &parsed; value->is_object() && !value->empty(); value = &value->front())
        path.push_back(value->begin().key());
}

std::vector<TomlStatement> statements_of(std::string_view text) {
    std::vector<TomlStatement> statements;
    SettingPath table;
    for (std::size_t at = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; at < text.size();) {
        const std::size_t begin = std::exchange(at, std::min(find_outside(text, at, "\n") + 1, text.size()));
        const std::string_view words = trim(text.substr(begin, at - begin));
        if (words.empty() || words.starts_with('#')) continue;
        const bool is_header = words.starts_with('[');
        if (is_header) table.clear();
        SettingPath path = table;
        add_keys(path,
                 is_header ? std::string(words) : fmt::format("{}= 0", words.substr(0, find_outside(words, 0, "="))));
        if (is_header) table = path;
        statements.push_back({begin, at, std::move(path), is_header});
    }
    return statements;
}

std::string set_in_toml(std::string text, const SettingPath& path, const Json& value) {
    const std::string line_end = line_end_of(text);
    // TOML spells these values as JSON does.
    const std::string written = dump_json(value);
    const std::string line = fmt::format("{} = {}", path.back(), written);
    const std::vector<TomlStatement> statements = statements_of(text);
    if (const auto old = std::ranges::find(statements, path, &TomlStatement::path); old != statements.end()) {
        const std::size_t begin = std::min(find_outside(text, old->begin, "=") + 1, text.size());
        const std::size_t end = text.find_last_not_of(" \t", find_outside(text, begin, "#\r\n") - 1) + 1;
        return text.replace(begin, end - begin, " " + written);
    }
    const SettingPath table(path.begin(), path.end() - 1);
    const auto header = std::ranges::find_if(
        statements, [&](const TomlStatement& each) { return each.is_header && each.path == table; });
    std::string added = line;
    std::size_t at = text.size();
    if (header == statements.end()) {
        const auto name = table | std::views::join_with('.') | std::ranges::to<std::string>();
        added = fmt::format("{}[{}]{}{}", text.empty() ? "" : line_end, name, line_end, line);
    } else {
        at = std::prev(std::ranges::find(header + 1, statements.end(), true, &TomlStatement::is_header))->end;
    }
    // A text that ends without a line break goes on doing so.
    return text.insert(at, at > 0 && text[at - 1] != '\n' ? line_end + added : added + line_end);
}

std::string remove_from_toml(std::string text, const SettingPath& path) {
    const std::string line_end = line_end_of(text);
    const std::vector<TomlStatement> statements = statements_of(text);
    const bool ended_its_line = text.ends_with('\n');
    for (const TomlStatement& each : statements | std::views::reverse) {
        if (!each.is_at_or_below(path)) continue;
        const bool has_gap =
            each.is_header && std::string_view(text).substr(0, each.begin).ends_with(line_end + line_end);
        const std::size_t from = each.begin - (has_gap ? line_end.size() : 0);
        text.erase(from, each.end - from);
    }
    if (!ended_its_line && text.ends_with(line_end)) text.resize(text.size() - line_end.size());
    return text;
}

}  // namespace

const SettingsSyntax toml_syntax{parse_toml, set_in_toml, remove_from_toml};

}  // namespace stemma
