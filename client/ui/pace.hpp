#pragma once

#include <cstddef>

namespace stemma::ui {

class Ui;

/// Spreads steps that each go over a whole text across frames. It counts bytes and not time, so that a short text is
/// dealt with in one frame on any machine.
class Pace {
public:
    /// Whether this frame has room for one more step, which then counts. If not, another frame is asked for.
    [[nodiscard]] bool allows(Ui& ui, std::size_t bytes);
    /// Counts a step that cannot wait.
    void spend(const Ui& ui, std::size_t bytes);
    /// Until then a frame has little room, since code that runs for the first time is slow.
    void warm_up() { room_ = warm_room; }

private:
    static constexpr std::size_t cold_room = 64U << 10U;
    static constexpr std::size_t warm_room = 512U << 10U;

    std::size_t room_ = cold_room;
    std::size_t spent_ = 0;
    double frame_ms_ = 0;
};

}  // namespace stemma::ui
