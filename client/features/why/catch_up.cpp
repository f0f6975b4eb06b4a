#include "features/why/catch_up.hpp"

#include "ui/slice.hpp"

namespace stemma::app {

bool catch_up(ProvenanceBuilder& builder, const OpenSession& open) {
    const EventReader read = open.reader();
    const Cursor end = builder.end();
    if (end.seq > open.confirmed_seq() || (end.seq > 0 && read(end.seq).id != end.event_id)) builder = {};
    const ui::Slice slice;
    for (Seq seq = builder.end().seq + 1; seq <= open.confirmed_seq(); ++seq) {
        if (const auto held = open.events_after(seq - 1); !held.empty() && held.front().seq == seq) {
            builder.add(held.front());
        } else if (slice.is_over()) {
            return false;
        } else {
            builder.add(read(seq));
        }
    }
    return true;
}

}  // namespace stemma::app
