#include "session/document_path.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "base/names.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/sections.hpp"
#include "text/byte_set.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// The first `#` or `=` from `from` on that may make a heading of level 1.
std::size_t find_title_mark(std::string_view markdown, std::size_t from) {
    static constexpr ByteSet marks("#=");
    for (std::size_t at = marks.find_in(markdown, from); at != markdown.npos; at = marks.find_in(markdown, at + 1)) {
        const std::size_t before = markdown.substr(0, at).find_last_not_of(" \t");
        const bool starts_line = before == markdown.npos || markdown[before] == '\n';
        if (starts_line && !markdown.substr(at).starts_with("##")) return at;
    }
    return markdown.npos;
}

std::optional<std::string_view> first_title(std::string_view markdown) {
    for (const Section& section : find_sections(markdown)) {
        if (section.level == 1) return section.heading;
    }
    return std::nullopt;
}

/// Every edit asks for it, so no more is parsed than can matter.
std::optional<std::string_view> title_heading(std::string_view markdown) {
    const std::size_t mark = find_title_mark(markdown, markdown::front_matter(markdown).size());
    if (mark == markdown.npos) return std::nullopt;
    // What follows a blank line cannot change the meaning of a `#` above it. Nothing can if it starts the text.
    const std::size_t end = markdown.find(mark == 0 ? "\n" : "\n\n", mark);
    const bool may_cut = end != markdown.npos && markdown[mark] == '#';
    const auto early = may_cut ? first_title(markdown.substr(0, end + (mark == 0 ? 0 : 2))) : std::nullopt;
    return early ? early : first_title(markdown);
}

}  // namespace

std::string document_path(std::string_view folder, DocType type, std::string_view slug, Timestamp local_time) {
    std::string time = to_iso(local_time);
    if (type == DocType::brainstorm) {
        std::erase_if(time, [](char c) { return c == '-' || c == ':'; });
        return fmt::format("{}/brainstorms/{}-{}-{}.md", folder, time.substr(0, 8), time.substr(9, 6), slug);
    }
    const std::string ending = fmt::format("-{}", name_of(type));
    return fmt::format("{}/plans/{}-{}{}.md", folder, time.substr(0, 10), slug, slug.ends_with(ending) ? "" : ending);
}

std::string chapter_path(std::string_view folder, std::string_view story_slug, std::string_view slug) {
    return std::string(folder).append("/chapters/").append(story_slug).append("/").append(slug) + ".md";
}

std::string feature_document_path(std::string_view feature_path) {
    return fmt::format("{}/brainstorm.md", feature_path);
}

DocType document_type(std::string_view path) {
    const std::string lower = ascii_lower(path);
    if (lower.contains("/brainstorms/")) return DocType::brainstorm;
    // The last word of the name, before any "-2" that made it unique.
    std::string_view stem = std::string_view(lower).substr(0, lower.rfind('.'));
    stem = stem.substr(0, stem.find_last_not_of("-0123456789") + 1);
    const auto type = from_name<DocType>(stem.substr(stem.find_last_of("/-_.") + 1));
    if (type && type != DocType::plan && type != DocType::chapter) return *type;
    if (lower.contains("/adr/")) return DocType::adr;
    return lower.contains("/specs/") ? DocType::spec : DocType::design;
}

std::string document_title(std::string_view markdown, std::string_view otherwise) {
    constexpr std::size_t max_title_bytes = 400;
    const std::string text = normalize_text(markdown);
    if (const auto heading = title_heading(text)) return excerpt(*heading, max_title_bytes);
    const std::string declared = markdown::front_matter_title(markdown);
    return is_blank(declared) ? std::string(otherwise) : excerpt(declared, max_title_bytes);
}

std::string plan_title(std::string_view markdown) {
    constexpr std::size_t max_title_bytes = 72;
    const std::size_t start = std::min(markdown.find_first_not_of("#-*> \t\r\n"), markdown.size());
    const std::string first_line = excerpt(markdown.substr(start), max_title_bytes);
    return document_title(markdown, is_blank(first_line) ? "Plan" : first_line);
}

std::string title_after(const Content& before, std::string_view body) {
    return document_title(before.body, "") == before.title ? document_title(body, before.title) : before.title;
}

}  // namespace stemma
