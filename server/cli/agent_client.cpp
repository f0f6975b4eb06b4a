#include "cli/agent_client.hpp"

#include <thread>

#include <fmt/format.h>

#include "cli/relay_start.hpp"
#include "disk/paths.hpp"
#include "session/command.hpp"
#include "system/detached.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using std::chrono::steady_clock;

std::string session_route(const SessionId& session_id, std::string_view rest) {
    return fmt::format("/api/brainstorm/sessions/{}/{}", session_id, rest);
}

Result<std::filesystem::path> existing_project(const ServeFlags& flags) {
    const std::filesystem::path folder = flags.folder.empty() ? flags.project_folder() : flags.folder;
    if (folder == spare_project()) std::filesystem::create_directories(folder);
    if (!std::filesystem::is_directory(folder))
        return refuse(ErrorCode::project_missing, fmt::format("There is no folder {}.", printable(folder.native())));
    return std::filesystem::canonical(folder);
}

template <typename T>
bool is_relay_away(const Result<T>& result) {
    return !result &&
           (result.error().code == ErrorCode::relay_unreachable || result.error().code == ErrorCode::draining);
}

/// Asks until the relay is back, or it is `too_late`.
template <typename Ask>
auto through_a_restart(steady_clock::time_point too_late, const Ask& ask) {
    constexpr std::chrono::minutes patience(1);
    constexpr std::chrono::milliseconds between_tries(250);
    auto result = ask();
    too_late = std::min(too_late, steady_clock::now() + patience);
    while (is_relay_away(result) && steady_clock::now() < too_late) {
        std::this_thread::sleep_for(between_tries);
        result = ask();
    }
    return result;
}

}  // namespace

Result<BaseUrl> parse_relay_flag(std::string_view address) {
    if (const auto base = parse_base_url(address.substr(0, address.find('#')))) return *base;
    return refuse(ErrorCode::invalid_base_url, "--relay takes an address such as https://stemma.example.com.");
}

Result<AgentClient> AgentClient::connect(AgentFlags flags, IfNoRelay if_none) try {
    AgentClient client(std::move(flags));
    const bool is_local = client.flags_.relay.empty();
    if (is_local) {
        const auto project = existing_project(client.flags_.local);
        if (!project) return propagate(project);
        client.flags_.local.folder = *project;
    }
    Result<> joined = is_local ? client.join_local() : client.join_hosted();
    if (is_local && is_relay_away(joined) && if_none == IfNoRelay::start) {
        joined = start_relay(client.flags_.local, [&] { return !is_relay_away(client.join_local()); }).and_then([&] {
            return client.join_local();
        });
    }
    return joined.and_then([&] { return client.send("/api/agent", {}); }).transform([&](const Json& about) {
        client.project_id_ = text_member(about, "profile_id");
        return std::move(client);
    });
} catch (const std::exception& failure) {
    return refuse(ErrorCode::relay_unreachable, std::string("The relay did not start. ") + failure.what());
}

Result<> AgentClient::join_hosted() {
    token_ = trim(environment_variable("STEMMA_TOKEN"));
    if (token_.empty() || token_ != one_line(token_))
        return refuse(ErrorCode::unauthorized, "Make an agent's token under Account, and set STEMMA_TOKEN to it.");
    const auto base = parse_relay_flag(flags_.relay);
    if (!base) return propagate(base);
    base_ = *base;
    page_origin_ = base_.text();
    return {};
}

Result<> AgentClient::join_local() {
    const std::filesystem::path data = flags_.local.data_folder();
    const Json contact = parse_json(read_whole_file(data / DataFolder::contact_file).value_or("")).value_or(Json());
    const auto none = refuse(ErrorCode::relay_unreachable, "No relay is running on " + data.string() + '.');
    base_ = {text_member(contact, "origin")};
    if (base_.origin.empty()) return none;
    page_origin_ = text_member(contact, "page_origin");
    key_ = text_member(contact, "agent_key");
    const auto answer = use_key(false);
    if (!answer && answer.error().code == ErrorCode::not_found)
        return refuse(ErrorCode::update_needed, "The running relay is of an earlier release. Stop it, and try again.");
    // The file may have been left by a crash, and another relay may have the port by now.
    if (!answer) return answer.error().code == ErrorCode::unauthorized ? none : propagate(answer);
    token_ = text_member(*answer, "token");
    return {};
}

Result<Json> AgentClient::use_key(bool for_browser) const {
    return send("/api/sign-in/agent",
                {{"key", key_}, {"path", flags_.local.folder.string()}, {"browser", for_browser}});
}

Result<Json> AgentClient::send(const std::string& route, const Json& body) const {
    constexpr std::chrono::seconds silence_limit(60);
    const HttpCall request{.route = route,
                           .headers = {{"Authorization", "Bearer " + token_}, {"Stemma-Agent", one_line(flags_.name)}},
                           .json = body.is_null() ? "" : dump_json(body),
                           .silence_limit = silence_limit};
    const auto reply = send_http(base_, request, {});
    const Result<Json> answer = reply.and_then([](const HttpReply& whole) { return parse_json(whole.body); });
    if (answer && reply->status / 100 == 2) return answer;
    // What is no refusal of the relay's may be a proxy's page about its absence.
    if (const auto refusal = read_fields<Error>(member(answer.value_or(Json()), "error")))
        return std::unexpected(*refusal);
    return refuse(ErrorCode::relay_unreachable, fmt::format("The relay at {} does not answer.", page_origin_));
}

Result<Json> AgentClient::call(const std::string& route, const Json& body) {
    auto answer = send(route, body);
    const bool may_have_restarted =
        is_relay_away(answer) || (!answer && answer.error().code == ErrorCode::unauthorized);
    if (!flags_.relay.empty() || !may_have_restarted) return answer;
    return join_local().and_then([&] { return send(route, body); });
}

Result<PlanReceipt> AgentClient::submit(const SubmitPlan& plan) {
    const Json command = command_to_json({random_uuid(), plan});
    return through_a_restart(steady_clock::time_point::max(), [&] { return call("/api/plans", command); })
        .and_then(read_fields<PlanReceipt>);
}

Result<PlanFeedback> AgentClient::feedback(const SessionId& session_id, const CommandId& round_id,
                                           std::chrono::seconds wait) {
    if (!is_uuid(session_id) || !(round_id.empty() || is_uuid(round_id))) return refuse(ErrorCode::session_not_found);
    return call(session_route(session_id, fmt::format("feedback?round_id={}&wait={}", round_id, wait.count())))
        .and_then(read_fields<PlanFeedback>);
}

Result<PlanFeedback> AgentClient::await_answer(const PlanReceipt& plan, std::optional<std::chrono::seconds> timeout) {
    const auto deadline = timeout ? steady_clock::now() + *timeout : steady_clock::time_point::max();
    while (steady_clock::now() < deadline) {
        auto answer = through_a_restart(deadline, [&] {
            const auto left = std::chrono::ceil<std::chrono::seconds>(
                std::clamp<steady_clock::duration>(deadline - steady_clock::now(), {}, std::chrono::minutes(1)));
            return feedback(plan.session_id, plan.round_id, left);
        });
        if (!answer || answer->status != PlanStatus::pending) return answer;
    }
    return refuse(ErrorCode::stopped, "Nobody answered in time.");
}

Result<> AgentClient::reply(const SessionId& session_id, const CommentId& comment_id, const std::string& text) {
    if (!is_uuid(session_id)) return refuse(ErrorCode::session_not_found);
    return call(session_route(session_id, "commands"),
                command_to_json({random_uuid(), ReplyComment{{}, comment_id, text}}))
        .transform([](const Json& /*answer*/) {});
}

std::string AgentClient::page_path(const SessionId& session_id, const ArtifactId& artifact_id) const {
    if (session_id.empty()) return "/p/" + project_id_;
    return "/s/" + session_id + (artifact_id.empty() ? "" : "/document/" + artifact_id + "?full");
}

std::string AgentClient::address_of(const SessionId& session_id, const ArtifactId& artifact_id) const {
    return page_origin_ + "/#" + page_path(session_id, artifact_id);
}

void AgentClient::open(const SessionId& session_id, const ArtifactId& artifact_id) const {
    const std::string link = key_.empty() ? "" : text_member(use_key(true).value_or(Json()), "link");
    open_in_browser(link.empty()
                        ? address_of(session_id, artifact_id)
                        : fmt::format("{}/#token={}&then={}", page_origin_, link, page_path(session_id, artifact_id)));
}

}  // namespace stemma
