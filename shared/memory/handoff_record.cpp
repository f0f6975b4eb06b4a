#include "memory/handoff_record.hpp"

#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma {

std::string read_record_line(std::string_view line) {
    if (line.starts_with('\\') && markdown_line(line.substr(1)) == line) line.remove_prefix(1);
    return markdown::replace_all(line, "&lt;!--", "<!--");
}

StandingDecisions read_handoff_decisions(const std::string& feature_path, const std::string& path,
                                         std::string_view record) {
    constexpr std::size_t most = 200;
    const std::string text = normalize_text(record);
    std::string title;
    bool is_in_list = false;
    StandingDecisions decisions;
    for (std::string_view line : split_lines(text)) {
        if (title.empty() && skip_prefix(line, {"# Handoff: "})) title = excerpt(line, max_read_line_bytes);
        if (line.starts_with('#')) is_in_list = trim(line) == "## Decisions";
        if (!is_in_list || decisions.size() == most || !skip_prefix(line, {"- ", "* "})) continue;
        const auto kind = from_name<DecisionKind>(take_until(line, ": "));
        const std::string wording = excerpt(read_record_line(one_line(line)), max_read_wording_bytes);
        if (!kind || wording.empty()) continue;
        decisions.push_back({.id = derive_id(path, std::string(name_of(*kind)) + wording),
                             .kind = *kind,
                             .text = wording,
                             .topic = title,
                             .feature_path = feature_path,
                             .path = path});
    }
    return decisions;
}

}  // namespace stemma
