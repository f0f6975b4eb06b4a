#pragma once

#include <stop_token>

namespace httplib::ws {
class WebSocket;
}

namespace stemma {

class Access;
class Relay;
struct Visit;

/// Serves one connection to `/ws/events` until it ends or `closing` is requested.
void serve_events(httplib::ws::WebSocket& socket, Relay& relay, const Access& access, const Visit& visit,
                  const std::stop_token& closing) noexcept;

}  // namespace stemma
