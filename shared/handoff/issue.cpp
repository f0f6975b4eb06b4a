#include "handoff/issue.hpp"

#include "memory/handoff_record.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string first_paragraph(std::string_view markdown) {
    std::string paragraph;
    std::string_view closer;  // Of the front matter or the code that is being passed over.
    for (const std::string_view line : split_lines(markdown)) {
        const bool opens_block = line.starts_with("```") || (line == "---" && line.data() == markdown.data());
        if (!closer.empty()) {
            if (line.starts_with(closer)) closer = {};
        } else if (!opens_block && !is_blank(line) && !line.starts_with('#') && line != "---") {
            paragraph.append(line).append("\n");
        } else if (!paragraph.empty()) {
            break;
        } else if (opens_block) {
            closer = line.substr(0, 3);
        }
    }
    return std::string(trim(paragraph));
}

}  // namespace

HandoffIssue issue_from(const Content& document) {
    constexpr std::size_t max_description_bytes = 1000;
    return {document.title, with_ellipsis(first_paragraph(document.body), max_description_bytes)};
}

HandoffIssue issue_in_record(std::string_view record) {
    HandoffIssue issue;
    for (std::string_view line : split_lines(record)) {
        if (issue.title.empty()) {
            if (skip_prefix(line, {"# Handoff: "})) issue.title = read_record_line(line);
        } else if (skip_prefix(line, {"> ", ">"})) {
            issue.description.append(line).append("\n");
        } else if (!is_blank(line)) {
            break;
        }
    }
    issue.description = std::string(trim(issue.description));
    return issue;
}

HandoffIssue typed_parts(HandoffIssue issue, const Content& document) {
    const HandoffIssue suggested = issue_from(document);
    if (issue.title == one_line(suggested.title)) issue.title.clear();
    if (trim(issue.description) == suggested.description) issue.description.clear();
    return issue;
}

}  // namespace stemma
