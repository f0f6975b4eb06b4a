#pragma once

#include <span>
#include <string>
#include <string_view>

#include "projects/project.hpp"
#include "sessions/session_log.hpp"

// A session's pictures: how they come in, and their files beside its documents.
namespace stemma {

/// Judges each by its bytes, and gives those that the session lacks, if it has room for them.
[[nodiscard]] Result<PictureBytes> admit_pictures(std::span<PastedPicture> pictures, const SessionLog& log);

/// Stores one that a browser has kept and a restored relay has lost, if a message or a document here still shows it.
[[nodiscard]] Result<> put_picture_back(SessionLog& log, PastedPicture picture, const Actor& person, MemberRole role);

/// Those that `text` shows. The document at `path` may have come with pictures that only its folder has.
[[nodiscard]] PictureBytes pictures_shown_in(std::string_view text, const std::string& path, const SessionLog& log,
                                             const Project& project);

/// Gives the markdown file at `path` the pictures that it lacks. No file is ever replaced.
[[nodiscard]] Result<> write_pictures(const Project& project, const std::string& path, const PictureBytes& pictures);
/// The same for the session's own pictures that `text` shows. A failure must not hold the text up, so it is only
/// logged.
void write_pictures_of(std::string_view text, const std::string& path, const SessionLog& log, const Project& project);

/// Takes away the session's pictures from beside `path`, except those that git tracks, that were changed, or that a
/// markdown file in that folder shows.
void remove_pictures(std::span<const std::string> files, const std::string& path, const SessionLog& log,
                     const Project& project);

}  // namespace stemma
