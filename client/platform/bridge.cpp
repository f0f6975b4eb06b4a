#include "platform/bridge.hpp"

#include <cstdlib>
#include <map>
#include <memory>

#include <emscripten.h>

// clang-format off
EM_JS_DEPS(bridge, "$UTF8ToString,$stringToNewUTF8");
EM_JS(char*, call_bridge, (const char* name, const char* argument), {
    const result = Module['bridge'][UTF8ToString(name)](argument ? JSON.parse(UTF8ToString(argument)) : null);
    return result === undefined ? 0 : stringToNewUTF8(Module['encode'](result));
});
EM_JS(void, copy_from_bridge, (const char* name, char* target), {
    HEAPU8.set(Module['bridge'][UTF8ToString(name)](), target);
});
EM_JS(void, lend_to_bridge, (const char* name, const char* bytes, size_t size), {
    Module['bridge'][UTF8ToString(name)](HEAPU8.subarray(bytes, bytes + size));
});
// clang-format on

namespace stemma::platform {
namespace {

struct Entry {
    Listener listener;
    bool once = false;
};

std::map<int, Entry>& listeners() {
    static std::map<int, Entry> entries;
    return entries;
}

int add(Entry entry) {
    static int last = 0;
    listeners().emplace(++last, std::move(entry));
    return last;
}

/// Reads and frees a string that JavaScript allocated.
Json take_json(char* text, bool is_bare_text = false) {
    const std::unique_ptr<char, decltype(&std::free)> owned(text, std::free);
    if (!owned) return {};
    return is_bare_text ? Json(owned.get()) : Json::parse(std::string_view(owned.get()));
}

}  // namespace

Json call(const char* name, const Json& argument) {
    return take_json(call_bridge(name, argument.is_null() ? nullptr : dump_json(argument).c_str()));
}

std::string call_for_bytes(const char* name, std::size_t size) {
    std::string bytes(size, '\0');
    copy_from_bridge(name, bytes.data());
    return bytes;
}

void call_with_bytes(const char* name, std::string_view bytes) { lend_to_bridge(name, bytes.data(), bytes.size()); }

int listen(Listener listener) { return add({std::move(listener), false}); }

int listen_once(Listener listener) { return add({std::move(listener), true}); }

void unlisten(int listener) { listeners().erase(listener); }

extern "C" EMSCRIPTEN_KEEPALIVE void stemma_notify(int number, char* json, bool is_bare_text) {
    const Json value = take_json(json, is_bare_text);
    const auto found = listeners().find(number);
    if (found == listeners().end()) return;
    const Entry entry = found->second;  // A listener may forget itself.
    if (entry.once) unlisten(number);
    entry.listener(value);
}

}  // namespace stemma::platform
