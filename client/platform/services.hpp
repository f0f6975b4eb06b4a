#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/id.hpp"
#include "i18n/phrase.hpp"

// What the app needs from the browser besides a page to draw on. No callback runs inside the call that sets it up.
namespace stemma::platform {

struct HttpRequest {
    std::string method;
    std::string path;
    std::string body;  ///< JSON, or empty.
};
struct HttpResponse {
    int status = 0;  ///< Zero when the relay could not be reached.
    std::string body;
};
void fetch(const HttpRequest& request, std::function<void(HttpResponse)> done);

/// A WebSocket to the relay. Destroying it closes it and silences its handlers.
class Socket {
public:
    struct Handlers {
        std::function<void()> opened;
        std::function<void(std::string)> received;
        std::function<void()> closed;
    };

    Socket(std::string_view path, Handlers handlers);
    ~Socket();
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    /// Does nothing unless the socket is open.
    void send(std::string_view text) const;

private:
    int listener_;
};

void set_timeout(double delay_ms, std::function<void()> done);

[[nodiscard]] std::string origin();
/// The address from "#" on, or empty.
[[nodiscard]] std::string location_hash();
void set_location_hash(std::string_view hash, bool replace_history);
/// For changes that the person makes, such as going back.
void on_location_hash(std::function<void(std::string)> changed);

void set_title(std::string_view title);
/// The first frame waits a moment for a session that is awaited, rather than show a page without it.
void set_session_awaited(bool awaited);

/// The Stemma JSON in this page, if it is an exported one; otherwise empty.
[[nodiscard]] std::string exported_session();

[[nodiscard]] bool is_apple();
[[nodiscard]] Language browser_language();

/// "light", "dark" or "system"; kept in localStorage.
[[nodiscard]] std::string theme();
void set_theme(std::string_view name);

void reload();
void save_file(std::string_view name, std::string_view text);

/// When the device is on a network again, or the person comes back to the tab.
void on_online(std::function<void()> back);
/// Before a field takes so many bytes of text from the clipboard.
void on_paste(std::function<bool(std::size_t)> allows);

/// When a whole new build of the app has been fetched, and waits to be chosen.
void on_new_build(std::function<void()> ready);
void check_for_new_build();
void load_new_build();

[[nodiscard]] std::string random_id();
[[nodiscard]] std::int64_t unix_time_ms();

}  // namespace stemma::platform
