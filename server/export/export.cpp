#include "export/export.hpp"

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <utility>

#include "export/exported_file.hpp"
#include "export/pieces.hpp"
#include "markdown/addresses.hpp"
#include "pictures/base64.hpp"
#include "pictures/format.hpp"
#include "session/erasure.hpp"
#include "store/stored_log.hpp"
#include "text/path.hpp"

namespace stemma {
namespace {

/// By ExportFormat.
constexpr std::array export_media_types{"application/json",
                                        "text/markdown; charset=utf-8",
                                        "text/html; charset=utf-8",
                                        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
                                        "image/svg+xml",
                                        "text/plain; charset=utf-8"};

bool write_base64(std::string_view bytes, const TextSink& sink) {
    constexpr std::size_t piece_bytes = 3U << 14U;  // A multiple of three needs no padding.
    for (std::size_t done = 0; done < bytes.size(); done += piece_bytes) {
        if (!sink(to_base64(bytes.substr(done, piece_bytes)))) return false;
    }
    return true;
}

class StoredExport {
public:
    StoredExport(Store& store, SessionId session_id, ExportChoice choice, std::optional<ProjectFiles> files)
        : store_(store), session_id_(std::move(session_id)), choice_(std::move(choice)), files_(std::move(files)) {}

    /// Gives the file's name.
    Result<std::string> prepare() {
        for_each_stored_event(store_, session_id_, 0, [this](const Event& event) {
            fold(state_, event);
            withdrawn_.merge(withdrawn_in({&event, 1}));
        });
        // Asked last, since a session that is deleted meanwhile leaves half a log.
        if (!store_.project_of(session_id_)) {
            return refuse(ErrorCode::session_not_found,
                          "There is no such session. Its id is the end of its address in the app.");
        }
        return check_part(choice_, state_).transform([&] { return export_file_name(choice_, state_); });
    }

    bool write(const EmbeddedFiles& site, const TextSink& sink) {
        const ExportSource source{
            state_, stored_log_reader(store_, session_id_), withdrawn_,
            [&](PictureKind kind, const std::string& key, Pictures& pictures) {
                auto found = picture(kind, key);
                // Otherwise a file without its pictures would pass for a whole one.
                if (!found && store_.events_after(session_id_, state_.seq - 1).empty())
                    throw std::runtime_error("The session was erased while it was being exported.");
                if (found) pictures[key] = std::move(*found);
                return true;
            }};
        const FileWriter file = [&](std::string& out) { return write_export(choice_, source, out); };
        if (choice_.format != ExportFormat::html) return write_in_pieces(file, sink);
        // web/exported.js puts the same around it in the browser.
        return sink(site.at("viewer.html")) && write_in_pieces(file, sink) &&
               sink(R"(<script type="text/plain" id="program">)") && write_base64(site.at("stemma.wasm"), sink) &&
               sink("</script>\n");
    }

private:
    /// Only a browser draws, so these are the pictures that can go in as they are.
    std::optional<Picture> picture(PictureKind kind, const std::string& key) {
        if (kind == PictureKind::pasted)
            return store_.picture(session_id_, key).transform([](std::string bytes) {
                return Picture{std::move(bytes)};
            });
        if (kind != PictureKind::inset || !key.starts_with("picture:")) return std::nullopt;
        const std::string name(last_part(key));
        if (const auto bytes = store_.picture(session_id_, name); bytes && can_hold(*bytes))
            return undrawn(*bytes, data_address(name, ""));
        return project_picture(key);
    }

    /// Up to as many bytes as a session's own.
    std::optional<Picture> project_picture(const std::string& key) {
        for (const Document& document : state_.documents) {
            const std::string start = markdown::inset_key({.kind = markdown::Inset::Kind::picture}, document.id);
            if (!files_ || !key.starts_with(start) || project_bytes_ > max_session_picture_bytes) continue;
            const auto file = read_picture(*files_, document.path, key.substr(start.size()));
            if (!file || !can_hold(file->bytes)) continue;
            Picture picture = undrawn(file->bytes, "data:" + file->media_type + ";base64,");
            if (picture.width == 0 || picture.height == 0) continue;
            project_bytes_ += file->bytes.size();
            if (project_bytes_ <= max_session_picture_bytes) return picture;
        }
        return std::nullopt;
    }

    /// Only the latest Word reads WebP.
    [[nodiscard]] bool can_hold(std::string_view bytes) const {
        return choice_.format != ExportFormat::docx || picture_format(bytes) != "webp";
    }

    [[nodiscard]] Picture undrawn(const std::string& bytes, const std::string& start_of_address) const {
        const auto [width, height] = pixel_size(bytes);
        return {choice_.format == ExportFormat::docx ? bytes : start_of_address + to_base64(bytes), "",
                static_cast<float>(width), static_cast<float>(height)};
    }

    Store& store_;
    SessionId session_id_;
    ExportChoice choice_;
    std::optional<ProjectFiles> files_;
    SessionState state_;
    std::set<MessageId> withdrawn_;
    std::size_t project_bytes_ = 0;
};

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
                                    const EmbeddedFiles& site, std::optional<ProjectFiles> files) {
    const auto stored = std::make_shared<StoredExport>(store, session_id, choice, std::move(files));
    return stored->prepare().transform([&](std::string name) {
        return ExportedFile{std::move(name), export_media_types.at(std::to_underlying(choice.format)),
                            [stored, &site](const TextSink& sink) { return stored->write(site, sink); }};
    });
}

}  // namespace stemma
