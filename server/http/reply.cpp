#include "http/reply.hpp"

#include <cmath>

#include <httplib.h>
#include <spdlog/spdlog.h>

#include "system/log.hpp"
#include "system/metrics.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// The status has gone out by now, so a failure can only cut the answer off.
bool send_stream(const std::function<bool(const TextSink&)>& stream, httplib::DataSink& sink) {
    try {
        // To httplib, an empty piece is the last.
        if (!stream([&](std::string_view text) { return text.empty() || sink.write(text.data(), text.size()); }))
            return false;
        sink.done();
        return true;
    } catch (const std::exception& failure) {
        spdlog::error("an answer was cut off: {}", failure.what());
        return false;
    }
}

}  // namespace

RequestInfo request_info_of(const httplib::Request& request) {
    RequestInfo info{request.remote_addr};
    for (const auto& [name, value] : request.headers) info.headers.emplace(ascii_lower(name), value);
    return info;
}

void send(httplib::Response& response, Result<ApiReply> result) {
    ApiReply reply = result ? std::move(*result)
                            : ApiReply{std::to_underlying(result.error().status()), error_to_json(result.error())};
    response.status = reply.status;
    response.set_header("Cache-Control", "no-store");
    if (!result && result.error().retry_after > 0)
        response.set_header("Retry-After", std::to_string(result.error().retry_after));
    if (!reply.cookie.empty()) response.set_header("Set-Cookie", reply.cookie);
    if (!reply.body.is_null()) response.set_content(dump_json(reply.body), "application/json");
    if (reply.stream) {
        response.set_chunked_content_provider(reply.download ? reply.download->media_type : "application/json",
                                              [stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
                                                  return send_stream(stream, sink);
                                              });
    }
    if (!reply.download) return;
    response.set_header("Content-Disposition", reply.download->disposition);
    // Should a browser show it all the same, an SVG or a page runs no script and fetches nothing.
    response.set_header("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'");
    if (!reply.stream) response.set_content(std::move(reply.download->bytes), reply.download->media_type);
}

void note_account(httplib::Response& response, const std::string& account) {
    response.user_data.set("account", account);
}

void record_request(const httplib::Request& request, const httplib::Response& response, const Access& access) {
    constexpr auto methods = std::to_array<std::string_view>({"GET", "HEAD", "POST", "PUT", "DELETE"});
    const std::string method = std::ranges::contains(methods, request.method) ? request.method : "other";
    const std::string route = request.matched_route.empty() ? "none" : request.matched_route;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - request.start_time_;
    metrics::add(metrics::requests, 1,
                 {{"method", method}, {"route", route}, {"status", std::to_string(response.status)}});
    metrics::observe(metrics::request_seconds, taken.count());

    if (route == "/healthz") return;
    Json fields{{"method", method},
                {"route", route},
                {"status", response.status},
                {"ms", std::ceil(taken.count() * 10'000) / 10},
                {"peer", access.client_address(request_info_of(request))}};
    if (const auto* account = response.user_data.get<std::string>("account")) fields["account"] = *account;
    write_log(LogLevel::info, "request", fields);
}

}  // namespace stemma
