#pragma once

#include <set>
#include <string>

#include "export/export_choice.hpp"
#include "export/passage_blocks.hpp"

namespace stemma {

/// None of it may change while a file is being written.
struct ExportSource {
    const SessionState& state;
    EventReader log;
    std::set<MessageId> withdrawn;  ///< The messages that the log takes back.
    PictureSource pictures;
};

/// As a `FileWriter` does, for a choice that has passed `check_part`. Of HTML this gives only the elements with the
/// session and its pictures: the relay and the browser each put their copy of the app around them.
Steps write_export(ExportChoice choice, const ExportSource& source, std::string& out);

}  // namespace stemma
