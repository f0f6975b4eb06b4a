#include "cli/relay_client.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <httplib.h>

#include "accounts/agent_token.hpp"
#include "disk/data_folder.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

httplib::Client client_for(const RelayClient& relay) {
    httplib::Client client(relay.origin);
    client.set_bearer_token_auth(relay.token);
    client.set_connection_timeout(std::chrono::seconds(2));
    client.set_read_timeout(std::chrono::seconds(30));
    return client;
}

}  // namespace

std::string known_token(const std::filesystem::path& data_folder) {
    const std::filesystem::path file = data_folder / DataFolder::token_file;
    std::string line(trim(environment_variable("STEMMA_TOKEN")));
    if (line.starts_with(agent_token_prefix)) line.clear();
    if (line.empty()) std::getline(std::ifstream(file), line);
    const std::string_view token = trim(line);
    // It goes into an address and a header as it is.
    const auto is_safe = [](char c) { return c > ' ' && c <= '~' && !std::string_view("\"<>`").contains(c); };
    if (std::ranges::all_of(token, is_safe)) return std::string(token);
    throw std::runtime_error(
        "The token must be ASCII, without spaces, quotes or angle brackets. Correct STEMMA_TOKEN, or delete " +
        file.string() + '.');
}

std::optional<RelayClient> RelayClient::find(const std::filesystem::path& data_folder) {
    const Json json = Json::parse(std::ifstream(data_folder / DataFolder::contact_file), nullptr, false);
    RelayClient relay{text_member(json, "origin"), text_member(json, "token"), text_member(json, "page_origin")};
    return !relay.origin.empty() && relay.is_accepted() ? std::optional(relay) : std::nullopt;
}

RelayClient RelayClient::await(const std::filesystem::path& data_folder) {
    constexpr int tries = 30;
    for (int i = 0; i < tries; ++i) {
        if (auto relay = find(data_folder)) return *relay;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    throw std::runtime_error("Another stemma is busy with " + data_folder.string() + ". Try again when it is done.");
}

bool RelayClient::is_accepted() const {
    const auto reply = client_for(*this).Get("/api/relay");
    return reply && reply->status == 200;
}

Json RelayClient::call(const std::string& method, const std::string& path, const Json& body) const {
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.set_header("Content-Type", "application/json");
    if (!body.is_null()) request.body = dump_json(body);
    httplib::Client client = client_for(*this);
    client.set_path_encode(false);
    const auto reply = client.send(request);
    if (!reply) throw std::runtime_error("The running relay did not answer. Try again.");
    Json answer = parse_json(reply->body).value_or(Json());
    if (reply->status / 100 != 2) throw std::runtime_error(text_member(member(answer, "error"), "message"));
    return answer;
}

}  // namespace stemma
