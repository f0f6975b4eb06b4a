#include <fmt/format.h>

#include "encoding/utf8.hpp"
#include "handoff/external_call.hpp"
#include "net/http_client.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_title_characters = 500;
constexpr std::size_t max_description_characters = 5000;

Error refusal(const TargetConfig& target, int status, const Json& reply, const Json& request) {
    const std::string said = excerpt(text_member(reply, "error"), 500);
    const std::string message =
        fmt::format("{} refused with status {}{}", target.name, status, said.empty() ? "." : ": " + said);
    const std::string code = text_member(reply, "code");
    if (code == "INVALID_WORKTREE")
        return {ErrorCode::invalid_worktree,
                message + "\nIt needs a git repository that it can reach. Check `worktree_path`."};
    // Amelia has this code for the wrong branch too, which no commit would mend.
    if (code != "INVALID_VALUE" || !said.contains("uncommitted")) return {ErrorCode::target_refused, message};
    return {ErrorCode::invalid_worktree,
            fmt::format("{}\nIt needs a git repository with no uncommitted changes, and Stemma never "
                        "commits. Commit {} and any other changes, then retry.",
                        message, text_member(request, "artifact_path"))};
}

}  // namespace

Result<Json> service_request(const TargetConfig& target, const Package& package, const SessionId& session_id,
                             const std::filesystem::path& root) {
    const std::string& title = package.handoff.issue.title;
    if (count_characters(title) > max_title_characters) {
        return refuse(ErrorCode::title_too_long, fmt::format("{} takes a title of {} characters at most. Shorten it.",
                                                             target.name, max_title_characters));
    }
    // Amelia's planner is not given `artifact_path`, so the description carries the text or names its file.
    return message_within(package, max_description_characters).transform([&](const std::string& description) {
        Json request{{"issue_id", "stemma-" + session_id},
                     {"worktree_path", target.worktree_path.empty() ? root.string() : target.worktree_path},
                     {"task_title", title},
                     {"task_description", description},
                     {"artifact_path", package.source_path},
                     {"start", target.start}};
        if (!target.new_branch) request["branch"] = "";
        if (!target.profile.empty()) request["profile"] = target.profile;
        return request;
    });
}

CallOutcome post_to_service(const TargetConfig& target, const Json& request, const std::stop_token& stop) {
    const HttpCall call{.route = "/api/workflows",
                        .json = dump_json(request),
                        .silence_limit = std::chrono::seconds(target.timeout_seconds)};
    const auto reply = send_http(parse_base_url(target.url).value(), call, stop);
    if (!reply) {
        const Error& error = reply.error();
        if (error.code == ErrorCode::unreachable || error.code == ErrorCode::tls_failed) return {error};
        return {left_in_doubt(ErrorCode::no_answer, target.name + " gave no answer.")};
    }

    CallOutcome outcome{.output = repair_utf8(whole_characters(reply->body, max_output_bytes))};
    const Json body = parse_json(reply->body).value_or(Json());
    if (reply->status >= 500) {
        outcome.error = left_in_doubt(ErrorCode::service_failed,
                                      fmt::format("{} failed with status {}.", target.name, reply->status));
    } else if (reply->status / 100 != 2) {
        outcome.error = refusal(target, reply->status, body, request);
    } else if (text_member(body, "id").empty()) {
        outcome.error =
            left_in_doubt(ErrorCode::no_workflow, target.name + " answered without a workflow's id. Check its `url`.");
    }
    return outcome;
}

}  // namespace stemma
