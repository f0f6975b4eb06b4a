#include "models/discovery.hpp"

#include <array>
#include <future>

#include <fmt/format.h>

#include "base/json.hpp"
#include "net/http_client.hpp"
#include "system/machine.hpp"
#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

struct UsualServer {
    std::string_view name;
    const char* port_variable;
    std::uint16_t port;
};

constexpr std::array<UsualServer, 2> usual_servers{{
    {"ollama", "STEMMA_OLLAMA_PORT", 11434},
    {"lm-studio", "STEMMA_LM_STUDIO_PORT", 1234},
}};

std::optional<FoundModel> ask_for_models(const UsualServer& server, const std::stop_token& stop) {
    const std::string given = environment_variable(server.port_variable);
    const std::uint16_t port = given.empty() ? server.port : number_at_start<std::uint16_t>(given);
    if (port == 0) return std::nullopt;

    const BaseUrl base{fmt::format("http://localhost:{}", port), "/v1"};
    const auto reply = send_http(base, {.route = "/models", .silence_limit = std::chrono::seconds(1)}, stop);
    const Json list = parse_json(reply.value_or(HttpReply{}).body).value_or(Json());
    for (const Json& each : member(list, "data")) {
        // Both list their embedding models too, and say so only in the name.
        const std::string model = text_member(each, "id");
        if (!model.empty() && !contains_any(ascii_lower(model), {"embed", "minilm", "bge-"}))
            return FoundModel{std::string(server.name), base.text(), model};
    }
    return std::nullopt;
}

}  // namespace

std::vector<FoundModel> discover_models() {
    std::stop_source out_of_time;
    std::vector<std::future<std::optional<FoundModel>>> answers;
    answers.reserve(usual_servers.size());
    for (const UsualServer& server : usual_servers)
        answers.push_back(std::async(std::launch::async, ask_for_models, server, out_of_time.get_token()));

    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    std::vector<FoundModel> found;
    for (auto& answer : answers) {
        if (answer.wait_until(deadline) != std::future_status::ready) out_of_time.request_stop();
        if (auto model = answer.get()) found.push_back(std::move(*model));
    }
    if (is_on_path("claude")) found.push_back({.source = "claude-cli"});
    return found;
}

}  // namespace stemma
