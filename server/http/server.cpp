#include "http/server.hpp"

#include <fmt/format.h>
#include <httplib.h>
#include <spdlog/spdlog.h>

#include "api/api.hpp"
#include "api/provenance_routes.hpp"
#include "base/json_scanner.hpp"
#include "http/reply.hpp"
#include "http/routes.hpp"
#include "http/tool_server.hpp"
#include "store/storage_error.hpp"

namespace stemma {
namespace {

using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

// Every connection holds a thread, an idle one too, so httplib's own pool runs dry at 32 open sockets.
struct ThreadPerConnection final : httplib::TaskQueue {
    explicit ThreadPerConnection(std::size_t max_connections) : jobs(max_connections) {}
    bool enqueue(std::function<void()> connection) override { return jobs.start(std::move(connection)); }
    void shutdown() override { jobs.close(); }
    Jobs jobs;
};

Result<Json> body_of(const httplib::Request& request, const Limits& limits) {
    if (request.body.empty()) return Json::object();
    const JsonScanner scanned = scan_json(request.body);
    if (const auto shallow = scanned.check_depth(limits.json_depth); !shallow) return propagate(shallow);
    // A parsed value can take thirty times the bytes of its text.
    constexpr std::size_t max_values = 1'000'000;
    if (scanned.values > max_values)
        return refuse(ErrorCode::too_large, "A request can hold 1,000,000 values. Send it in parts.");
    return parse_scanned_json(request.body);
}

void send_failure(const httplib::Request& request, Response& response, const std::exception& failure) {
    spdlog::error("{} {} failed: {}", request.method, request.matched_route, failure.what());
    const Error unknown{ErrorCode::internal, "The relay could not do that; its log says why. Try again."};
    send(response, std::unexpected(storage_error(failure).value_or(unknown)));
}

// Before a stranger's body is read. Gives their account, or nothing where none is needed.
Result<std::string> check_sender(const Access& access, const httplib::Request& request, Response& response) {
    constexpr std::size_t max_sign_in_bytes = 8192;
    const RequestInfo info = request_info_of(request);
    if (auto own = access.check_site(info); !own) return propagate(own);
    if (request.path.starts_with("/api/sign-in")) {
        const bool is_small = request.get_header_value_u64("Content-Length") <= max_sign_in_bytes &&
                              !request.has_header("Transfer-Encoding");
        if (!is_small) return refuse(ErrorCode::too_large, "A sign-in is at most 8 KiB, with a Content-Length.");
    } else if (request.path.starts_with("/ws") || request.path.starts_with("/api")) {
        const auto sender =
            request.path.starts_with("/ws") ? access.identify(info) : access.identify_person_or_agent(info);
        return sender.transform([&](const Caller& caller) {
            note_account(response, caller.name);
            return caller.name;
        });
    }
    return "";
}

Result<> check_room(const HttpServer::Parts& parts, const httplib::Request& request, const std::string& account) {
    if (request.path == import_route) return parts.relay.check_taking_work();
    if (!request.path.starts_with("/ws")) return {};
    const auto full = [](std::string message) {
        constexpr int retry_seconds = 30;
        return std::unexpected(Error{ErrorCode::too_many_sockets, std::move(message), retry_seconds});
    };
    Hub& hub = parts.relay.services().team.hub;
    if (hub.subscriber_count() >= parts.max_sockets)
        return full(
            fmt::format("The relay has its {} sockets open (max_sockets). Try again later.", parts.max_sockets));
    if (hub.has_room_for(account)) return {};
    return full(fmt::format("One member can have {} sockets open. Close some tabs.", Hub::max_sockets_of_a_member));
}

// Runs before routing, the only place where a WebSocket's upgrade can be refused. An exception there ends the process.
Handled guard(const HttpServer::Parts& parts, const httplib::Request& request, Response& response) {
    try {
        const auto allowed = check_sender(parts.access, request, response).and_then([&](const std::string& account) {
            return check_room(parts, request, account);
        });
        if (allowed) return Handled::Unhandled;
        send(response, propagate(allowed));
    } catch (const std::exception& failure) {
        send_failure(request, response, failure);
    }
    return Handled::Handled;
}

Result<ApiReply> answer_request(const ApiRoute& route, const httplib::Request& request, Response& response,
                                const HttpServer::Parts& parts) {
    const Services& services = parts.relay.services();
    RequestInfo info = request_info_of(request);
    const auto caller = route.open_to == OpenTo::anyone ? Caller{} : parts.access.identify_person_or_agent(info);
    if (!caller) return propagate(caller);
    if (!caller->name.empty()) note_account(response, caller->name);
    return body_of(request, services.limits).and_then([&](Json body) -> Result<ApiReply> {
        if (route.method != "GET" && text_member(body, "type") != StopTurn::type) {
            if (const auto taking = parts.relay.check_taking_work(); !taking) return propagate(taking);
        }
        ApiRequest plain{*caller,
                         {request.path_params.begin(), request.path_params.end()},
                         std::move(body),
                         std::move(info),
                         request.is_connection_closed};
        // Rights are judged by the path's `id`, so the query has no say in it.
        plain.parameters.try_emplace("id");
        plain.parameters.insert(request.params.begin(), request.params.end());
        return call_route(route, plain, services.store, services.team);
    });
}

void add_route(httplib::Server& server, const ApiRoute& route, const HttpServer::Parts& parts) {
    const httplib::Server::Handler handler = [route, &parts](const httplib::Request& request, Response& response) {
        // The API answers whole. httplib would refuse any range of a streamed answer, whose length it does not know.
        const_cast<httplib::Request&>(request).ranges.clear();
        send(response, answer_request(route, request, response, parts));
    };
    if (route.method == "GET") server.Get(route.pattern, handler);
    if (route.method == "POST") server.Post(route.pattern, handler);
    if (route.method == "PUT") server.Put(route.pattern, handler);
    if (route.method == "DELETE") server.Delete(route.pattern, handler);
}

// The routes outside the JSON API.
void add_open_routes(httplib::Server& server, const HttpServer::Parts& parts) {
    add_tool_routes(server, parts.mcp);
    add_site_routes(server, parts.site);
}

// Gives the errors that httplib raises itself the same shape as all others.
void add_error_handlers(httplib::Server& server, const Limits& limits) {
    server.set_error_handler([&limits](const httplib::Request&, Response& response) {
        if (!response.body.empty()) return;
        Error error{ErrorCode::bad_request};
        if (response.status == 404) error = {ErrorCode::not_found};
        if (response.status == 413) {
            error = {.code = ErrorCode::too_large,
                     .message = fmt::format("The request is too large. Send it as application/json, within "
                                            "limits.message_bytes ({}) or limits.document_bytes ({}).",
                                            limits.message_bytes, limits.document_bytes)};
        }
        response.set_content(dump_json(error_to_json(error)), "application/json");
    });
    server.set_exception_handler(
        [](const httplib::Request& request, Response& response, const std::exception_ptr& thrown) {
            try {
                std::rethrow_exception(thrown);
            } catch (const std::exception& failure) {
                send_failure(request, response, failure);
            }
        });
}

ApiRoutes api_routes(const HttpServer::Parts& parts) {
    Relay& relay = parts.relay;
    Team& team = relay.services().team;
    const RelayAddress& address = parts.access.address();
    const auto sweep = [&relay](const ProjectId& project_id, const SessionId& session_id) {
        if (const auto project = relay.projects().find(project_id))
            relay.change_without_loading(session_id, *project, &SessionLog::drop_orphaned_messages);
    };
    ApiRoutes all;
    for (const ApiRoutes& some : {export_routes(relay, parts.site),
                                  picture_routes(relay),
                                  session_routes(relay),
                                  put_back_routes(relay),
                                  trash_routes(relay),
                                  inbox_routes(relay.services()),
                                  reference_routes(relay),
                                  relay_routes(relay),
                                  model_routes(relay, parts.models),
                                  project_routes(relay),
                                  sign_in_routes(team, parts.access),
                                  account_routes(relay.services().store, team, address),
                                  agent_routes(relay, parts.access),
                                  member_routes(relay.services().store, team, address, sweep),
                                  audit_routes(team),
                                  decision_routes(relay),
                                  reviewer_test_routes(relay),
                                  monitoring_routes(relay),
                                  provenance_routes(relay),
                                  context_routes(relay)})
        all.insert(all.end(), some.begin(), some.end());

    Json index{{"routes", {"GET /api/index", "POST " + std::string(import_route)}}, {"commands", command_types()}};
    for (const ApiRoute& route : all) index["routes"].push_back(route.method + ' ' + route.pattern);
    all.push_back({"GET", "/api/index", OpenTo::accounts, [index](const ApiRequest&) { return ApiReply{200, index}; }});
    return all;
}

std::unique_ptr<httplib::Server> make_server(const TlsConfig& tls) {
    if (!tls.is_on()) return std::make_unique<httplib::Server>();
    auto server = std::make_unique<httplib::SSLServer>(tls.certificate.c_str(), tls.key.c_str(), nullptr, nullptr, "");
    if (server->is_valid()) return server;
    throw std::runtime_error(fmt::format(
        "tls.certificate ({}) and tls.key ({}) must be readable PEM files that belong together, with no passphrase.",
        tls.certificate, tls.key));
}

}  // namespace

HttpServer::HttpServer(const std::string& host, int port, const TlsConfig& tls) : server_(make_server(tls)) {
    if (const auto* secure = dynamic_cast<httplib::SSLServer*>(server_.get())) {
        certificate_ = std::make_unique<CertificateReloader>(static_cast<SSL_CTX*>(secure->tls_context()),
                                                             tls.certificate, tls.key);
    }
    server_->set_tcp_nodelay(true);
    server_->set_websocket_ping_interval(0);
    // httplib's default, SO_REUSEPORT, would let two relays share a port in silence.
    server_->set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    port_ = port == 0 ? server_->bind_to_any_port(host) : (server_->bind_to_port(host, port) ? port : -1);
    if (port_ < 0) {
        throw std::runtime_error(fmt::format(
            "Cannot listen on {}:{}. If another program has the port, pick one with --port (0 takes a free one).", host,
            port));
    }
}

HttpServer::~HttpServer() = default;

void HttpServer::serve(const Parts& parts, const std::stop_token& stop) {
    const Limits& limits = parts.relay.services().limits;
    constexpr std::size_t longest_json_escape = 6;
    const auto as_json = [](std::size_t text_bytes) { return (text_bytes + 8192) * longest_json_escape; };
    server_->set_payload_max_length(
        std::max(as_json(limits.message_bytes) + max_message_picture_bytes / 3 * 4, as_json(limits.document_bytes)));
    server_->set_default_headers({{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "no-referrer"}});
    server_->set_pre_routing_handler(
        [&](const httplib::Request& request, Response& response) { return guard(parts, request, response); });
    add_error_handlers(*server_, limits);
    server_->new_task_queue = [&] { return new ThreadPerConnection(parts.max_sockets + room_for_requests); };
    server_->set_logger([&](const httplib::Request& request, const Response& response) {
        record_request(request, response, parts.access);
    });

    add_open_routes(*server_, parts);
    for (const ApiRoute& route : api_routes(parts)) add_route(*server_, route, parts);
    add_import_route(*server_, parts.relay, parts.access, parts.uploads);
    server_->WebSocket("/ws/events", [&](const httplib::Request& request, httplib::ws::WebSocket& socket) {
        serve_events(socket, parts.relay, parts.access, request_info_of(request), stop);
    });

    // httplib forgets a stop that comes before it listens.
    std::optional<std::stop_callback<std::function<void()>>> on_stop;
    const std::jthread arm([&] {
        server_->wait_until_ready();
        on_stop.emplace(stop, [this] { server_->stop(); });
    });
    server_->listen_after_bind();
}

}  // namespace stemma
