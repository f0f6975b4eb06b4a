#include "markdown/parse.hpp"

#include <utility>

#include <md4c.h>

#include "markdown/addresses.hpp"
#include "markdown/builder.hpp"
#include "markdown/characters.hpp"
#include "markdown/definitions.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/literals.hpp"
#include "markdown/trace.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

Builder& builder(void* data) { return *static_cast<Builder*>(data); }

constexpr MD_PARSER parser{
    .flags = MD_DIALECT_GITHUB,
    .enter_block = [](MD_BLOCKTYPE type, void* detail, void* data) { return builder(data).enter(type, detail), 0; },
    .leave_block = [](MD_BLOCKTYPE type, void*, void* data) { return builder(data).leave(type), 0; },
    .enter_span = [](MD_SPANTYPE type, void* detail, void* data) { return builder(data).span(type, detail, 1), 0; },
    .leave_span = [](MD_SPANTYPE type, void* detail, void* data) { return builder(data).span(type, detail, -1), 0; },
    .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size,
               void* data) { return builder(data).text(type, {text, size}), 0; },
};

/// Turns the rules around front matter into a code fence. Returns whether there is any.
bool fence_front_matter(std::string& source) {
    constexpr std::string_view fence = "~~~~~~~~";
    const std::string_view matter = trim(front_matter(source));
    if (matter.empty()) return false;
    const std::string opening = std::string(fence) + (matter.starts_with('-') ? "yaml" : "toml");
    source.replace(matter.size() - 3, 3, fence).replace(0, 3, opening);
    return true;
}

Parsed as_typed(std::string text, Syntax syntax) {
    while (text.ends_with('\n')) text.pop_back();
    Block block{.kind = syntax == Syntax::code ? BlockKind::code : BlockKind::paragraph, .text = std::move(text)};
    block.is_as_typed = true;
    if (syntax == Syntax::plain) block.runs.push_back({.range = {0, block.text.size()}});
    return {.blocks = {std::move(block)}, .lines = {std::nullopt}, .last_lines = {0}};
}

/// Each line is a piece, since its break may be of two bytes.
SourceMap map_as_typed(std::string_view source, std::string_view text, const Parsed& parsed) {
    Trace trace;
    for (const Range line : lines_of(text)) trace.add(0, line, {line.begin, line.end});
    return trace.map(source, text, parsed.blocks);
}

Parsed read_markdown(std::string_view source, Syntax syntax, std::optional<unsigned> first_number, SourceMap* map,
                     const PageLabels& labels = {}) {
    std::string text = normalize_text(source);
    if (syntax == Syntax::plain || syntax == Syntax::code) {
        Parsed parsed = as_typed(std::move(text), syntax);
        if (map != nullptr) *map = map_as_typed(source, parsed.blocks.front().text, parsed);
        return parsed;
    }
    const bool has_front_matter = syntax != Syntax::message && fence_front_matter(text);
    Literals literals(text);
    for (const auto mark : {mark_maths, mark_backslashes, mark_operators, mark_brackets}) mark(literals);
    Definitions definitions(literals);
    const auto read = [&] {
        std::string whole = definitions.mark(literals);
        const std::size_t start = whole.size();
        whole += pad_cjk_delimiters(literals.disguised(syntax == Syntax::page));
        const std::string_view own = std::string_view(whole).substr(start);
        Trace trace(start);
        Builder blocks(own, {syntax, first_number, has_front_matter, map == nullptr ? nullptr : &trace, labels});
        md_parse(whole.data(), static_cast<MD_SIZE>(whole.size()), &parser, &blocks);
        Parsed parsed = blocks.take();
        if (map != nullptr) *map = trace.map(source, own, parsed.blocks);
        return parsed;
    };
    Parsed parsed = read();
    if (definitions.find_unused(parsed.blocks)) parsed = read();
    if (syntax == Syntax::page) name_headings(parsed.blocks);
    return parsed;
}

}  // namespace

Parsed parse(std::string_view source, Syntax syntax, std::optional<unsigned> first_number) {
    return read_markdown(source, syntax, first_number, nullptr);
}

Mapped parse_page(std::string_view source, const PageLabels& labels) {
    Mapped mapped;
    mapped.parsed = read_markdown(source, Syntax::page, {}, &mapped.map, labels);
    return mapped;
}

Mapped parse_mapped(std::string_view source, Syntax syntax) {
    Mapped mapped;
    mapped.parsed = read_markdown(source, syntax, {}, &mapped.map);
    return mapped;
}

}  // namespace stemma::markdown
