#pragma once

#include "export/export_choice.hpp"
#include "store/store.hpp"
#include "system/embedded.hpp"
#include "text/sink.hpp"
#include "workspace/project_files.hpp"

namespace stemma {

/// The one place where a picture's address becomes bytes, for the screen and for every export. As on GitHub, a path
/// starts at the document's folder or, after a slash, at the project's root.
[[nodiscard]] Result<PictureFile> read_picture(const ProjectFiles& files, const std::string& document_path,
                                               std::string_view address);

struct ExportedFile {
    std::string name;
    std::string media_type;
    /// Reads the log as it goes, and throws if that has been erased meanwhile. False if the sink has stopped it.
    std::function<bool(const TextSink&)> write;
};

/// The session as it is now. It neither needs a relay nor holds one up. Without `files`, the project's pictures are
/// left out.
[[nodiscard]] Result<ExportedFile> export_session(Store& store, const SessionId& session_id, const ExportChoice& choice,
                                                  const EmbeddedFiles& site, std::optional<ProjectFiles> files = {});

}  // namespace stemma
