#include "text/model_json.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// Where an object with a key opens. A brace in prose, as in "the {id} field", is passed over.
std::size_t find_object(std::string_view text) {
    for (std::size_t brace = text.find('{'); brace != std::string_view::npos; brace = text.find('{', brace + 1)) {
        const std::size_t next = text.find_first_not_of(" \t\r\n", brace + 1);
        if (next != std::string_view::npos && text[next] == '"') return brace;
    }
    return std::string_view::npos;
}

struct Extent {
    std::size_t length = 0;  ///< All of the text, if the object never closes.
    std::string closers;     ///< What would then close it.
};

// How far the object that opens `text` reaches.
Extent scan_object(std::string_view text) {
    std::string open;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (open.ends_with(c)) {
            open.pop_back();
            if (open.empty()) return {i + 1, ""};
        } else if (open.ends_with('"')) {
            if (c == '\\') ++i;
        } else if (const std::size_t kind = std::string_view("{[\"").find(c); kind != std::string_view::npos) {
            open += "}]\""[kind];
        }
    }
    return {text.size(), {open.rbegin(), open.rend()}};
}

// Whether a quotation mark that `rest` follows closes its string. It is taken to where the reply breaks off.
bool closes_string(std::string_view rest, bool is_key) {
    rest = trim(rest.substr(0, 200));
    if (rest.empty() || is_key) return true;
    if (rest.front() == '}') {
        const std::string_view after = rest.substr(1);
        return after.starts_with('\n') || trim(after).find_first_not_of(",]}`") != 0;
    }
    if (rest.front() != ',') return false;
    rest = trim(rest.substr(1));
    if (!rest.starts_with('"')) return rest.empty() || rest.starts_with('}');
    const std::size_t key_end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1);
    return key_end == rest.npos || rest.substr(key_end) == "\"" || rest.substr(key_end).starts_with("\":");
}

// The keys that `first` lists come first.
void write_in_order(std::string& text, const Json& json, const Json& first) {
    if (!json.is_structured() || json.empty()) {
        text += dump_json(json);
        return;
    }
    char separator = json.is_array() ? '[' : '{';
    if (json.is_array()) {
        for (const Json& item : json) write_in_order(text += std::exchange(separator, ','), item, Json());
        text += ']';
        return;
    }
    const bool is_schema = member(json, "type") == "object" && member(json, "properties").is_object();
    std::vector<std::string> keys;
    for (const auto& item : json.items()) {
        if (!is_schema || item.key() != property_order_key) keys.push_back(item.key());
    }
    if (first.is_array()) {
        sort_by(keys, [&](const std::string& key) {
            return std::find(first.begin(), first.end(), Json(key)) - first.begin();
        });
    }
    const Json none;
    const Json& order = member(json, json.contains(property_order_key) ? property_order_key : "required");
    for (const std::string& key : keys) {
        text += std::exchange(separator, ',') + dump_json(key) + ':';
        write_in_order(text, member(json, key), is_schema && key == "properties" ? order : none);
    }
    text += '}';
}

}  // namespace

std::string mend_json_strings(std::string_view reply) {
    reply = without_thinking(reply);
    reply.remove_prefix(std::min(find_object(reply), reply.size()));
    std::string mended;
    bool in_string = false;
    bool is_key = true;
    for (std::size_t i = 0; i < reply.size(); ++i) {
        const char c = reply[i];
        if (!in_string) {
            is_key = c != ':' && (is_key || c == ',' || c == '{');
            in_string = c == '"';
            mended += c;
        } else if (c == '\\') {
            const bool is_escape = reply.substr(i + 1, 1).find_first_not_of("\"\\/bfnrtu") != 0;
            mended += is_escape ? reply.substr(i++, 2) : "\\\\";
        } else if (c == '"') {
            in_string = !closes_string(reply.substr(i + 1), is_key);
            mended += in_string ? "\\\"" : "\"";
        } else {
            const std::size_t control = std::string_view("\n\r\t").find(c);
            mended += control == reply.npos ? std::string{c} : std::string{'\\', "nrt"[control]};
        }
    }
    return mended;
}

std::optional<Json> find_json_answer(std::string_view reply, const std::function<bool(const Json&)>& is_answer) {
    std::optional<Json> answer;
    reply = without_thinking(reply);
    for (std::size_t start = 0; (start = find_object(reply)) != std::string_view::npos;) {
        reply.remove_prefix(start);
        const std::size_t length = scan_object(reply).length;
        auto object = parse_json(reply.substr(0, length));
        if (object && is_answer(*object)) answer = std::move(*object);
        // What came before a cut-off or broken object was a quotation or a draft, not the answer.
        if (!object) answer.reset();
        reply.remove_prefix(length);
    }
    return answer;
}

std::optional<Json> find_mended_json_answer(std::string_view reply, const std::function<bool(const Json&)>& is_answer) {
    return find_json_answer(reply, is_answer).or_else([&] {
        return find_json_answer(mend_json_strings(reply), is_answer);
    });
}

std::optional<Json> parse_unfinished_json(std::string_view reply_so_far) {
    std::string_view text = without_thinking(reply_so_far);
    text.remove_prefix(std::min(find_object(text), text.size()));
    const auto closed = [](std::string_view start) {
        const Extent extent = scan_object(start);
        return parse_json(std::string(start.substr(0, extent.length)) + extent.closers);
    };
    // It may end on a comma, or in a member that has no value yet.
    auto object = closed(text).or_else([&](const Error&) { return closed(text.substr(0, text.rfind(','))); });
    return object ? std::optional(std::move(*object)) : std::nullopt;
}

Json object_schema(const SchemaProperties& properties) {
    Json schema{{"type", "object"},
                {"properties", Json::object()},
                {"required", Json::array()},
                {"additionalProperties", false}};
    for (const auto& [name, property] : properties) {
        schema["properties"][name] = property;
        schema["required"].push_back(name);
    }
    return schema;
}

std::string dump_in_schema_order(const Json& json) {
    std::string text;
    write_in_order(text, json, Json());
    return text;
}

std::string_view without_thinking(std::string_view reply) {
    constexpr std::string_view close = "</think>";
    reply = trim(reply);
    if (!reply.starts_with("<think>")) return reply;
    const std::size_t end = reply.find(close);
    return end == std::string_view::npos ? std::string_view() : trim(reply.substr(end + close.size()));
}

}  // namespace stemma
