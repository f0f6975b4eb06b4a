#include "provenance/code_name.hpp"

#include <algorithm>

#include "provenance/sentence_origin.hpp"
#include "references/finder.hpp"
#include "references/notation.hpp"
#include "references/words.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// With a slash at each end, and without `.` and `..`, so that parts of it can be compared by their text.
std::string slashed_path(std::string_view path) {
    std::string tidy = "/";
    while (!path.empty()) {
        const std::string_view name = take_until(path, "/");
        if (name == ".." && tidy.size() > 1) tidy.resize(tidy.rfind('/', tidy.size() - 2) + 1);
        if (!name.empty() && name != "." && name != "..") tidy.append(name).push_back('/');
    }
    return tidy;
}

std::string_view last_name_in(std::string_view name) { return name.substr(name.find_last_of(".:#") + 1); }

bool holds_whole_word(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const bool starts = at == 0 || (!is_name_byte(text[at - 1]) && text[at - 1] != '/');
        if (starts && (end == text.size() || !is_name_byte(text[end]))) return true;
    }
    return false;
}

/// `hold_night`, `holdNight` or `booking.py`, but not `book`.
bool can_only_be_code(std::string_view name) {
    return name.find_first_of("_./") != std::string_view::npos || std::ranges::any_of(name.substr(1), is_ascii_upper);
}

}  // namespace

Result<CodeName> CodeName::read(std::string_view asked) {
    constexpr std::size_t max_bytes = 1000;
    asked = trim(asked);
    if (asked.size() > 2 && asked.front() == '`' && asked.back() == '`') asked = asked.substr(1, asked.size() - 2);
    CodeName name;
    name.text_ = asked;
    const auto reference = asked.size() > max_bytes ? std::nullopt : read_code_span(asked);
    if (reference && reference->kind == ReferenceKind::symbol) {
        name.owner_ = last_name_in(reference->owner);
        name.symbol_ = reference->name;
    } else if (std::ranges::all_of(asked, is_name_byte)) {
        name.symbol_ = asked;
    }
    name.path_ = slashed_path(reference && reference->kind != ReferenceKind::symbol ? reference->path : asked);
    if (asked.size() > max_bytes || name.path_ == "/")
        return refuse(ErrorCode::invalid_parameter,
                      "Name a file, a folder or a symbol, such as src/booking.py or book().");
    return name;
}

bool CodeName::is_path_in(const Reference& reference, std::string_view document_path) const {
    const std::string named = slashed_path(reference.path);
    if (named == "/") return false;
    const std::string_view folder = folder_part(document_path);
    if (reference.is_link && slashed_path(std::string(folder) + reference.path).contains(path_)) return true;
    // Either may leave out the first folders, but a folder that holds the file does not name it.
    return named.contains(path_) || (!reference.is_link && path_.ends_with(named));
}

bool CodeName::is_symbol_in(const Reference& reference) const {
    if (symbol_.empty() || reference.kind != ReferenceKind::symbol) return false;
    const std::string_view owner = last_name_in(reference.owner);
    if (reference.name == symbol_) return owner.empty() || owner_.empty() || owner == owner_;
    return owner == symbol_;
}

std::vector<CodeMention> CodeName::mentions_in(std::string_view markdown, std::string_view path) const {
    constexpr std::size_t max_sentence_bytes = 400;
    constexpr std::size_t max_quoted = 20;
    std::string_view last(path_.data(), path_.size() - 1);
    last = last_part(last);
    const bool may_hold =
        (!symbol_.empty() && markdown.contains(symbol_)) || markdown.contains(last.substr(0, last.find(' ')));
    if (!may_hold) return {};
    std::vector<CodeMention> mentions;
    for (const Reference& reference : find_references(markdown, path).references) {
        if (!is_symbol_in(reference) && !is_path_in(reference, path)) continue;
        const auto sentence =
            mentions.size() < max_quoted ? sentence_at(markdown, reference.place.begin) : std::nullopt;
        mentions.push_back({reference.text, reference.line,
                            sentence ? excerpt(one_line(sentence->of(markdown)), max_sentence_bytes) : ""});
    }
    return mentions;
}

bool CodeName::is_in_decision(std::string_view text) const {
    const std::string_view path = std::string_view(path_).substr(1, path_.size() - 2);
    const auto is_written = [&](std::string_view name) {
        return !name.empty() && can_only_be_code(name) && holds_whole_word(text, name);
    };
    const std::string_view file = last_part(path);
    return is_written(symbol_) || is_written(path) || is_written(file) || !mentions_in(text, "").empty();
}

}  // namespace stemma
