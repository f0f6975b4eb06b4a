#include "import/json_view.hpp"

#include <utility>

#include "base/json_scanner.hpp"
#include "text/plain.hpp"

namespace stemma {

JsonView::JsonView(std::string_view text) : text_(trim(text)) {}

std::optional<JsonView> JsonView::of(std::string_view text) {
    // The parser would take a raw NUL for the end of the input.
    if (text.contains('\0') || !Json::accept(text)) return std::nullopt;
    skip_prefix(text, {"\uFEFF"});  // The parser skips it too.
    return JsonView(text);
}

void JsonView::for_each_part(const std::function<void(JsonView)>& take) const {
    const std::string_view inside = trim(text_.substr(1, text_.size() - 2));
    JsonScanner scanner;
    std::size_t start = 0;
    for (std::size_t at = 0; at < inside.size(); ++at) {
        if (scanner.is_outside() && (inside[at] == ',' || inside[at] == ':')) {
            take(JsonView(inside.substr(start, at - start)));
            start = at + 1;
        }
        scanner.scan(inside[at]);
    }
    if (!inside.empty()) take(JsonView(inside.substr(start)));
}

std::vector<JsonView> JsonView::elements() const {
    std::vector<JsonView> all;
    if (is_array()) for_each_part([&](JsonView element) { all.push_back(element); });
    return all;
}

void JsonView::for_each_member(const std::function<void(std::string key, JsonView value)>& take) const {
    if (!is_object()) return;
    JsonView key;
    bool is_key = false;
    for_each_part([&](JsonView part) {
        is_key = !is_key;
        if (!is_key) take(key.text(), part);
        key = part;
    });
}

std::string JsonView::text() const {
    if (!text_.starts_with('"')) return {};
    return text_.contains('\\') ? parse().get<std::string>() : std::string(text_.substr(1, text_.size() - 2));
}

Json JsonView::parse() const { return parse_scanned_json(text_).value(); }

ObjectView::ObjectView(JsonView object) {
    object.for_each_member([this](std::string key, JsonView value) { members_[std::move(key)] = value; });
}

JsonView ObjectView::operator[](std::string_view key) const {
    const auto found = members_.find(key);
    return found == members_.end() ? JsonView() : found->second;
}

}  // namespace stemma
