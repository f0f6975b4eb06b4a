#include "import/text_reader.hpp"

#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "disk/paths.hpp"
#include "encoding/utf8.hpp"
#include "import/json_item.hpp"
#include "import/markdown_session.hpp"
#include "import/python_pattern.hpp"
#include "system/clock.hpp"
#include "text/plain.hpp"

namespace stemma {

TextReader::TextReader(std::string name, const Limits& limits, Receiver receive)
    : name_(std::move(name)),
      limits_(limits),
      receive_(std::move(receive)),
      splitter_(limits.import_session_bytes, limits.json_depth,
                [this](const Result<JsonView>& item) { read_item(item); }),
      kind_(is_markdown(name_) ? Kind::markdown : Kind::unknown) {}

Result<> TextReader::feed(std::string_view block) {
    const std::string text = decoder_.decode(block);
    if (kind_ == Kind::unknown) {
        const std::size_t start = text.find_first_not_of(" \t\r\n");
        if (start == std::string::npos) return {};
        if (text.contains('\0') && text.find('\0') <= start + 1)
            return unusable("It is binary, or UTF-16 without a byte order mark. Save it as UTF-8.");
        const bool is_json = text[start] == '{' || text[start] == '[';
        if (!is_json && !ascii_lower(name_).ends_with(".txt"))
            return unusable(
                "It is not JSON, which starts with { or [, nor a zip file. If it is markdown, end its name in .md.");
        kind_ = is_json ? Kind::json : Kind::markdown;
    }
    if (kind_ == Kind::json) {
        Result<> fed = splitter_.feed(text);
        for (FoundSession& found : std::exchange(found_, {})) receive_(std::move(found));
        return fed;
    }
    markdown_ += text;
    // Line ends may yet shrink to half.
    return markdown_.size() / 2 > limits_.document_bytes ? limits_.check_document({name_, markdown_}) : Result<>();
}

Result<> TextReader::finish() {
    if (kind_ == Kind::json) {
        if (auto whole = splitter_.finish(); !whole) return whole;
        return items_ == 0 ? unusable("It holds no conversations.") : Result<>();
    }
    if (is_blank(markdown_)) return unusable("The file is empty.");
    if (markdown_.contains('\0')) return unusable("It holds NUL bytes, so it is not text. Save it as UTF-8.");
    if (!is_utf8(markdown_)) return unusable("It is not UTF-8 text. Save it as UTF-8.");
    return limits_.check_document({"markdown", normalize_text(markdown_)}).transform([&] {
        receive_(read_markdown_file(markdown_, std::filesystem::path(name_).filename().string(), now()));
    });
}

void TextReader::read_item(const Result<JsonView>& item) {
    ++items_;
    std::vector<FoundSession> sessions;
    try {
        sessions = item ? read_json_item(*item, now(), replace_python_matches)
                        : std::vector<FoundSession>{{.log = propagate(item)}};
    } catch (const std::exception& failure) {
        sessions = {{.log = unusable(fmt::format("It could not be read: {}", failure.what()))}};
    }
    for (FoundSession& found : sessions) {
        if (found.title.empty()) found.title = fmt::format("Item {}", items_);
        found_.push_back(std::move(found));
    }
}

}  // namespace stemma
