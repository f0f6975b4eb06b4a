#include "import/json_splitter.hpp"

#include <charconv>
#include <utility>

#include <fmt/format.h>

namespace stemma {
namespace {

constexpr std::size_t escape_bytes = std::string_view("\\uD83C").size();

bool starts_with_escape_in(std::string_view text, unsigned first, unsigned last) {
    unsigned unit = 0;
    if (text.size() < escape_bytes || !text.starts_with("\\u")) return false;
    std::from_chars(text.data() + 2, text.data() + escape_bytes, unit, 16);
    return unit >= first && unit <= last;
}

// A chat service that shortens a text can leave half an emoji, which the parser refuses.
void replace_lone_surrogates(std::string& json) {
    for (std::size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
        const std::string_view rest = std::string_view(json).substr(at);
        if (starts_with_escape_in(rest, 0xD800, 0xDBFF) &&
            starts_with_escape_in(rest.substr(escape_bytes), 0xDC00, 0xDFFF)) {
            at += escape_bytes;
        } else if (starts_with_escape_in(rest, 0xD800, 0xDFFF)) {
            json.replace(at, escape_bytes, "\\uFFFD");
        }
    }
}

}  // namespace

Result<> JsonSplitter::feed(std::string_view text) {
    while (!text.empty()) {
        const char c = text.front();
        if (in_item_) {
            continue_item(text);
        } else if (std::string_view(" \t\r\n,").contains(c)) {
            text.remove_prefix(1);
        } else if (c == (in_array_ ? ']' : '[')) {
            in_array_ = !in_array_;
            text.remove_prefix(1);
        } else if (c == '{' || (in_array_ && c != '}')) {
            in_item_ = true;
        } else {
            return refuse(ErrorCode::invalid_json, "The file holds text that is not JSON. Export it again.");
        }
    }
    return {};
}

Result<> JsonSplitter::finish() const {
    if (!in_item_ && !in_array_) return {};
    return refuse(ErrorCode::file_cut);
}

void JsonSplitter::continue_item(std::string_view& text) {
    std::size_t length = 0;
    while (in_item_ && length < text.size()) {
        // A bare word or number ends only at what follows it.
        const bool is_over = scanner_.is_outside() && (text[length] == ',' || text[length] == ']');
        in_item_ = !is_over && !scanner_.scan(text[length++]);
    }
    item_bytes_ += length;
    if (item_bytes_ <= max_item_bytes_) item_ += text.substr(0, length);
    text.remove_prefix(length);
    if (in_item_) return;
    receive_(checked_item());
    std::string().swap(item_);  // Clearing it would keep its memory.
    item_bytes_ = 0;
    scanner_ = {};
}

Result<JsonView> JsonSplitter::checked_item() {
    if (item_bytes_ > max_item_bytes_) {
        return refuse(
            ErrorCode::too_large,
            fmt::format("It is larger than the limit of {} bytes (limits.import_session_bytes).", max_item_bytes_));
    }
    if (const auto shallow = scanner_.check_depth(max_depth_); !shallow) return propagate(shallow);
    // A real conversation of the greatest size has fewer. Tiny values would take many gigabytes once parsed.
    constexpr std::size_t max_values = 16'000'000;
    if (scanner_.values > max_values)
        return refuse(ErrorCode::too_large, "It holds more than the limit of 16,000,000 values.");
    replace_lone_surrogates(item_);
    if (const auto item = JsonView::of(item_)) return *item;
    return refuse(ErrorCode::invalid_json, "Its JSON is damaged, or was saved in another encoding than UTF-8.");
}

}  // namespace stemma
