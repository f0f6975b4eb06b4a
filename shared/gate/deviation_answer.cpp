#include "gate/deviation_answer.hpp"

#include "gate/verdict.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_reported_deviations = 50;
constexpr std::size_t max_check_summary_bytes = 2000;

const Json& deviations_in(const Json& json) {
    return member(json, json.contains("deviations") ? "deviations" : "issues");
}

bool holds_deviations(const Json& json) { return deviations_in(json).is_array(); }

DeviationReport read_report(const Json& json) {
    DeviationReport report{json.is_string() ? json.get<std::string>() : text_member(json, "description"),
                           {.quote = text_member(json, "quote")},
                           read_evidence(member(json, "evidence"))};
    if (is_blank(report.description)) report.description = dump_json(json);
    return report;
}

}  // namespace

Json deviations_schema() {
    const Json text{{"type", "string"}};
    const Json deviation = object_schema({{"description", text}, {"quote", text}, {"evidence", evidence_schema()}});
    return object_schema({{"deviations", {{"type", "array"}, {"items", deviation}}}, {"summary", text}});
}

std::optional<DeviationAnswer> read_deviations(std::string_view reply) {
    const auto json = find_mended_json_answer(reply, holds_deviations);
    if (!json || (deviations_in(*json).empty() && member(*json, "approved") == false)) return std::nullopt;
    DeviationAnswer answer{.summary = excerpt(one_line(text_member(*json, "summary")), max_check_summary_bytes)};
    for (const Json& each : deviations_in(*json)) {
        if (answer.reports.size() < max_reported_deviations) answer.reports.push_back(read_report(each));
    }
    return answer;
}

}  // namespace stemma
