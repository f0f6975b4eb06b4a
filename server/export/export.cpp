#include "export/export.hpp"

#include "pictures/base64.hpp"
#include "session/named_pictures.hpp"

namespace stemma {
namespace {

Result<std::vector<Event>> read_log(Store& store, const SessionId& session_id) {
    std::vector<Event> log;
    for (std::vector<std::string> page; !(page = store.events_after(session_id, std::ssize(log))).empty();) {
        for (const std::string& payload : page) {
            auto event = event_from_json(Json::parse(payload));
            if (!event) return propagate(event);
            log.push_back(std::move(*event));
        }
    }
    // Asked last, since a session that is deleted meanwhile leaves half a log.
    if (!store.project_of(session_id)) {
        return refuse(ErrorCode::session_not_found,
                      "There is no such session. Its id is the end of its address in the app.");
    }
    return log;
}

/// web/exported.js makes the same page in the browser.
std::string with_app(std::string_view session_element, const EmbeddedFiles& site) {
    return std::string(site.at("viewer.html")).append(session_element) + R"(<script type="text/plain" id="program">)" +
           to_base64(site.at("stemma.wasm")) + "</script>\n";
}

}  // namespace

Result<ExportedFile> export_session(Store& store, const SessionId& session_id, const ExportChoice& choice,
                                    const EmbeddedFiles& site) {
    const auto log = read_log(store, session_id);
    if (!log) return propagate(log);
    SessionState state;
    for (const Event& event : *log) fold(state, event);

    const PictureBytes pasted =
        read_pictures(pictures_named_in(*log), std::bind_front(&Store::picture, &store, session_id));
    Pictures pictures;
    if (!pasted.empty() && (choice.format == ExportFormat::html || choice.format == ExportFormat::docx)) {
        const auto text =
            manuscript_of(choice, state, [&](Seq seq) { return log->at(static_cast<std::size_t>(seq - 1)); });
        if (text) pictures = undrawn_pictures(*text, pasted, choice.format);
    }
    auto file = export_file(choice, state, *log, pictures, pasted);
    if (file && choice.format == ExportFormat::html)
        file->bytes = with_app(file->bytes + diagrams_element(pictures), site);
    return file;
}

}  // namespace stemma
