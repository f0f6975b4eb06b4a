#pragma once

#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "disk/paths.hpp"
#include "session/values.hpp"
#include "tools/history_view.hpp"

namespace stemma {

/// Whole files, for a model that gets no tools.
struct Bundle {
    std::string text;
    std::vector<std::string> paths;  ///< The files that `text` holds.
};

struct PictureFile {
    std::string media_type;
    std::string bytes;
};

class VisibleFiles;

enum class PathKind { file, folder };

/// A text is empty on the side where the file is not.
struct ChangedText {
    std::string path;
    std::string before;
    std::string after;
};

struct Changes {
    std::string base;  ///< The commit that they are counted from. Empty, with no files, if there is none.
    std::vector<ChangedText> files;
    std::size_t unread = 0;  ///< How many more there are.
};

struct HistoryQuery {
    HistoryView view = HistoryView::log;
    std::string path;
    std::string commit;  ///< Empty for the one that is checked out.
    std::size_t first_line = 0;
    std::size_t page = 0;
};

/// What a model may read of a project, as text for that model: valid UTF-8, capped, and ending with a line on how to
/// get the rest. Refusals say why. Thread-safe.
///
/// A `path` is relative to the root, or absolute and inside it; empty means the root. A `glob` without a slash
/// matches a file's name at any depth; empty means every file. Lines and pages count from 1, and 0 is the default.
class ProjectFiles {
public:
    static constexpr std::size_t max_page_bytes = 24'000;
    static constexpr std::size_t max_bundle_bytes = 100'000;
    static constexpr std::size_t max_map_bytes = 3'000;
    static constexpr std::size_t max_picture_bytes = 10'000'000;
    static constexpr std::size_t max_text_bytes = 16U << 20U;

    /// `root` is canonical. `off_limits` names files and folders that stay hidden even when they lie inside it.
    explicit ProjectFiles(std::filesystem::path root, std::vector<std::filesystem::path> off_limits = {});

    /// For one session: its documents, at these paths, can be read even where git ignores them.
    [[nodiscard]] ProjectFiles with_documents(const std::vector<std::string>& paths) const;

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t first_line = 0,
                                           std::size_t line_count = 0) const;
    /// The same for a text that is in no file.
    [[nodiscard]] static std::string read_text(std::string_view text, std::size_t first_line, std::size_t line_count);

    /// The files below `path`, the shallowest first.
    [[nodiscard]] Result<std::string> list(std::string_view path, std::string_view glob = {},
                                           std::size_t page = 0) const;

    /// The paths of the first `most` markdown files, the shallowest first, for a person to choose from.
    [[nodiscard]] std::vector<std::string> markdown_paths(std::size_t most) const;

    /// The same below one folder.
    [[nodiscard]] std::vector<ProjectPath> markdown_in(std::string_view folder, std::size_t most) const;

    /// For a person who is typing `words`: the best `most` paths, from below `within` if there are any there.
    [[nodiscard]] std::vector<std::string> suggest_paths(std::string_view words, PathKind kind, std::string_view within,
                                                         std::size_t most) const;

    /// For a person: the first `most` files and folders directly in a folder. A folder's path ends in a slash.
    [[nodiscard]] Result<std::vector<std::string>> entries(std::string_view path, std::size_t most) const;
    /// For a person: a whole file, with "\n" for each line end.
    [[nodiscard]] Result<std::string> text(std::string_view path) const;
    /// The same at a commit, less what `history` hides. A line that `present` has too is no secret.
    [[nodiscard]] Result<std::string> text_at(std::string_view path, std::string_view commit,
                                              std::string_view present = {}) const;

    /// A whole file, to go with a message.
    [[nodiscard]] Result<AttachedFile> attach(std::string_view path, std::size_t max_bytes) const;

    /// A file that a document shows. It is refused unless both its name and its bytes are a picture's.
    [[nodiscard]] Result<PictureFile> picture(std::string_view path) const;

    /// A file of a playbook, which may be kept out of git.
    [[nodiscard]] Result<std::string> read_instructions(std::string_view path, std::size_t max_bytes) const;

    /// The path of a folder that a model may look into, relative to the root.
    [[nodiscard]] Result<std::string> check_folder(std::string_view path) const;

    /// What the project tells coding agents: the AGENTS.md and CLAUDE.md of each folder from the root down to `folder`.
    [[nodiscard]] std::string guidance(std::string_view folder) const;

    /// Where to start in `folder`: its layout, and the passages that best match `message`. It leaves out the
    /// session's documents, and is empty if there is nothing else.
    [[nodiscard]] std::string map(std::string_view folder, std::string_view message) const;

    /// The lines that match `pattern`: an RE2 expression or, when it is not one, plain text.
    [[nodiscard]] Result<std::string> search(std::string_view pattern, std::string_view path = {},
                                             std::string_view glob = {}, std::size_t page = 0,
                                             const std::stop_token& stop = {}) const;

    /// The commits that changed a path, what one of them changed, or which one wrote each line of a file. A file that
    /// is hidden today, or was under another name, stays hidden here.
    [[nodiscard]] Result<std::string> history(const HistoryQuery& query, const std::stop_token& stop = {}) const;

    /// The text files that differ from `commit`, whether or not the change is committed. It hides what `history` does.
    [[nodiscard]] Result<Changes> changes_since(const std::string& commit, const std::stop_token& stop = {}) const;

    /// Whether there is anything but prose to read, and whether any of it differs from the commit that is checked out.
    [[nodiscard]] bool has_code() const;
    [[nodiscard]] bool has_uncommitted_code(const std::stop_token& stop = {}) const;

    /// `path` as the project's lists spell it.
    [[nodiscard]] std::string listed_name(std::string_view path) const;

    /// The files that the globs, paths or folders name. The text says which were left out, and why.
    /// `given` are texts that are in no file, and come first.
    [[nodiscard]] Result<Bundle> gather(const std::vector<std::string>& globs,
                                        const std::vector<AttachedFile>& given = {}) const;

private:
    [[nodiscard]] VisibleFiles visible(const std::stop_token& stop = {}) const;
    [[nodiscard]] Result<> hide_secrets(std::vector<ChangedText>& files, const std::stop_token& stop) const;

    std::filesystem::path root_;
    std::vector<std::filesystem::path> off_limits_;
    std::vector<std::string> documents_;
};

/// The files of which a map of the project holds a passage, the best first.
[[nodiscard]] std::vector<std::string> files_quoted_in(std::string_view map);

}  // namespace stemma
