// How the working tree differs from a commit. Git is not asked, since it would run the repository's filters.

#include <algorithm>
#include <map>

#include "disk/text_file.hpp"
#include "encoding/utf8.hpp"
#include "git/commits.hpp"
#include "git/program.hpp"
#include "references/notation.hpp"
#include "system/parallel.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"
#include "workspace/project_files.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_changed_file_bytes = 1U << 20U;
constexpr std::size_t max_compared_file_bytes = 16U << 20U;
constexpr std::size_t max_changed_files = 300;

/// A feature's `.meta.json` is Stemma's own.
bool may_be_code(std::string_view path) {
    const std::string_view name = last_part(path);
    return !is_prose_name(path) && name != ".meta.json";
}

/// Git may have converted its line ends. A file that is no text, or is too large, counts as unchanged.
bool differs_from(const std::filesystem::path& file, const std::string& id) {
    std::error_code ignored;
    const std::filesystem::file_status status = symlink_status(file, ignored);
    if (!exists(status)) return !id.empty();
    std::string bytes;
    if (!is_regular_file(status) || !read_small_file(file, max_compared_file_bytes, bytes)) return false;
    return id.empty() || (blob_id(bytes, id.size()) != id && blob_id(normalize_text(bytes), id.size()) != id);
}

/// The files that a model may know of and that differ from the head of `commits`, with their ids there.
Result<std::vector<ChangedFile>> differing_files(const std::filesystem::path& root, const VisibleFiles& visible,
                                                 const Commits& commits, bool (*is_wanted)(std::string_view)) {
    const auto committed = commits.files();
    if (!committed) return propagate(committed);
    const auto present = visible.candidates("");
    if (!present) return propagate(present);
    std::map<std::string, std::string> ids;
    std::vector<std::string> submodules;
    for (const ChangedFile& file : *committed)
        file.path.ends_with('/') ? submodules.push_back(file.path) : void(ids.emplace(file.path, file.id));
    for (const std::string& path : *present) {
        if (std::ranges::none_of(submodules, [&](const std::string& each) { return path.starts_with(each); }))
            ids.try_emplace(path);
    }
    std::vector<ChangedFile> files;
    for (const auto& [path, id] : ids) {
        if (is_wanted(path)) files.push_back({.path = path, .old_id = id});
    }
    for_each_in_parallel(files.size(), [&](std::size_t at) {
        if (!differs_from(root / files[at].path, files[at].old_id)) files[at].path.clear();
    });
    std::erase_if(files, [&](const ChangedFile& file) {
        if (file.path.empty() || visible.why_barred(file.path) != nullptr) return true;
        std::error_code ignored;
        return exists(root / file.path, ignored) &&
               !(std::ranges::contains(*present, file.path) && visible.check_candidate(file.path));
    });
    return files;
}

/// The project's history as far as it shares it with `commit`, which may have been rebased away. Nothing if it does
/// not.
Result<std::optional<Commits>> commits_up_to(const std::filesystem::path& root, const std::string& commit,
                                             const std::stop_token& stop) {
    auto repository = find_repository(root);
    if (!repository) return propagate(repository);
    if (!*repository || commit.empty() || !std::ranges::all_of(commit, is_ascii_alnum)) return std::nullopt;
    std::string& tip = (*repository)->checkout.commit;
    tip = trim(run_git((*repository)->top, {"merge-base", commit, tip}, {.stop = stop}).value_or(""));
    return tip.empty() ? std::nullopt : std::optional(Commits(std::move(**repository), stop));
}

}  // namespace

bool ProjectFiles::has_code() const {
    const VisibleFiles files = visible();
    return std::ranges::any_of(files.candidates("").value_or(std::vector<std::string>()), [&](const std::string& path) {
        return may_be_code(path) && files.check_candidate(path);
    });
}

bool ProjectFiles::has_uncommitted_code(const std::stop_token& stop) const {
    const std::optional<Commits> commits = Commits::of(root_, stop).value_or(std::nullopt);
    if (!commits) return false;
    const auto files = differing_files(root_, visible(stop), *commits, may_be_code);
    return !files || !files->empty();
}

Result<Changes> ProjectFiles::changes_since(const std::string& commit, const std::stop_token& stop) const {
    const auto commits = commits_up_to(root_, commit, stop);
    if (!commits) return propagate(commits);
    if (!*commits) return Changes{};
    auto files = differing_files(root_, visible(stop), **commits, [](std::string_view /*path*/) { return true; });
    if (!files) return propagate(files);

    std::ranges::stable_partition(*files, may_be_code, &ChangedFile::path);
    Changes changes{.base = (*commits)->head(), .unread = files->size() - std::min(files->size(), max_changed_files)};
    files->resize(files->size() - changes.unread);
    std::vector<std::string> ids;
    std::vector<std::size_t> owners;
    for (const ChangedFile& file : *files) {
        std::string bytes;
        if (!read_small_file(root_ / file.path, max_changed_file_bytes, bytes)) {
            // With no text, one that is too large would pass for removed.
            if (std::error_code missing; std::filesystem::exists(root_ / file.path, missing)) {
                ++changes.unread;
                continue;
            }
            bytes.clear();
        }
        if (!file.old_id.empty()) {
            ids.push_back(file.old_id);
            owners.push_back(changes.files.size());
        }
        changes.files.push_back({file.path, "", normalize_text(repair_utf8(bytes))});
    }
    const auto take_old = [&](std::size_t at, const std::string& bytes) {
        if (!bytes.contains('\0')) changes.files[owners[at]].before = normalize_text(repair_utf8(bytes));
    };
    return (*commits)
        ->read(ids, max_changed_file_bytes, take_old)
        .and_then([&] { return hide_secrets(changes.files, stop); })
        .transform([&] { return std::move(changes); });
}

}  // namespace stemma
