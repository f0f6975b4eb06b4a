#include "sessions/pasted_pictures.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>

#include <spdlog/spdlog.h>

#include "disk/atomic_files.hpp"
#include "disk/paths.hpp"
#include "disk/text_file.hpp"
#include "git/repository.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

std::string path_beside(const std::string& path, const std::string& file) {
    return fs::path(path).parent_path() / picture_address(file);
}

bool is_on_disk(const Project& project, const std::string& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(project.root / path, ignored));
}

Result<> write_picture(const Project& project, const std::string& path, std::string_view bytes) {
    const auto confined = confine(project.root, path);
    if (!confined) return propagate(confined);
    const fs::path target = project.root / confined->real;
    if (const auto failure = create_folders(target.parent_path())) return disk_failure(path, "written", failure);
    const StagingArea staging(target.parent_path());
    std::error_code failure = create_file(staging.path(), bytes);
    if (!failure) failure = rename_if_free(staging.path(), target);
    if (!failure) failure = sync_folder(target.parent_path());
    return failure && failure != std::errc::file_exists ? disk_failure(path, "written", failure) : Result<>();
}

std::set<std::string> files_shown_beside(const std::string& path, const SessionLog& log, const Project& project) {
    std::set<std::string> shown;
    const fs::path folder = fs::path(path).parent_path();
    std::error_code failure;
    for (fs::directory_iterator entry(project.root / folder, failure); !failure && entry != fs::end(entry);
         entry.increment(failure)) {
        if (!is_markdown(entry->path())) continue;
        const auto text =
            project.documents().read((folder / entry->path().filename()).native(), log.limits().document_bytes);
        for (std::string& file : pasted_files_in(text.value_or(std::nullopt).value_or("")))
            shown.insert(std::move(file));
    }
    return shown;
}

bool is_in_a_message(const SessionLog& log, const std::string& file) {
    const auto has_it = [&](const MessageRef& message) {
        if (message.role != Role::user) return false;
        const Event event = log.reader()(message.seq);
        return std::ranges::contains(std::get<MessageSent>(event.payload).pictures, file, &PictureRef::file);
    };
    return std::ranges::any_of(log.state().messages, has_it) || std::ranges::any_of(log.state().queue, has_it);
}

}  // namespace

Result<PictureBytes> admit_pictures(std::span<PastedPicture> pictures, const SessionLog& log) {
    PictureBytes admitted;
    if (pictures.empty()) return admitted;
    if (const auto fits = check_message_pictures(pictures); !fits) return propagate(fits);
    auto sizes = log.picture_sizes();
    for (PastedPicture& picture : pictures) {
        auto bytes = inspect(picture);
        if (!bytes) return propagate(bytes);
        if (sizes.emplace(picture.file, bytes->size()).second) admitted[picture.file] = std::move(*bytes);
    }
    const std::size_t total = std::ranges::fold_left(sizes | std::views::values, std::size_t{0}, std::plus());
    if (!admitted.empty() && (sizes.size() > max_session_pictures || total > max_session_picture_bytes))
        return refuse(ErrorCode::no_room_for_pictures);
    return admitted;
}

Result<> put_picture_back(SessionLog& log, PastedPicture picture, const Actor& person, MemberRole role) {
    if (role < MemberRole::editor) return {};  // It is another's, and is here only because it was looked at.
    auto admitted = admit_pictures({&picture, 1}, log);
    if (!admitted) return propagate(admitted);
    if (admitted->empty()) return {};
    const auto shows_it = [&](const Document& document) { return log.head_of(document).body.contains(picture.file); };
    if (std::ranges::any_of(log.state().documents, shows_it)) {
        if (auto staged = log.stage({random_uuid(), AddPicture{{}, picture}}, person, role); !staged) return staged;
    } else if (!is_in_a_message(log, picture.file)) {
        return {};
    }
    log.stage_pictures(std::move(*admitted));
    return {};
}

PictureBytes pictures_shown_in(std::string_view text, const std::string& path, const SessionLog& log,
                               const Project& project) {
    return read_pictures(pasted_files_in(text), [&](const std::string& file) {
        return log.picture(file).or_else([&] {
            auto found = project.files.picture(path_beside(path, file));
            return found ? std::optional(std::move(found->bytes)) : std::nullopt;
        });
    });
}

Result<> write_pictures(const Project& project, const std::string& path, const PictureBytes& pictures) {
    if (auto there = require_project_folder(project.root); !there) return there;
    for (const auto& [file, bytes] : pictures) {
        if (auto written = write_picture(project, path_beside(path, file), bytes); !written) return written;
    }
    return {};
}

void write_pictures_of(std::string_view text, const std::string& path, const SessionLog& log, const Project& project) {
    std::vector<std::string> files = pasted_files_in(text);
    std::erase_if(files, [&](const std::string& file) { return is_on_disk(project, path_beside(path, file)); });
    if (files.empty()) return;
    const auto written =
        write_pictures(project, path, read_pictures(files, std::bind_front(&SessionLog::picture, &log)));
    if (!written)
        spdlog::warn("a picture of session {} could not be written: {}", log.state().id, name_of(written.error().code));
}

void remove_pictures(std::span<const std::string> files, const std::string& path, const SessionLog& log,
                     const Project& project) {
    if (files.empty()) return;
    const std::set<std::string> shown = files_shown_beside(path, log, project);
    for (const std::string& file : files) {
        const auto confined = confine(project.root, path_beside(path, file));
        if (shown.contains(file) || !confined) continue;
        const auto bytes = read_bytes(project.root / confined->real, file, max_pasted_bytes);
        if (!bytes || log.picture(file) != *bytes || is_tracked(project.root, confined->real)) continue;
        std::error_code failure;
        // Then the folders that it leaves empty.
        for (fs::path gone = confined->given; !gone.empty() && fs::remove(project.root / gone, failure);) {
            gone = gone.parent_path();
            if (fs::is_symlink(project.root / gone, failure)) break;
        }
    }
}

}  // namespace stemma
