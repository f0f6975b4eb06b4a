#include "export/export.hpp"

#include <filesystem>

#include "markdown/addresses.hpp"
#include "pictures/base64.hpp"
#include "pictures/format.hpp"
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

/// Those that can go in as they are, up to as many bytes as a session's own.
void add_project_pictures(Pictures& pictures, const Manuscript& text, const SessionState& state,
                          const ProjectFiles& files, ExportFormat format) {
    const bool is_word = format == ExportFormat::docx;
    std::size_t total = 0;
    for (const std::string& key : insets_in(text)) {
        for (const Document& document : state.documents) {
            const std::string start = markdown::inset_key({.kind = markdown::Inset::Kind::picture}, document.id);
            if (!key.starts_with(start) || pictures.contains(key)) continue;
            const auto file = read_picture(files, document.path, key.substr(start.size()));
            if (!file) continue;
            const auto [width, height] = pixel_size(file->bytes);
            if (width == 0 || height == 0 || (is_word && picture_format(file->bytes) == "webp")) continue;
            total += file->bytes.size();
            if (total > max_session_picture_bytes) return;
            pictures[key] = {is_word ? file->bytes : "data:" + file->media_type + ";base64," + to_base64(file->bytes),
                             "", static_cast<float>(width), static_cast<float>(height)};
        }
    }
}

}  // namespace

Result<PictureFile> read_picture(const ProjectFiles& files, const std::string& document_path,
                                 std::string_view address) {
    namespace fs = std::filesystem;
    const fs::path written = markdown::percent_decode(address.substr(0, address.find_first_of("?#")));
    const fs::path path =
        written.is_absolute() ? written.relative_path() : fs::path(document_path).parent_path() / written;
    return files.picture(path.lexically_normal().native());
}

Result<ExportedFile> export_session(Store& store, const SessionId& session_id, const ExportChoice& choice,
                                    const EmbeddedFiles& site, const ProjectFiles* files) {
    const auto log = read_log(store, session_id);
    if (!log) return propagate(log);
    SessionState state;
    for (const Event& event : *log) fold(state, event);

    const PictureBytes pasted =
        read_pictures(pictures_named_in(*log), std::bind_front(&Store::picture, &store, session_id));
    Pictures pictures;
    if (choice.format == ExportFormat::html || choice.format == ExportFormat::docx) {
        const auto text =
            manuscript_of(choice, state, [&](Seq seq) { return log->at(static_cast<std::size_t>(seq - 1)); });
        if (text) pictures = undrawn_pictures(*text, pasted, choice.format);
        if (text && files != nullptr) add_project_pictures(pictures, *text, state, *files, choice.format);
    }
    auto file = export_file(choice, state, *log, pictures, pasted);
    if (file && choice.format == ExportFormat::html)
        file->bytes = with_app(file->bytes + diagrams_element(pictures), site);
    return file;
}

}  // namespace stemma
