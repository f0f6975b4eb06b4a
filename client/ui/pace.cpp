#include "ui/pace.hpp"

#include <utility>

#include "ui/ui.hpp"

namespace stemma::ui {

bool Pace::allows(Ui& ui, std::size_t bytes) {
    if (frame_ms_ == ui.input().time_ms && spent_ >= room_) {
        ui.request_frame();
        return false;
    }
    spend(ui, bytes);
    return true;
}

void Pace::spend(const Ui& ui, std::size_t bytes) {
    if (std::exchange(frame_ms_, ui.input().time_ms) != ui.input().time_ms) spent_ = 0;
    spent_ += bytes;
}

}  // namespace stemma::ui
