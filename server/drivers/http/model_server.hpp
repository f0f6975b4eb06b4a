#pragma once

#include <map>
#include <string>
#include <vector>

#include "drivers/provider_errors.hpp"
#include "drivers/settings.hpp"
#include "net/http_client.hpp"

namespace stemma {

/// Makes a call. One that is not `send_http` speaks to the server in another form than the driver knows.
using Transport = std::function<Result<HttpReply>(const BaseUrl&, HttpCall, const std::stop_token&)>;

/// A provider's API: where it is, and how to get in.
struct ModelServer {
    static constexpr std::chrono::seconds lookup_limit{10};

    BaseUrl base;
    std::string key;
    std::map<std::string, std::string> headers;  ///< For every request.
    Error wrong_api;                             ///< For when something else answers at the address.
    Transport transport = send_http;

    [[nodiscard]] Result<HttpReply> send(HttpCall call, const std::stop_token& stop) const;
    /// For a reply that is no success.
    [[nodiscard]] std::unexpected<Error> explain(const HttpReply& reply) const;
    /// The ids that a `GET` of `route` lists.
    [[nodiscard]] Result<std::vector<std::string>> list_models(std::string route, const std::stop_token& stop) const;
    /// Names some of the models that it does offer.
    [[nodiscard]] std::unexpected<Error> lacks_model(const std::string& model,
                                                     const std::vector<std::string>& offered) const;
};

/// A key as it was pasted, if it can stand in a header.
[[nodiscard]] Result<std::string> read_api_key(std::string_view pasted);

}  // namespace stemma
