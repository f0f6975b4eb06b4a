#pragma once

#include "export/exported_file.hpp"
#include "store/store.hpp"
#include "system/embedded.hpp"
#include "workspace/project_files.hpp"

namespace stemma {

/// The one place where a picture's address becomes bytes, for the screen and for every export. As on GitHub, a path
/// starts at the document's folder or, after a slash, at the project's root.
[[nodiscard]] Result<PictureFile> read_picture(const ProjectFiles& files, const std::string& document_path,
                                               std::string_view address);

/// It neither needs a relay nor holds one up. Without `files`, the project's pictures are left out.
[[nodiscard]] Result<ExportedFile> export_session(Store& store, const SessionId& session_id, const ExportChoice& choice,
                                                  const EmbeddedFiles& site, const ProjectFiles* files = nullptr);

}  // namespace stemma
