// JSON that is edited in place. The library judges the text, and the scanning here only finds places in it.

#include <algorithm>
#include <optional>
#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "cli/connect/settings.hpp"
#include "encoding/utf8.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view json_space = " \t\r\n";

std::size_t skip_space(std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of(json_space, at), text.size());
}

/// Just after the last byte before `at` that is no white space.
std::size_t back_over_space(std::string_view text, std::size_t at) {
    return text.substr(0, at).find_last_not_of(json_space) + 1;
}

std::size_t end_of_string(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\') ++at;
    }
    return std::min(at + 1, text.size());
}

/// The text with spaces for its comments and its byte order mark, so that every offset stays.
std::string without_comments(std::string_view text) {
    std::string bare(text);
    if (text.starts_with(byte_order_mark)) std::fill_n(bare.begin(), byte_order_mark.size(), ' ');
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        std::size_t comment = 0;
        if (rest.starts_with("//")) comment = std::min(rest.find_first_of("\r\n"), rest.size());
        if (rest.starts_with("/*")) {
            const std::size_t close = rest.find("*/", 2);
            if (close == std::string_view::npos) break;
            comment = close + 2;
        }
        bare.replace(at, comment, comment, ' ');
        at = rest.front() == '"' ? end_of_string(text, at) : at + std::max<std::size_t>(comment, 1);
    }
    return bare;
}

std::string without_last_commas(std::string bare) {
    for (std::size_t at = 0; at < bare.size(); at = bare[at] == '"' ? end_of_string(bare, at) : at + 1) {
        if (bare[at] != '}' && bare[at] != ']') continue;
        const std::size_t after_last = back_over_space(bare, at);
        if (after_last == 0 || bare[after_last - 1] != ',') continue;
        const std::size_t after_item = back_over_space(bare, after_last - 1);
        if (after_item > 0 && bare[after_item - 1] != '{' && bare[after_item - 1] != '[') bare[after_last - 1] = ' ';
    }
    return bare;
}

/// JavaScript writes half of an emoji that it has cut as an escape, which the library refuses. Every offset stays.
std::string without_lone_surrogates(std::string_view text) {
    static const RE2 pair(R"(\\u(?i:d[89ab][[:xdigit:]]{2})\\u(?i:d[c-f][[:xdigit:]]{2}))");
    static const RE2 half(R"(\\u(?i:d[89a-f][[:xdigit:]]{2}))");
    constexpr std::string_view stand_in = R"(\ufffd)";
    std::string mended(text);
    for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
        if (RE2::FullMatch(text.substr(at, 2 * stand_in.size()), pair)) {
            at += stand_in.size();
        } else if (RE2::FullMatch(text.substr(at, stand_in.size()), half)) {
            mended.replace(at, stand_in.size(), stand_in);
        }
    }
    return mended;
}

/// `bare` has the offsets of `text`.
Result<Json> parse_object(std::string_view text, std::string_view bare) {
    const std::string json = without_lone_surrogates(bare);
    if (skip_space(json, json.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) == json.size())
        return Json::object();
    if (!is_utf8(text) || text.contains('\0')) return refuse(ErrorCode::not_text, "It is not UTF-8 text.");
    auto value = parse_json(json);
    if (value && value->is_object()) return value;
    try {
        std::ignore = Json::parse(
            json, [](int depth, Json::parse_event_t, Json&) { return std::cmp_less(depth, default_json_depth); });
    } catch (const Json::parse_error& error) {
        const auto line = count_line_breaks(text.substr(0, error.byte - 1)) + 1;
        return refuse(ErrorCode::invalid_config, fmt::format("Line {} is not valid JSON.", line));
    } catch (const Json::out_of_range&) {
        return refuse(ErrorCode::invalid_config, "It has a number that is too large.");
    }
    return refuse(ErrorCode::invalid_config, "It is no JSON object of settings.");
}

/// Just after the value that starts at `at`.
std::size_t end_of_value(std::string_view bare, std::size_t at) {
    if (bare[at] == '"') return end_of_string(bare, at);
    if (bare[at] != '{' && bare[at] != '[') return bare.find_first_of(" \t\r\n,]}", at);
    for (int depth = 0;; at = bare[at] == '"' ? end_of_string(bare, at) : at + 1) {
        if (bare[at] == '{' || bare[at] == '[') ++depth;
        if ((bare[at] == '}' || bare[at] == ']') && --depth == 0) return at + 1;
    }
}

struct JsonItem {
    std::string key;
    std::size_t begin = 0;  ///< Of its key, if it has one.
    std::size_t value = 0;
    std::size_t end = 0;
    std::optional<std::size_t> comma;  ///< The one after it.
};

/// An object or an array.
struct JsonList {
    std::size_t open = 0;
    std::size_t close = 0;
    std::vector<JsonItem> items;

    JsonList(std::string_view bare, std::size_t at) : open(at), close(skip_space(bare, at + 1)) {
        while (bare[close] != '}' && bare[close] != ']') {
            JsonItem item{std::to_string(items.size()), close, close};
            if (bare[open] == '{') {
                const std::size_t key_end = end_of_string(bare, close);
                item.key = Json::parse(without_lone_surrogates(bare.substr(close, key_end - close))).get<std::string>();
                item.value = skip_space(bare, skip_space(bare, key_end) + 1);
            }
            item.end = end_of_value(bare, item.value);
            close = skip_space(bare, item.end);
            if (bare[close] == ',') item.comma = std::exchange(close, skip_space(bare, close + 1));
            items.push_back(std::move(item));
        }
    }

    /// Of two with one key, the last counts.
    [[nodiscard]] const JsonItem* find(const std::string& key) const {
        const auto found = std::ranges::find(items.rbegin(), items.rend(), key, &JsonItem::key);
        return found == items.rend() ? nullptr : &*found;
    }
};

/// The lists on the way to `path`, from the root, as far as there are any.
std::vector<JsonList> lists_towards(std::string_view bare, const SettingPath& path) {
    std::vector<JsonList> lists{{bare, skip_space(bare, 0)}};
    while (lists.size() < path.size()) {
        const JsonItem* next = lists.back().find(path[lists.size() - 1]);
        if (next == nullptr || (bare[next->value] != '{' && bare[next->value] != '[')) break;
        lists.emplace_back(bare, std::size_t{next->value});
    }
    return lists;
}

std::string indent_at(std::string_view text, std::size_t at) {
    const std::string_view line = text.substr(text.rfind('\n', at) + 1);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

/// Writes values as the file around them does.
struct JsonLayout {
    std::string line_end;
    std::string step;

    JsonLayout(std::string_view text, const JsonList& root)
        : line_end(line_end_of(text)), step(root.items.empty() ? "" : indent_at(text, root.items.front().begin)) {
        if (step.empty()) step = "  ";
    }

    [[nodiscard]] std::string write(const Json& value, const std::string& indent) const {
        return markdown::replace_all(value.dump(static_cast<int>(step.size()), step.front()), "\n", line_end + indent);
    }
};

std::string add_item(std::string text, const JsonList& list, const std::string& key, const Json& value,
                     const JsonLayout& layout) {
    const std::string name = text[list.open] == '{' ? dump_json(key) + ": " : "";
    const bool is_one_line = text.find('\n', list.open) > list.close;
    const std::string outer = indent_at(text, list.open);
    const std::string indent = list.items.empty() ? outer + layout.step : indent_at(text, list.items.back().begin);
    std::string added = is_one_line && !list.items.empty()
                            ? " " + name + dump_json(value)
                            : layout.line_end + indent + name + layout.write(value, indent);
    if (is_one_line && list.items.empty()) added += layout.line_end + outer;
    const bool ends_with_comma = !list.items.empty() && list.items.back().comma;
    text.insert(back_over_space(text, list.close), added + (ends_with_comma ? "," : ""));
    if (!list.items.empty() && !ends_with_comma) text.insert(list.items.back().end, ",");
    return text;
}

std::string set_in_json(std::string text, const SettingPath& path, const Json& value) {
    if (const std::string bare = without_comments(text); skip_space(bare, 0) == bare.size()) {
        const bool is_in_comment = text.contains('/') && !text.ends_with('\n');
        text += (is_in_comment ? line_end_of(text) : "") + "{}" + line_end_of(text);
    }
    const std::vector<JsonList> lists = lists_towards(without_comments(text), path);
    Json nested = value;
    for (const std::string& key : path | std::views::drop(lists.size()) | std::views::reverse)
        nested = Json::object({{key, nested}});
    const JsonLayout layout(text, lists.front());
    const std::string& key = path[lists.size() - 1];
    const JsonItem* old = lists.back().find(key);
    if (old == nullptr) return add_item(std::move(text), lists.back(), key, nested, layout);
    return text.replace(old->value, old->end - old->value, layout.write(nested, indent_at(text, old->begin)));
}

std::string remove_item(std::string text, const JsonList& list, const JsonItem& item) {
    if (item.comma) text.erase(*item.comma, 1);
    // What follows on its line must not move up into a comment.
    const std::size_t before = back_over_space(text, item.begin);
    const bool ends_line = text.find_first_of("\r\n", item.end) < skip_space(text, item.end);
    const std::size_t from = ends_line || text.find('\n', before) > item.begin ? before : item.begin;
    text.erase(from, item.end - from);
    if (!item.comma && list.items.size() > 1)
        text.erase(list.items[list.items.size() - 2].comma.value_or(text.size()), 1);
    return text;
}

std::string remove_from_json(std::string text, const SettingPath& path) {
    const std::vector<JsonList> lists = lists_towards(without_comments(text), path);
    const JsonList& list = lists.back();
    const JsonItem* item = lists.size() == path.size() ? list.find(path.back()) : nullptr;
    if (item == nullptr) return text;
    text = remove_item(std::move(text), list, *item);
    const std::size_t next = skip_space(text, list.open + 1);
    if (text[next] != '}' && text[next] != ']') return text;
    text.erase(list.open + 1, next - list.open - 1);
    return path.size() == 1 ? text : remove_from_json(std::move(text), {path.begin(), path.end() - 1});
}

}  // namespace

const SettingsSyntax json_syntax{[](std::string_view text) { return parse_object(text, text); }, set_in_json,
                                 remove_from_json};

const SettingsSyntax jsonc_syntax{
    [](std::string_view text) { return parse_object(text, without_last_commas(without_comments(text))); }, set_in_json,
    remove_from_json};

}  // namespace stemma
