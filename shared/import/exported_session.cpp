#include "import/exported_session.hpp"

#include <deque>
#include <memory>
#include <utility>

#include "export/session_file.hpp"
#include "pictures/base64.hpp"

namespace stemma {
namespace {

/// An `Event` has room for the largest payload, which is several times a usual one. This takes only what it needs.
class PackedEvent {
public:
    explicit PackedEvent(Event event)
        : session_id_(std::move(event.session_id)),
          id_(std::move(event.id)),
          command_id_(std::move(event.command_id)),
          at_(event.at),
          actor_(std::move(event.actor)),
          more_(event.more) {
        std::visit([this](auto& known) { payload_ = [kept = std::move(known)] { return EventPayload(kept); }; },
                   event.payload);
    }

    [[nodiscard]] Event unpack(Seq seq) const {
        return {session_id_, seq, id_, command_id_, at_, actor_, payload_(), more_};
    }

private:
    SessionId session_id_;
    EventId id_;
    CommandId command_id_;
    Timestamp at_;
    Actor actor_;
    bool more_;
    std::function<EventPayload()> payload_;
};

FoundLog portable_log_of(std::deque<PackedEvent> events, std::set<MessageId> withdrawn) {
    PortableLog portable(std::move(withdrawn));
    const auto kept = std::make_shared<std::deque<PackedEvent>>();
    for (; !events.empty(); events.pop_front()) {
        for (Event& event : portable.take(events.front().unpack(0))) kept->emplace_back(std::move(event));
    }
    return {std::ssize(*kept), [kept](Seq seq) { return kept->at(static_cast<std::size_t>(seq - 1)).unpack(seq); }};
}

/// Each under the name that its bytes give it. What is no picture is left out.
PictureBytes pictures_in(const ObjectView& file) {
    PictureBytes pictures;
    for (const JsonView listed : file["pictures"].elements()) {
        PastedPicture picture{{}, ObjectView(listed)["data"].text()};
        if (auto bytes = inspect(picture)) pictures[picture.file] = std::move(*bytes);
    }
    return pictures;
}

}  // namespace

FoundSession read_exported_session(const ObjectView& file) {
    FoundSession found{.pictures = pictures_in(file)};
    Result<> sound = check_file_version(file["version"].parse(), file["events"].is_array());
    std::deque<PackedEvent> events;
    std::set<MessageId> withdrawn;
    for (const JsonView listed : file["events"].elements()) {
        const Json json = listed.parse();
        const Json& topic = member(member(json, "data"), "topic");
        if (topic.is_string()) found.title = fit_title(topic.get<std::string>());
        if (!sound) continue;  // It is read on only for its title.
        sound = event_in_file(json, std::ssize(events) + 1).transform([&](Event event) {
            withdrawn.merge(withdrawn_in({&event, 1}));
            events.emplace_back(std::move(event));
        });
    }
    found.log = sound.transform([&] { return portable_log_of(std::move(events), std::move(withdrawn)); });
    return found;
}

}  // namespace stemma
