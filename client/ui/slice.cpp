#include "ui/slice.hpp"

#include <optional>

#include "ui/ui.hpp"

namespace stemma::ui {
namespace {

/// With the rest of a frame, it fits between two refreshes of the screen.
constexpr double slice_ms = 10;

double (*slice_clock)() = [] { return 0.0; };

}  // namespace

void Slice::set_clock(double (*clock)()) { slice_clock = clock; }

Slice::Slice() : end_ms_(slice_clock() + slice_ms) {}

bool Slice::is_over() const { return slice_clock() >= end_ms_; }

bool has_taken_a_moment(Ui& ui, std::string_view key) {
    constexpr double moment_ms = 400;
    auto& due_ms = ui.local<std::optional<double>>(ui.id(key));
    if (!due_ms) due_ms = ui.input().time_ms + moment_ms;
    const double left_ms = *due_ms - ui.input().time_ms;
    if (left_ms > 0) ui.request_frame(left_ms);
    return left_ms <= 0;
}

}  // namespace stemma::ui
