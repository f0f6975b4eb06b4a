#include "sync/http.hpp"

#include <fmt/format.h>

#include "base/fields.hpp"
#include "export/escape.hpp"
#include "i18n/error_text.hpp"
#include "ui/words.hpp"

namespace stemma::app {

HttpResponse if_from_relay(HttpResponse answer) {
    const bool is_json = answer.body.starts_with('{') || answer.body.starts_with('[');
    if (answer.status != 204 && !is_json) return {};
    return answer;
}

bool succeeded(const HttpResponse& answer) { return answer.status / 100 == 2; }

bool is_transient_failure(const HttpResponse& answer) {
    return answer.status == 0 || answer.status == 401 || answer.status == 429 || answer.status >= 500;
}

bool is_unreachable(const HttpResponse& answer) { return answer.status == 0 || answer.status == 401; }

Json body_of(const HttpResponse& answer) { return parse_json(answer.body).value_or(Json()); }

Error read_error(const Json& json) { return read_fields<Error>(json).value_or(Error{.message = ""}); }

ErrorCode refusal_code(const HttpResponse& answer) { return read_error(member(body_of(answer), "error")).code; }

std::string reason_for(const HttpResponse& answer) {
    constexpr Phrase unreachable{"Stemma's server could not be reached. Check that it is running, then try again.",
                                 "连不上 Stemma 服务器。请确认它正在运行，然后重试。"};
    const Error error = read_error(member(body_of(answer), "error"));
    return error.message.empty() ? std::string(unreachable) : explain(error);
}

std::unexpected<Error> refusal_in(const HttpResponse& answer) {
    return refuse(refusal_code(answer), reason_for(answer));
}

Result<std::vector<std::string>> list_in(const HttpResponse& answer, std::string_view key) {
    if (!succeeded(answer)) return refusal_in(answer);
    return read_fields<std::vector<std::string>>(member(body_of(answer), key));
}

std::string project_route(const ProjectId& id, std::string_view rest) {
    return fmt::format("/api/profiles/{}{}", id, rest);
}

std::string decisions_route(const ProjectId& id, std::string_view feature, std::string_view rest) {
    return project_route(id, fmt::format("/decisions{}?feature={}", rest, percent_encode(feature, "")));
}

std::string session_route(const SessionId& id, std::string_view rest) {
    return fmt::format("{}/{}{}", sessions_route, id, rest);
}

}  // namespace stemma::app
