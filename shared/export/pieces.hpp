#pragma once

#include <functional>
#include <string>

#include "base/steps.hpp"
#include "session/state.hpp"
#include "text/sink.hpp"

// An export is read and written piece by piece, so the app can draw between the pieces and the relay holds only one.
namespace stemma {

/// One in each step, from the first to `last`.
Steps for_each_event(const EventReader& log, Seq last, std::function<void(Event)> take);

/// Appends a file to `out`, which may be emptied between any two steps. No step ends within a character of a text.
using FileWriter = std::function<Steps(std::string& out)>;

/// All at once, holding only a piece at a time. Returns false if `sink` has stopped it.
bool write_in_pieces(const FileWriter& write, const TextSink& sink);

}  // namespace stemma
