#include "protocol/review_score.hpp"

namespace stemma {

Trust trust_in(const ReviewScore& score) {
    const FaultCounts& faults = score.faults;
    if (faults.total == 0 || score.failed * 4 >= score.reviews()) return Trust::unknown;
    if (score.unreadable * 4 >= score.reviews()) return Trust::unreadable;
    if (score.sound_blocked * 2 > score.sound) return Trust::blocks_sound;
    if (faults.caught_by_model() * 2 < faults.total) return Trust::misses_faults;
    const bool is_steady = score.sound_blocked == 0 && score.unreadable == 0;
    return is_steady && faults.told_apart * 5 >= faults.total * 4 ? Trust::good : Trust::mixed;
}

}  // namespace stemma
