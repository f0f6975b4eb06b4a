#include "ui/slice.hpp"

#include <optional>

#include "ui/ui.hpp"

namespace stemma::ui {
namespace {

/// With the rest of a frame, it fits between two refreshes of the screen.
constexpr double slice_ms = 10;

double (*slice_clock)() = [] { return 0.0; };

struct SharedSlice {
    std::optional<double> frame_ms;
    Slice slice;
};

Slice& slice_of_frame(Ui& ui) {
    auto& shared = ui.local<SharedSlice>(0);  // No node has this id.
    if (shared.frame_ms != ui.input().time_ms) shared = {.frame_ms = ui.input().time_ms, .slice = Slice()};
    return shared.slice;
}

}  // namespace

void Slice::set_clock(double (*clock)()) { slice_clock = clock; }

Slice::Slice() : Slice(slice_clock()) {}

Slice::Slice(double start_ms) : end_ms_(start_ms + slice_ms) {}

bool Slice::is_over() const { return slice_clock() >= end_ms_; }

bool may_take_step(Ui& ui, std::size_t bytes) {
    constexpr std::size_t short_text = 16U << 10U;
    if (!slice_of_frame(ui).is_over() || bytes < short_text) return true;
    ui.request_frame();
    return false;
}

void count_whole_frame(Ui& ui, std::size_t bytes) {
    constexpr double bytes_per_ms = 50'000;
    slice_of_frame(ui) = Slice(ui.input().time_ms - static_cast<double>(bytes) / bytes_per_ms);
}

bool has_taken_a_moment(Ui& ui, std::string_view key) {
    constexpr double moment_ms = 400;
    auto& due_ms = ui.local<std::optional<double>>(ui.id(key));
    if (!due_ms) due_ms = ui.input().time_ms + moment_ms;
    const double left_ms = *due_ms - ui.input().time_ms;
    if (left_ms > 0) ui.request_frame(left_ms);
    return left_ms <= 0;
}

}  // namespace stemma::ui
