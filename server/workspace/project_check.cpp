#include "workspace/project_check.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/paths.hpp"
#include "git/file_list.hpp"
#include "git/repository.hpp"
#include "text/plain.hpp"
#include "workspace/features.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

Result<std::string> check_git_version() {
    constexpr std::pair oldest{2, 31};
    const auto said = run_git("/", {"version"});
    if (!said) return said;
    std::pair<int, int> version;
    RE2::PartialMatch(*said, R"((\d+)\.(\d+))", &version.first, &version.second);
    if (version >= oldest) return fmt::format("git {}.{}", version.first, version.second);
    return refuse(ErrorCode::git_too_old,
                  fmt::format("Git {}.{} is too old to read history with. Install {}.{} or later.", version.first,
                              version.second, oldest.first, oldest.second));
}

Result<> check_document_folder(const fs::path& root, const std::string& folder) {
    const auto broken = [&](const fs::path& path, std::string_view how) {
        return refuse(ErrorCode::path_not_allowed,
                      fmt::format("{} {}, so no document can be saved there. Make it a folder of the project, or "
                                  "choose another document folder in Settings.",
                                  printable(path.native()), how));
    };
    fs::path path;
    for (const fs::path& name : fs::path(folder)) {
        path /= name;
        std::error_code ignored;
        if (!confine(root, path.native())) return broken(path, "is a link to outside the project");
        if (fs::exists(fs::symlink_status(root / path, ignored)) && !fs::is_directory(root / path, ignored))
            return broken(path, "is a file, or a link that leads to no folder");
    }
    return {};
}

}  // namespace

Result<std::string> check_project(const fs::path& root, const std::vector<std::string>& document_folders) {
    std::vector<std::string> written = document_folders;
    if (!written.empty()) written.push_back(written.front() + "/plans");
    if (std::ranges::contains(written, "docs")) written.emplace_back(features_folder);
    for (const std::string& folder : written) {
        if (const auto usable = check_document_folder(root, folder); !usable) return propagate(usable);
    }
    const auto version = check_git_version();
    if (!version) return version;
    const auto repository = find_repository(root);
    if (!repository) return propagate(repository);
    if (!*repository && has_git_entry(root)) return refuse(ErrorCode::git_failed);
    return list_git_files(root, "").transform([&](const std::vector<std::string>& files) {
        return fmt::format("{} lists {}{}", *version, spell_count(files.size(), "file"),
                           *repository ? "" : ", in no repository");
    });
}

}  // namespace stemma
