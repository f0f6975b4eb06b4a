#pragma once

#include <string_view>

// Work that goes through a whole session is done a slice at a time, so that the page answers in between.
namespace stemma::ui {

class Ui;

/// The time that such work may take now. When it is over, a view asks for a frame and an update leaves a `Defer`.
class Slice {
public:
    /// In milliseconds. Until there is one, a slice never ends.
    static void set_clock(double (*clock)());

    Slice();
    [[nodiscard]] bool is_over() const;

private:
    double end_ms_;
};

/// Whether some work has gone on for long enough to show its progress. Ask in each pass for as long as it goes on.
[[nodiscard]] bool has_taken_a_moment(Ui& ui, std::string_view key);

}  // namespace stemma::ui
