#include "export/pieces.hpp"

namespace stemma {

Steps for_each_event(const EventReader& log, Seq last, std::function<void(Event)> take) {
    for (Seq seq = 1; seq <= last; ++seq) {
        take(log(seq));
        co_yield {static_cast<std::size_t>(seq), static_cast<std::size_t>(last)};
    }
}

bool write_in_pieces(const FileWriter& write, const TextSink& sink) {
    constexpr std::size_t piece_bytes = 1U << 16U;
    std::string piece;
    for (Steps steps = write(piece); steps.next();) {
        if (piece.size() < piece_bytes) continue;
        if (!sink(piece)) return false;
        piece.clear();
    }
    return sink(piece);
}

}  // namespace stemma
