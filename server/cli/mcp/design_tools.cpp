// The tools about designs that were handed off, and about the code.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "cli/mcp/tools.hpp"
#include "cli/why.hpp"
#include "disk/paths.hpp"
#include "encoding/utf8.hpp"
#include "export/escape.hpp"
#include "references/code_index.hpp"
#include "references/report.hpp"
#include "system/or_throw.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma::agent_tools {
namespace {

/// The first of `items` under `name`, and what to do for the rest.
Json listing(const char* name, Json items) {
    constexpr std::ptrdiff_t most = 100;
    Json result{{"total", items.size()}};
    if (std::ssize(items) > most) {
        items.erase(items.begin() + most, items.end());
        result["note"] = fmt::format("These are the newest {}. Narrow the query to see others.", most);
    }
    result[name] = std::move(items);
    return result;
}

Json delivered_handoffs(AgentClient& relay) {
    Json delivered = Json::array();
    for (Json& each : or_throw(relay.call("/api/workflows"))) {
        if (text_member(each, "status") == name_of(HandoffStatus::created)) delivered.push_back(std::move(each));
    }
    return delivered;
}

std::string document_key(const Json& handoff) {
    return text_member(handoff, "session_id") + text_member(handoff, "artifact_id");
}

/// The last handoff of the document that `name` stands for.
Json find_design(AgentClient& relay, const Context& context, std::string_view name) {
    name = trim(name);
    skip_prefix(name, {context.flags.local.folder.string() + '/', "./"});
    const Json handoffs = delivered_handoffs(relay);
    const auto is_named = [&](const Json& handoff) {
        const std::string feature = text_member(handoff, "feature_path");
        return (!feature.empty() && is_within(name, feature)) ||
               std::ranges::any_of(std::array{"id", "session_id", "artifact_id", "artifact_path"},
                                   [&](const char* key) { return text_member(handoff, key) == name; });
    };
    const auto named = std::ranges::find_if(handoffs, is_named);
    if (named == handoffs.end())
        throw std::runtime_error("No design that was handed off has this id or path. Call list_designs.");
    return *std::ranges::find(handoffs, document_key(*named), document_key);
}

Json summary_of(const AgentClient& relay, const Json& handoff) {
    const SessionId session_id = text_member(handoff, "session_id");
    return {{"id", member(handoff, "id")},
            {"title", member(member(handoff, "issue"), "title")},
            {"path", member(handoff, "artifact_path")},
            {"feature_path", member(handoff, "feature_path")},
            {"handed_off_at", member(handoff, "created_at")},
            {"session_id", session_id},
            {"address", relay.address_of(session_id, text_member(handoff, "artifact_id"))}};
}

Json with_id(const Json& items, const Json& id) {
    const auto found = std::ranges::find_if(items, [&](const Json& each) { return member(each, "id") == id; });
    return found == items.end() ? Json() : *found;
}

/// Those that were handed off, and then those that have been made or reworded since, such as an accepted deviation.
Json decisions_of(const Json& handoff, const Json& detail) {
    Json decisions = Json::array();
    const Json& given = member(handoff, "decisions");
    const Json& present = member(detail, "decisions");
    const auto add = [&](const Json& decision, const char* remark) {
        decisions.push_back({{"kind", member(decision, "kind")}, {"text", member(decision, "text")}});
        if (remark != nullptr) decisions.back()[remark] = true;
        for (const Json& mark : member(detail, "superseded")) {
            if (member(mark, "decision_id") == member(decision, "id"))
                decisions.back()["superseded_because"] = member(mark, "reason");
        }
    };
    for (const Json& each : given)
        add(each, std::ranges::contains(present, each) ? nullptr : "withdrawn_since_handoff");
    for (const Json& each : present) {
        if (!std::ranges::contains(given, each)) add(each, "made_since_handoff");
    }
    return decisions;
}

DocumentToCheck read_to_check(const Context& context, const std::string& path, const std::string& text) {
    const std::filesystem::path& root = context.flags.local.folder;
    std::string_view relative = path;
    skip_prefix(relative, {root.string() + '/'});
    if (!is_blank(text)) return {path.empty() ? "" : or_throw(confine(root, relative)).given, text};
    if (is_blank(path)) throw std::runtime_error("Give `path` or `text`.");
    const ProjectPath file = or_throw(VisibleFiles(root, context.off_limits).admit(relative));
    const auto source = references::read_source(root / file.real);
    if (!source) throw std::runtime_error(printable(path) + " is no text file, or is too large.");
    return {file.given, repair_utf8(*source)};
}

}  // namespace

Json ListDesigns::run(const Context& context) const {
    AgentClient relay = context.connect();
    Json designs = Json::array();
    std::set<std::string> listed;
    for (const Json& handoff : delivered_handoffs(relay)) {
        if (!listed.insert(document_key(handoff)).second) continue;
        Json design = summary_of(relay, handoff);
        const std::string names = fmt::format("{} {} {}", text_member(design, "title"), text_member(design, "path"),
                                              text_member(design, "feature_path"));
        if (holds_words(names, query)) designs.push_back(std::move(design));
    }
    return listing("designs", std::move(designs));
}

Json GetDesign::run(const Context& context) const {
    AgentClient relay = context.connect();
    const Json handoff = find_design(relay, context, id);
    const std::string session_id = text_member(handoff, "session_id");
    const std::string artifact_id = text_member(handoff, "artifact_id");
    const Json detail = session_detail(relay, session_id);
    const Json document = with_id(member(detail, "artifacts"), artifact_id);
    const Json lineage =
        or_throw(relay.call(fmt::format("/api/brainstorm/sessions/{}/lineage/{}", session_id, artifact_id)));
    const auto text_of_version = [&](const Json& version_id) {
        return text_member(with_id(member(lineage, "versions"), version_id), "body");
    };
    const std::string text = text_of_version(member(handoff, "version_id"));
    const Json& gate = member(handoff, "gate");
    Json comments = Json::array();
    for (const Json& comment : member(detail, "comments")) {
        if (text_member(comment, "artifact_id") == artifact_id) comments.push_back(comment);
    }
    Json design = summary_of(relay, handoff);
    design.update(
        {{"description", member(member(handoff, "issue"), "description")},
         {"text", text},
         {"edited_since_handoff", text != text_of_version(member(lineage, "head"))},
         {"how_to_start", member(handoff, "prompt")},
         {"decisions", decisions_of(handoff, detail)},
         {"review",
          {{"state", member(gate, "state")}, {"summary", member(gate, "summary")}, {"issues", member(gate, "issues")}}},
         {"sign_offs", member(document, "sign_offs")},
         {"comments", std::move(comments)},
         {"deviations", member(member(document, "implementation"), "deviations")},
         {"implementer_notes", text_member(document, "implementer_notes")}});
    return design;
}

Json SearchDecisions::run(const Context& context) const {
    constexpr std::size_t max_query_bytes = 1000;
    if (query.size() > max_query_bytes) throw std::runtime_error("`query` is too long. Give one or two words.");
    AgentClient relay = context.connect();
    Json found = listing("decisions", or_throw(relay.call(fmt::format("/api/profiles/{}/decisions?query={}",
                                                                      relay.project_id(), percent_encode(query, "")))));
    if (count_member(found, "total") == 0 && !is_blank(query))
        found["note"] = "No decision holds all of these words. Try fewer or shorter ones, or no query.";
    return found;
}

Json WhyCode::run(const Context& context) const {
    std::string_view relative = trim(name);
    skip_prefix(relative, {context.flags.local.folder.string() + '/'});
    AgentClient relay = context.connect();
    return ask_code_mentions(relay, or_throw(CodeName::read(relative)));
}

Json ReportDeviation::run(const Context& context) const {
    AgentClient relay = context.connect();
    const Json handoff = find_design(relay, context, id);
    or_throw(relay.call(fmt::format("/api/brainstorm/sessions/{}/commands", text_member(handoff, "session_id")),
                        {{"id", random_uuid()},
                         {"type", "report_deviation"},
                         {"artifact_id", member(handoff, "artifact_id")},
                         {"description", description},
                         {"quote", quote},
                         {"evidence", write_fields(evidence)}}));
    return {{"address", member(summary_of(relay, handoff), "address")},
            {"next", "It is reported, and the design stands until a person accepts it. Tell the person."}};
}

Json CheckDocument::run(const Context& context) const {
    or_throw(require_project_folder(context.flags.local.folder));
    const std::array documents{read_to_check(context, path, text)};
    const CheckReport report = or_throw(context.resolver.check(documents));
    Json checked = document_json(report.documents.front());
    if (report.documents.front().lacks_history)
        checked["note"] = "This clone is shallow, so what is absent may be gone, and what is found may have changed.";
    return checked;
}

}  // namespace stemma::agent_tools
