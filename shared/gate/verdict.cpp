#include "gate/verdict.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "gate/reference_findings.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

Issue read_issue(const Json& json) {
    Issue issue{.description = json.is_string() ? json.get<std::string>() : text_member(json, "description"),
                .location = text_member(json, "location"),
                .evidence = read_evidence(member(json, "evidence"))};
    // Evidence without a path is taken to quote the document itself.
    if (std::string own = text_member(json, "quote"); !is_blank(own)) {
        issue.evidence.insert(issue.evidence.begin(), {.quote = std::move(own)});
        issue.evidence = as_claimed(std::move(issue.evidence));
    }
    issue.severity = from_name<Severity>(ascii_lower(trim(text_member(json, "severity")))).value_or(Severity::blocker);
    if (is_blank(issue.description)) issue.description = dump_json(json);
    return issue;
}

std::string first_text(const Json& json, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        if (std::string text = text_member(json, key); !is_blank(text)) return text;
    }
    return {};
}

/// From a list of objects, or from one object whose keys are the references. One that cannot be read is left out.
std::vector<JudgedReference> read_judgements(const Json& json) {
    constexpr std::size_t max_reason_bytes = 500;
    std::vector<JudgedReference> judgements;
    for (const auto& [key, each] : json.items()) {
        std::string text = json.is_object() ? key : first_text(each, {"text", "reference", "name"});
        std::erase(text, '`');
        const std::string word =
            each.is_string() ? each.get<std::string>() : first_text(each, {"is", "class", "status", "verdict", "kind"});
        if (const auto judgement = from_name<Judgement>(ascii_lower(trim(word))); judgement && !is_blank(text)) {
            judgements.push_back(
                {std::string(trim(text)), *judgement, excerpt(text_member(each, "reason"), max_reason_bytes)});
        }
    }
    return judgements;
}

bool approves(const Json& json) {
    const Json& approved = member(json, "approved");
    const std::string word = approved.is_string() ? ascii_lower(trim(approved.get<std::string>())) : "";
    return approved == true || word == "true" || word == "yes";
}

bool holds_verdict(const Json& json) {
    const Json& issues = member(json, "issues");
    return issues.is_array() || (json.contains("approved") && (issues.is_null() || !approves(json)));
}

// A reply that cannot be read whole may still say no, and say why.
std::optional<Json> salvage_refusal(std::string_view reply) {
    std::string compact = ascii_lower(without_thinking(reply));
    std::erase_if(compact, [](char c) { return c == ' ' || c == '\n' || c == '"' || c == '\''; });
    if (!contains_any(compact, {"approved:false", "severity:blocker"})) return std::nullopt;
    Json json = parse_unfinished_json(mend_json_strings(reply)).value_or(Json::object());
    json["approved"] = false;
    return json;
}

/// A server turns a schema into a grammar, and refuses one that is too large.
constexpr std::size_t max_spelt_out = 100;

Json list_schema(const SchemaProperties& item, std::size_t max_items) {
    Json schema{{"type", "array"}, {"items", object_schema(item)}};
    if (max_items <= max_spelt_out) schema["maxItems"] = max_items;
    return schema;
}

}  // namespace

Json evidence_schema() {
    const Json text{{"type", "string"}};
    constexpr std::size_t max_quotes = 3;
    return list_schema({{"path", text}, {"quote", text}}, max_quotes);
}

Json verdict_schema(const VerdictForm& form) {
    const Json text{{"type", "string"}};
    SchemaProperties issue{
        {"description", text}, {"location", text}, {"severity", {{"type", "string"}, {"enum", names_of(Severity{})}}}};
    if (form.has_quote) issue.emplace_back("quote", text);
    if (form.has_evidence) issue.emplace_back("evidence", evidence_schema());
    if (form.is_second) issue.emplace_back("earlier", Json{{"type", "integer"}});
    // A model that has approved first goes on to find nothing.
    SchemaProperties verdict{
        {"issues", list_schema(issue, form.max_issues)}, {"summary", text}, {"approved", {{"type", "boolean"}}}};
    if (!form.doubtful.empty()) {
        // Left free, a small model copies the prompt's example in place of a name.
        Json name = text;
        if (form.doubtful.size() <= max_spelt_out) name["enum"] = form.doubtful;
        const SchemaProperties judged{
            {"text", name}, {"reason", text}, {"is", {{"type", "string"}, {"enum", names_of(Judgement{})}}}};
        verdict.emplace(verdict.begin(), "references", list_schema(judged, form.doubtful.size()));
    }
    return object_schema(verdict);
}

std::optional<Verdict> read_verdict(std::string_view reply, const CodeCheck& checked) {
    const auto whole = find_mended_json_answer(reply, holds_verdict);
    const auto json = whole ? whole : salvage_refusal(reply);
    if (!json) return std::nullopt;
    Verdict verdict{.summary = text_member(*json, "summary"),
                    .judgements = answers_to(checked, read_judgements(member(*json, "references")))};
    const Json& issues = member(*json, "issues");
    for (const Json& issue : issues.is_array() || issues.empty() ? issues : Json::array({issues})) {
        const Json& number = member(issue, "earlier");
        if (number.is_number_unsigned() && number > 0)
            verdict.repeats[verdict.issues.size()] = number.get<std::size_t>() - 1;
        verdict.issues.push_back(read_issue(issue));
    }
    const bool has_reason = !verdict.issues.empty() || count_references(checked).wrong > 0 ||
                            std::ranges::contains(verdict.judgements, Judgement::wrong, &JudgedReference::judgement);
    verdict.is_bare_refusal = !whole || (!has_reason && !approves(*json));
    if (verdict.is_bare_refusal && std::ranges::none_of(verdict.issues, &Issue::blocks)) {
        const std::string summary = std::exchange(verdict.summary, {});
        verdict.issues.push_back(
            {.description = is_blank(summary) ? "The reviewer did not approve, and gave no reason." : summary});
    }
    return verdict;
}

}  // namespace stemma
