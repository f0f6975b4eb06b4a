// std::format always links every facet of std::locale, 130 KB, for the sake of its "L" option. The client uses neither
// that nor streams, so cmake/download.cmake has the linker call this in place of the locale's constructor.
#include <cstdlib>

#include <emscripten/console.h>

namespace stemma::platform {

void* refuse_locale(void* locale) asm("__wrap__ZNSt3__26localeC1Ev");
void* refuse_locale(void* /*locale*/) {
    emscripten_console_error("The client is linked without std::locale.");
    std::abort();
}

}  // namespace stemma::platform
