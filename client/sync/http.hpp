#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"
#include "base/json.hpp"

namespace stemma::app {

inline constexpr std::string_view sessions_route = "/api/brainstorm/sessions";

struct HttpRequest {
    std::string method;
    std::string path;
    Json body;  ///< Null for none.
};

struct HttpResponse {
    int status = 0;  ///< 0 when the relay could not be reached.
    std::string body;
};

/// No answer, if this one is from another server: a proxy's error, or a network's own sign-in page.
[[nodiscard]] HttpResponse if_from_relay(HttpResponse answer);
[[nodiscard]] bool succeeded(const HttpResponse& answer);
/// Whether the same request may well succeed later.
[[nodiscard]] bool is_transient_failure(const HttpResponse& answer);
/// Whether nothing will get through for now: the relay is down, or the sign-in has expired.
[[nodiscard]] bool is_unreachable(const HttpResponse& answer);
[[nodiscard]] Json body_of(const HttpResponse& answer);
[[nodiscard]] Error read_error(const Json& json);
[[nodiscard]] ErrorCode refusal_code(const HttpResponse& answer);
[[nodiscard]] std::string reason_for(const HttpResponse& answer);
[[nodiscard]] std::unexpected<Error> refusal_in(const HttpResponse& answer);
/// The texts under `key`, or the reason for the failure.
[[nodiscard]] Result<std::vector<std::string>> list_in(const HttpResponse& answer, std::string_view key);

/// `rest` is empty or starts with a slash.
[[nodiscard]] std::string project_route(const ProjectId& id, std::string_view rest = {});
[[nodiscard]] std::string decisions_route(const ProjectId& id, std::string_view feature, std::string_view rest = {});
[[nodiscard]] std::string session_route(const SessionId& id, std::string_view rest = {});

}  // namespace stemma::app
