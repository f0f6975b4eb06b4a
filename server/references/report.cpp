#include "references/report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/fields.hpp"
#include "disk/paths.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// A reference that is worth a line of the report.
struct Remark {
    std::string path;
    const ResolvedReference* reference;
    std::size_t column;  ///< In characters, from 1.
    std::string_view level;
};

std::size_t column_of(std::string_view text, std::size_t offset) {
    std::string_view line = text.substr(0, offset);
    line.remove_prefix(line.rfind('\n') + 1);
    skip_prefix(line, {byte_order_mark});
    return count_characters(line) + 1;
}

std::vector<Remark> remarks_on(const CheckReport& report, std::span<const DocumentToCheck> documents, bool strict) {
    std::vector<Remark> remarks;
    for (std::size_t at = 0; at < documents.size(); ++at) {
        for (const ResolvedReference& each : report.documents[at].references) {
            if (each.is_excused || each.status == ReferenceStatus::found || each.status == ReferenceStatus::built)
                continue;
            const char* level = is_wrong(each, strict) ? "error" : is_wrong(each, true) ? "warning" : "note";
            remarks.push_back(
                {printable(documents[at].path), &each, column_of(documents[at].text, each.place.begin), level});
        }
    }
    return remarks;
}

std::string message_of(const Remark& remark) { return printable(one_line(describe(*remark.reference))); }

std::string summary_of(const CheckReport& report) {
    std::map<std::string_view, std::size_t> counts;
    std::size_t all = 0;
    for (const CheckedDocument& document : report.documents) {
        all += document.references.size();
        for (const ResolvedReference& each : document.references)
            ++counts[each.is_excused ? "marked" : name_of(each.status)];
    }
    std::string list;
    for (const char* status : {"found", "built", "changed", "absent", "mismatch", "gone", "marked"}) {
        if (counts.contains(status)) list += fmt::format("{} {} {}", list.empty() ? ":" : ",", counts[status], status);
    }
    return fmt::format("{} in {}{}.\n", spell_count(all, "reference"), spell_count(report.documents.size(), "document"),
                       list);
}

std::string percent_escaped(std::string_view text, const auto& must_escape) {
    std::string escaped;
    for (const char byte : text)
        escaped += must_escape(byte) ? fmt::format("%{:02X}", static_cast<unsigned char>(byte)) : std::string(1, byte);
    return escaped;
}

std::string github_line(const Remark& remark, const std::string& prefix) {
    const auto ends_message = [](char byte) { return byte == '%'; };
    const auto ends_property = [&](char byte) { return ends_message(byte) || byte == ',' || byte == ':'; };
    return fmt::format(
        "::{} file={},line={},col={},title=Stemma%3A {}::{}\n", remark.level == "note" ? "notice" : remark.level,
        percent_escaped(printable(prefix) + remark.path, ends_property), remark.reference->line, remark.column,
        name_of(remark.reference->status), percent_escaped(message_of(remark), ends_message));
}

Json sarif_of(const std::vector<Remark>& remarks, const ReportStyle& style) {
    Json rules = Json::array();
    for (const auto& [id, text] : {std::pair("gone", "The document names something that was removed or renamed."),
                                   {"mismatch", "The document names something that is not as it says."},
                                   {"absent", "The document names something that the project does not have."},
                                   {"changed", "The document names something that has changed since."}})
        rules.push_back({{"id", id}, {"shortDescription", {{"text", text}}}});
    const auto is_unsafe = [](char byte) { return !is_ascii_alnum(byte) && !std::string_view("/._-").contains(byte); };
    Json results = Json::array();
    for (const Remark& remark : remarks) {
        const Json place{{"artifactLocation", {{"uri", percent_escaped(style.prefix + remark.path, is_unsafe)}}},
                         {"region", {{"startLine", remark.reference->line}, {"startColumn", remark.column}}}};
        results.push_back({{"ruleId", name_of(remark.reference->status)},
                           {"level", remark.level},
                           {"message", {{"text", message_of(remark)}}},
                           {"locations", Json::array({{{"physicalLocation", place}}})}});
    }
    const Json run{{"tool", {{"driver", {{"name", "Stemma"}, {"version", style.version}, {"rules", rules}}}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"results", results}};
    return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({run})}};
}

Json report_json(const CheckReport& report) {
    Json json{{"documents", Json::array()}, {"skipped", Json::array()}};
    for (const CheckedDocument& document : report.documents) json["documents"].push_back(document_json(document));
    for (const auto& [path, reason] : report.skipped) json["skipped"].push_back({{"path", path}, {"reason", reason}});
    return json;
}

}  // namespace

Json document_json(const CheckedDocument& document) {
    return {{"path", document.path},
            {"base", document.base.empty() ? Json() : Json(document.base)},
            {"references", write_fields(document.references)}};
}

std::string write_report(const CheckReport& report, std::span<const DocumentToCheck> documents,
                         const ReportStyle& style) {
    if (style.format == ReportFormat::json) return dump_json(report_json(report)) + '\n';
    const std::vector<Remark> remarks = remarks_on(report, documents, style.strict);
    if (style.format == ReportFormat::sarif) return dump_json(sarif_of(remarks, style)) + '\n';
    std::string text;
    for (const Remark& remark : remarks) {
        text += style.format == ReportFormat::github
                    ? github_line(remark, style.prefix)
                    : fmt::format("{}:{}:{}: {}: {} [{}]\n", remark.path, remark.reference->line, remark.column,
                                  remark.level, message_of(remark), name_of(remark.reference->status));
    }
    return text + summary_of(report);
}

}  // namespace stemma
