#pragma once

#include <cstddef>
#include <string_view>

// Work that goes through a whole session or a whole text is done a slice at a time, so that the page answers in
// between.
namespace stemma::ui {

class Ui;

/// The time that such work may take now. When it is over, a view asks for a frame and an update leaves a `Defer`.
class Slice {
public:
    /// In milliseconds. Until there is one, a slice never ends.
    static void set_clock(double (*clock)());

    Slice();
    explicit Slice(double start_ms);
    [[nodiscard]] bool is_over() const;

private:
    double end_ms_;
};

// Steps that cannot pause, since each goes over a whole text, share one slice in a frame. The first of them starts it.

/// Whether a step over so many bytes may be taken now. If not, another frame is asked for. A short text never waits.
[[nodiscard]] bool may_take_step(Ui& ui, std::size_t bytes);
/// Starts that slice earlier: with the frame, and by the time that steps over `bytes` will take later in it.
void count_whole_frame(Ui& ui, std::size_t bytes = 0);

/// Whether some work has gone on for long enough to show its progress. Ask in each pass for as long as it goes on.
[[nodiscard]] bool has_taken_a_moment(Ui& ui, std::string_view key);

}  // namespace stemma::ui
