#include "export/escape.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/literals.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Whether the byte at `at` might be markup. `paired` holds the delimiters that the text has more than once.
bool might_be_markup(std::string_view line, std::size_t at, std::string_view paired) {
    const char before = at == 0 ? ' ' : line[at - 1];
    const char after = at + 1 == line.size() ? ' ' : line[at + 1];
    switch (line[at]) {
        case '\\': return true;
        case '<': return is_ascii_alnum(after) || after == '/' || after == '!' || after == '?';
        case '&': return (is_ascii_alnum(after) || after == '#') && line.substr(at, 34).contains(';');
        case ']': return after == '(' || after == ':';
        case '`': return paired.contains('`');
        case '_':
            if (is_ascii_alnum(before) && is_ascii_alnum(after)) return false;
            [[fallthrough]];
        default: return paired.contains(line[at]) && (before != ' ' || after != ' ');
    }
}

std::string escape_line(std::string_view line, std::string_view paired) {
    const std::string_view marks = line.substr(0, markdown::start_of_text(line, 0));
    const std::size_t start = std::min(marks.find_first_of(">+"), marks.size());
    const std::string_view text = line.substr(start);
    const bool is_underline = text.find_first_not_of("-=|: ") == text.npos;
    std::string escaped(line.substr(0, start));
    if (text.find_first_of(is_underline ? "-=:" : "#>") == 0 || start < marks.size()) escaped += '\\';
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (might_be_markup(text, at, paired)) escaped += '\\';
        escaped += text[at];
    }
    return escaped;
}

}  // namespace

std::string as_markdown(std::string_view text) {
    std::string paired;
    for (const char delimiter : {'*', '_', '~', '`', '$'}) {
        if (text.find(delimiter) != text.rfind(delimiter)) paired += delimiter;
    }
    std::string written;
    std::size_t open_fence = 0;
    for (const markdown::Range range : markdown::lines_of(text)) {
        const std::string_view line = range.of(text);
        const std::size_t fence = line.starts_with("```") ? markdown::end_of_run(line, 0) : 0;
        if (range.begin > 0) written += '\n';
        if (open_fence > 0) {
            if (fence >= open_fence && is_blank(line.substr(fence))) open_fence = 0;
        } else if (fence > 0 && !line.substr(fence).contains('`')) {
            open_fence = fence;
        } else {
            written += escape_line(line, paired);
            continue;
        }
        written += line;
    }
    return written;
}

std::string as_markdown_heading(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (std::string_view("\\`*_[<#~&$").contains(byte)) escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        switch (byte) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default:
                if (static_cast<unsigned char>(byte) >= ' ' || byte == '\n' || byte == '\t') escaped += byte;
        }
    }
    return markdown::replace_all(markdown::replace_all(escaped, "\uFFFE", ""), "\uFFFF", "");
}

std::string percent_encode(std::string_view text, std::string_view kept) {
    std::string encoded;
    for (const char byte : text) {
        const bool is_kept = is_ascii_alnum(byte) || kept.contains(byte);
        encoded += is_kept ? std::string{byte} : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return encoded;
}

std::string file_name(std::string_view title, std::string_view ending) {
    constexpr std::size_t max_title_bytes = 90;
    std::string name;
    for (const char byte : whole_characters(title, max_title_bytes)) {
        if (static_cast<unsigned char>(byte) >= 0x80 || is_ascii_alnum(byte)) {
            name += byte;
        } else if (!name.empty() && !name.ends_with('-')) {
            name += '-';
        }
    }
    if (name.ends_with('-')) name.pop_back();
    return ascii_lower(name.empty() ? "untitled" : name).append(ending);
}

}  // namespace stemma
