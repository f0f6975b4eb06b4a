#include "platform/services.hpp"

#include <utility>

#include <emscripten.h>

#include "platform/bridge.hpp"

namespace stemma::platform {

void fetch(const HttpRequest& request, std::function<void(HttpResponse)> done) {
    const int listener = listen_once([done = std::move(done)](const Json& response) {
        done({response.at("status").get<int>(), text_member(response, "body")});
    });
    call("fetch", {{"listener", listener}, {"method", request.method}, {"path", request.path}, {"body", request.body}});
}

Socket::Socket(std::string_view path, Handlers handlers)
    : listener_(listen([handlers = std::move(handlers)](const Json& event) {
          if (event.is_string()) return handlers.received(event.get<std::string>());
          const std::string type = text_member(event, "type");
          if (type == "open") handlers.opened();
          if (type == "close") handlers.closed();
      })) {
    call("openSocket", {{"listener", listener_}, {"path", path}});
}

Socket::~Socket() {
    unlisten(listener_);
    call("closeSocket", listener_);
}

void Socket::send(std::string_view text) const { call("sendOnSocket", {{"listener", listener_}, {"text", text}}); }

void set_timeout(double delay_ms, std::function<void()> done) {
    const int listener = listen_once([done = std::move(done)](const Json&) { done(); });
    call("setTimeout", {{"listener", listener}, {"delay", delay_ms}});
}

std::string location_hash() { return call("hash").get<std::string>(); }

void set_location_hash(std::string_view hash, bool replace_history) {
    call("setHash", {{"hash", hash}, {"replace", replace_history}});
}

void on_location_hash(std::function<void(std::string)> changed) {
    call("watchHash", listen([changed = std::move(changed)](const Json& hash) { changed(hash.get<std::string>()); }));
}

std::string exported_session() { return call("exportedSession").get<std::string>(); }

void set_title(std::string_view title) { call("setTitle", title); }
void set_session_awaited(bool awaited) { call("setSessionAwaited", awaited); }

std::string origin() { return call("origin").get<std::string>(); }

bool is_apple() { return call("isApple").get<bool>(); }

Language browser_language() { return call("language") == "zh-Hans" ? Language::chinese : Language::english; }

std::string theme() { return call("theme").get<std::string>(); }

void set_theme(std::string_view name) { call("setTheme", name); }

void reload() { call("reload"); }

void save_file(std::string_view name, std::string_view text) { call("saveFile", {{"name", name}, {"text", text}}); }

void on_online(std::function<void()> back) {
    call("watchNetwork", listen([back = std::move(back)](const Json&) { back(); }));
}

void on_paste(std::function<bool(std::size_t)> allows) {
    call("watchPastes", listen([allows = std::move(allows)](const Json& bytes) {
             if (!allows(bytes.get<std::size_t>())) call("refusePaste");
         }));
}

void on_new_build(std::function<void()> ready) {
    call("watchForUpdate", listen([ready = std::move(ready)](const Json&) { ready(); }));
}

void check_for_new_build() { call("checkForUpdate"); }

void load_new_build() { call("applyUpdate"); }

std::string random_id() {
    const Json words = call("randomWords");
    const auto half = [&](std::size_t at) {
        return words.at(at).get<std::uint64_t>() << 32 | words.at(at + 1).get<std::uint64_t>();
    };
    return format_uuid(half(0), half(2));
}

std::int64_t unix_time_ms() { return static_cast<std::int64_t>(emscripten_date_now()); }

}  // namespace stemma::platform
