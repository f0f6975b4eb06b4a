#include "api/provenance_routes.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "encoding/utf8.hpp"
#include "provenance/code_mentions.hpp"
#include "provenance/why.hpp"

namespace stemma {
namespace {

/// It names the node before it too, since a project's graph can change in its middle between two pages.
std::string graph_cursor(const ProvenanceGraph& graph, std::size_t begin) {
    constexpr std::size_t mark_size = 8;
    return fmt::format("{}.{}", begin,
                       std::string(derive_id(graph.nodes[begin - 1].id, "cursor")).substr(0, mark_size));
}

Result<ApiReply> page_of_graph(const ProvenanceGraph& graph, const ApiRequest& request) {
    constexpr std::int64_t usual_limit = 2000;
    constexpr std::int64_t max_limit = 5000;
    const auto limit = request.number("limit", usual_limit);
    if (!limit) return propagate(limit);
    if (*limit == 0) return refuse(ErrorCode::invalid_parameter, "`limit` must be 1 or more.");
    const std::string cursor = request.parameter("cursor");
    std::size_t begin = 0;
    std::from_chars(cursor.data(), cursor.data() + cursor.size(), begin);
    if (!cursor.empty() && (begin == 0 || begin > graph.nodes.size() || cursor != graph_cursor(graph, begin)))
        return refuse(ErrorCode::cursor_mismatch,
                      "That cursor does not fit the graph as it is now. Start again without one.");
    const std::size_t end = begin + static_cast<std::size_t>(std::min(*limit, max_limit));
    Json page = graph_to_json(graph, begin, end);
    if (end < graph.nodes.size()) page["next"] = graph_cursor(graph, end);
    return ApiReply{200, std::move(page)};
}

Result<ApiReply> get_session_graph(Relay& relay, GraphCache& graphs, const ApiRequest& request) {
    const SessionId id = request.parameter("id");
    if (const auto session = relay.find(id); !session) return propagate(session);
    Result<ApiReply> reply;
    graphs.with_builder(id, [&](const ProvenanceBuilder& builder) { reply = page_of_graph(builder.graph(), request); });
    return reply;
}

Result<ApiReply> get_project_graph(Relay& /*relay*/, GraphCache& graphs, const ApiRequest& request) {
    return page_of_graph(graphs.of_project(request.caller, request.parameter("id")), request);
}

/// Nothing for the title.
Result<std::optional<std::size_t>> offset_asked_for(const ApiRequest& request, std::string_view body) {
    const auto start = request.number("start", 0);
    if (!start) return propagate(start);
    const auto offset = static_cast<std::size_t>(*start);
    if (offset > body.size()) return refuse(ErrorCode::invalid_parameter, "`start` lies past the end of the text.");
    const std::string quote = request.parameter("quote");
    const bool has_start = !request.parameter("start").empty();
    if (quote.empty()) return has_start ? std::optional(offset) : std::nullopt;
    const std::size_t found = body.find(quote, offset);
    if (found == std::string_view::npos || (has_start && found != offset))
        return refuse(ErrorCode::invalid_parameter, "The text does not have that `quote`, or not at that `start`.");
    if (!has_start && body.find(quote, found + 1) != std::string_view::npos)
        return refuse(ErrorCode::invalid_parameter, "The text has that `quote` more than once. Give its `start`.");
    return found;
}

Result<ApiReply> explain_in(const SessionLog& log, const ProvenanceBuilder& builder, const ApiRequest& request) {
    const Artifact* artifact = log.state().find_artifact(request.parameter("artifact_id"));
    if (artifact == nullptr) return refuse(ErrorCode::artifact_not_found);
    const VersionId version_id = request.parameter("version_id");
    const Version* version = version_id.empty() ? &artifact->graph.head() : artifact->graph.find(version_id);
    if (version == nullptr) return refuse(ErrorCode::version_not_found);
    return offset_asked_for(request, read_content(*artifact, *version, log.reader()).body)
        .transform([&](std::optional<std::size_t> offset) {
            return ApiReply{
                200, why_to_json(explain_sentence({log.state(), builder, log.reader()}, *artifact, *version, offset))};
        });
}

Result<ApiReply> get_why_of_sentence(Relay& relay, GraphCache& graphs, const ApiRequest& request) {
    const SessionId id = request.parameter("id");
    const auto session = relay.find(id);
    if (!session) return propagate(session);
    Result<ApiReply> reply;
    graphs.with_builder(id, [&](ProvenanceBuilder& builder) {
        reply = (*session)->read_log([&](const SessionLog& log) {
            graphs.catch_up(id, builder);  // With what was logged while it waited for the lock.
            return explain_in(log, builder, request);
        });
    });
    return reply;
}

Result<ApiReply> get_why_of_code(Relay& relay, GraphCache& graphs, const ApiRequest& request) {
    const auto project = relay.projects().find(request.parameter("id"));
    if (!project) return propagate(project);
    return CodeName::read(repair_utf8(request.parameter("name"))).transform([&](const CodeName& name) {
        return ApiReply{
            200, write_fields(mentions_in_project(name, **project, request.caller, relay.services().store, graphs))};
    });
}

}  // namespace

ApiRoutes provenance_routes(Relay& relay) {
    const auto with_graphs = [&relay, graphs = std::make_shared<GraphCache>(relay.services().store)](auto handle) {
        return [&relay, graphs, handle](const ApiRequest& request) { return handle(relay, *graphs, request); };
    };
    const std::string session = "/api/brainstorm/sessions/:id";
    return {
        {"GET", session + "/graph", OpenTo::session_viewers, with_graphs(get_session_graph)},
        {"GET", session + "/why/:artifact_id", OpenTo::session_viewers, with_graphs(get_why_of_sentence)},
        {"GET", "/api/profiles/:id/graph", OpenTo::project_viewers, with_graphs(get_project_graph)},
        for_agents_too({"GET", "/api/profiles/:id/why", OpenTo::project_viewers, with_graphs(get_why_of_code)}),
    };
}

}  // namespace stemma
