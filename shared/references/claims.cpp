#include "references/claims.hpp"

#include <algorithm>
#include <string>

#include "references/notation.hpp"
#include "references/words.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_joining_bytes = 60;

/// In lower case, without markdown's marks.
std::string plain_words(std::string_view source) {
    std::string words = ascii_lower(source);
    std::erase_if(words, [](char c) { return std::string_view("`*_[]").contains(c); });
    return one_line(words);
}

/// Whether `text` is nothing but some of the `parts`.
bool consists_of(std::string_view text, std::initializer_list<std::string_view> parts) {
    while (skip_prefix(text, parts)) text = trim(text);
    return text.empty();
}

bool leads_to_file(std::string_view words) {
    if (words == "(" || words == "（") return true;
    const bool has_link = is_listed(trailing_name(words), "in at from") || contains_any(words, {"位于", "定义", "在"});
    return has_link &&
           consists_of(words, {"(",           "（",        ",",        "，",        "which",    "is",      "are",
                               "already",     "currently", "function", "method",    "class",    "helper",  "hook",
                               "component",   "struct",    "type",     "interface", "constant", "defined", "declared",
                               "implemented", "lives",     "in",       "at",        "from",     "函数",    "方法",
                               "类",          "位于",      "定义",     "在",        "于"});
}

bool leads_to_symbol(std::string_view words) {
    return contains_any(words, {"'s", "’s", "defines", "exports", "declares", "的", "中", "里", "定义"}) &&
           consists_of(words, {"'s", "’s", "already", "defines", "exports", "declares", "the", "function", "class",
                               "文件", "中", "里", "的", "定义", "了", "函数", "方法", "类"});
}

void place_in(Reference& symbol, const Reference& file, std::string_view words) {
    if (symbol.kind != ReferenceKind::symbol || file.kind == ReferenceKind::symbol || !symbol.path.empty()) return;
    if (!is_source_name(file.path) || (file.is_tentative && file.path.contains(' '))) return;
    symbol.path = file.path;
    symbol.is_said_defined = contains_any(words, {"define", "declare", "implemented", "lives", "定义", "位于"});
}

void read_lines_after(std::string_view rest, Reference& path) {
    skip_prefix(rest, {"`"});
    const bool has_colon = skip_prefix(rest, {":"});
    if (!has_colon) skip_prefix(rest, {" (", ", ", " at ", " on ", "（", " 的", "的", " "});
    const bool is_chinese = skip_prefix(rest, {"第 ", "第"});
    if (!has_colon && !is_chinese && !skip_prefix(rest, {"lines ", "line "}) && !rest.starts_with('L')) return;
    Reference cited = path;
    // `第 3 章` is a chapter.
    if (take_line_range(rest, cited) && (!is_chinese || trim(rest).starts_with("行"))) path = cited;
}

void read_lines_before(std::string_view before, Reference& path) {
    const std::string words = plain_words(before);
    const std::size_t at = words.rfind("line");
    if (at == words.npos || (at > 0 && is_name_byte(words[at - 1]))) return;
    std::string_view rest = std::string_view(words).substr(at);
    Reference cited = path;
    if (skip_prefix(rest, {"lines ", "line "}) && take_line_range(rest, cited) && (rest == " of" || rest == " in"))
        path = cited;
}

}  // namespace

void read_claims(std::string_view markdown, std::span<Reference> references) {
    for (Reference& path : references) {
        if (path.kind != ReferenceKind::path || path.path.ends_with('/') || path.is_link) continue;
        const std::size_t from = path.place.begin - std::min(path.place.begin, max_joining_bytes);
        read_lines_before(Passage{from, path.place.begin}.of(markdown), path);
        read_lines_after(markdown.substr(path.place.end, max_joining_bytes), path);
    }
    for (std::size_t index = 1; index < references.size(); ++index) {
        Reference& first = references[index - 1];
        Reference& second = references[index];
        if ((first.kind == ReferenceKind::symbol) == (second.kind == ReferenceKind::symbol)) continue;
        const std::string_view gap = Passage{first.place.end, second.place.begin}.of(markdown);
        if (gap.size() > max_joining_bytes || contains_any(gap, {"\n\n", "\n\r\n", "\n*"})) continue;
        const std::string words = plain_words(gap);
        if (leads_to_file(words)) place_in(first, second, words);
        if (leads_to_symbol(words)) place_in(second, first, words);
    }
}

}  // namespace stemma
