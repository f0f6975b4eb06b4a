#pragma once

#include <csignal>
#include <cstddef>

// How the relay's process stands with the system.
namespace stemma {

/// The signals that end a relay, kept back until it asks for one. Must come before the first thread, which inherits
/// the mask. From then on a closed pipe, or a limit on file sizes, makes a write fail rather than the process end.
class StopSignals {
public:
    StopSignals();
    [[nodiscard]] int wait() const;

private:
    sigset_t signals_{};
};

/// Raises the limit on open files to `wanted`, or as near as is allowed, and lowers a needlessly high one. Gives it.
std::size_t allow_open_files(std::size_t wanted);

/// Ends the process as soon as nobody can read its standard output any more, as when the program that ran it is killed.
void exit_when_unread(int status);

/// Before there are thousands of threads, nearly all of them waiting.
void prepare_for_many_threads();

/// Gives the system the memory that large work has freed. glibc would keep it for as long as the relay runs.
void release_free_memory();

}  // namespace stemma
