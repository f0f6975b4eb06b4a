#pragma once

#include <mutex>

#include "protocol/project_settings.hpp"
#include "session/state.hpp"
#include "workspace/document_files.hpp"
#include "workspace/project_files.hpp"

namespace stemma {

/// A project's folder, as its sessions share it. `Project` adds what the database knows of it.
class Workspace {
public:
    /// `folder` is canonical. `off_limits` stay hidden from a model even when they lie inside it.
    Workspace(const std::filesystem::path& folder, std::vector<std::filesystem::path> off_limits)
        : root(folder), files(folder, std::move(off_limits)) {}
    virtual ~Workspace() = default;

    [[nodiscard]] virtual ProjectSettings settings() const = 0;
    /// Whether a session other than this one, and not private, has a document at `path`.
    [[nodiscard]] virtual bool is_shared_by_another(const SessionState& state, const std::string& path) const = 0;

    [[nodiscard]] DocumentFiles documents() const { return DocumentFiles(root, settings().document_folders); }
    /// `wanted`, with a suffix if a file, a shared document or one of the session's own, apart from `named`, has that
    /// name. Other private sessions have no say, since a suffix would give their names away.
    [[nodiscard]] std::string free_path(const SessionState& state, const std::string& wanted,
                                        const Document* named = nullptr) const;

    /// The session's document at `path`, in any spelling, if it is withheld from its file. Otherwise null.
    [[nodiscard]] const Document* withheld_document(const SessionState& state, std::string_view path) const;

    /// The project as this session's model sees it: with its own documents, even where git ignores them.
    [[nodiscard]] ProjectFiles files_for(const SessionState& state) const;

    /// Where a document with no name of its own goes.
    [[nodiscard]] std::string path_for(const SessionState& state, DocType type, const std::string& title) const;
    /// Which may be taken.
    [[nodiscard]] std::string path_for_chapter(const SessionState& state, const std::string& title) const;

    const std::filesystem::path root;
    const ProjectFiles files;
    /// Held from choosing a path or a feature's number until it is taken. Lock it after the session.
    mutable std::recursive_mutex naming;
};

}  // namespace stemma
