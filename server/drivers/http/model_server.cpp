#include "drivers/http/model_server.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {

Result<HttpReply> ModelServer::send(HttpCall call, const std::stop_token& stop) const {
    call.headers.insert(headers.begin(), headers.end());
    return transport(base, std::move(call), stop);
}

std::unexpected<Error> ModelServer::explain(const HttpReply& reply) const {
    const failure::ProviderError provider_error = failure::read_provider_error(reply.status, reply.body);
    const bool is_wrong_route = reply.status / 100 == 3 || reply.status == 405 ||
                                (reply.status == 404 && !provider_error.mentions({"model", "deployment"}));
    return is_wrong_route ? std::unexpected<Error>(wrong_api) : failure::explain(provider_error, {&key, 1});
}

Result<std::vector<std::string>> ModelServer::list_models(std::string route, const std::stop_token& stop) const {
    const auto reply = send({.route = std::move(route), .silence_limit = lookup_limit}, stop);
    if (!reply) return propagate(reply);
    if (reply->status != 200 && reply->status != 404) return explain(*reply);

    const Json body = parse_json(reply->body).value_or(nullptr);
    const Json& list = body.is_array() ? body : member(body, "data");
    // An Ollama with no models gives null for the list.
    if (!list.is_array() && member(body, "object") != "list") return std::unexpected<Error>(wrong_api);
    std::vector<std::string> ids;
    for (const Json& entry : list) ids.push_back(failure::quote(text_member(entry, "id"), {&key, 1}));
    return ids;
}

std::unexpected<Error> ModelServer::lacks_model(const std::string& model,
                                                const std::vector<std::string>& offered) const {
    constexpr std::size_t most_named = 8;
    if (offered.empty())
        return refuse(ErrorCode::unknown_model, "The server offers no models. Load or download one first.");
    std::string some = comma_list(offered | std::views::take(most_named));
    if (offered.size() > most_named) some += fmt::format(" and {} more", offered.size() - most_named);
    const std::string problem =
        model.empty() ? "Name the model to use."
                      : fmt::format("The server has no model named \"{}\".", failure::quote(model, {&key, 1}));
    return refuse(ErrorCode::unknown_model, fmt::format("{} It offers {}.", problem, some));
}

Result<std::string> read_api_key(std::string_view pasted) {
    const std::string_view key = trim(pasted);
    if (std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; })) return std::string(key);
    return refuse(ErrorCode::invalid_api_key);
}

}  // namespace stemma
