#include "session/named_pictures.hpp"

#include <set>

namespace stemma {

std::vector<std::string> pictures_named_in(std::span<const Event> events) {
    std::set<std::string> files;
    for (const Event& event : events) {
        if (const auto* added = std::get_if<PictureAdded>(&event.payload)) files.insert(added->file);
        if (const auto* sent = std::get_if<MessageSent>(&event.payload)) {
            for (const PictureRef& picture : sent->pictures) files.insert(picture.file);
        }
    }
    return {files.begin(), files.end()};
}

std::span<PastedPicture> pictures_with(CommandPayload& request) {
    if (auto* add = std::get_if<AddPicture>(&request)) return {&add->picture, 1};
    auto* send = std::get_if<SendMessage>(&request);
    return send == nullptr ? std::span<PastedPicture>() : std::span(send->pictures);
}

}  // namespace stemma
