#include "session/document_path.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/sections.hpp"
#include "text/plain.hpp"

namespace stemma {

std::string document_path(std::string_view folder, DocType type, std::string_view slug, Timestamp local_time) {
    std::string time = to_iso(local_time);
    if (type == DocType::brainstorm) {
        std::erase_if(time, [](char c) { return c == '-' || c == ':'; });
        return std::format("{}/brainstorms/{}-{}-{}.md", folder, time.substr(0, 8), time.substr(9, 6), slug);
    }
    const std::string ending = std::format("-{}", name_of(type));
    return std::format("{}/plans/{}-{}{}.md", folder, time.substr(0, 10), slug, slug.ends_with(ending) ? "" : ending);
}

std::string chapter_path(std::string_view folder, std::string_view story_slug, std::string_view slug) {
    return std::string(folder).append("/chapters/").append(story_slug).append("/").append(slug) + ".md";
}

std::string feature_document_path(std::string_view feature_path) {
    return std::format("{}/brainstorm.md", feature_path);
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
    // Most documents start with it, and then the rest need not be read.
    const std::string_view first_line = markdown.starts_with("# ") ? markdown.substr(0, markdown.find('\n')) : "";
    for (const std::string_view text : {first_line, markdown}) {
        for (const Section& section : find_sections(text)) {
            if (section.level == 1) return excerpt(section.heading, max_title_bytes);
        }
    }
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
