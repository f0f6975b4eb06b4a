#include "system/process.hpp"

#include <algorithm>
#include <thread>

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace stemma {

StopSignals::StopSignals() {
    sigemptyset(&signals_);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals_, signal);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

int StopSignals::wait() const {
    int signal = 0;
    sigwait(&signals_, &signal);
    return signal;
}

std::size_t allow_open_files(std::size_t wanted) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    // Starting a program tries every descriptor below the limit, and reproc refuses to with more than a million.
    constexpr rlim_t plenty = 4096;
    const rlimit raised{std::clamp<rlim_t>(wanted, std::min(limit.rlim_cur, plenty), limit.rlim_max), limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

void exit_when_unread(int status) {
    std::thread([status] {
        // A hang-up is reported without being asked for.
        pollfd output{.fd = STDOUT_FILENO};
        if (poll(&output, 1, -1) > 0 && output.revents != POLLNVAL) _exit(status);
    }).detach();
}

// Recent kernels size a process's table of waiting threads by the number of cores, so that each wake-up searches
// through hundreds. Earlier ones refuse this call, and have no need of it.
void prepare_for_many_threads() {
#ifdef __linux__
    constexpr int futex_hash = 78;  // PR_FUTEX_HASH, which the toolchain's headers lack.
    constexpr unsigned long set_slots = 1;
    prctl(futex_hash, set_slots, 8192UL, 0UL, 0UL);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace stemma
