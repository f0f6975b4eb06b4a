#include "git/repository.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "disk/text_file.hpp"
#include "git/output.hpp"
#include "git/program.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;
using FoundRepository = Result<std::optional<Repository>>;

/// Empty if neither `folder` nor any above it has a `.git`.
fs::path nearest_with_git(fs::path folder) {
    while (folder.has_relative_path() && !has_git_entry(folder)) folder = folder.parent_path();
    return has_git_entry(folder) ? folder : fs::path();
}

FoundRepository ask_for_repository(const fs::path& root) {
    const auto places =
        run_git(root, {"rev-parse", "--is-inside-work-tree", "--git-dir", "--git-common-dir", "--show-cdup"});
    if (!places) return places.error().code == ErrorCode::no_repository ? FoundRepository() : propagate(places);
    std::string_view lines = *places;
    if (take_field(lines, '\n') != "true") return {};
    Repository repository;
    repository.own_folder = root / take_field(lines, '\n');
    repository.common_folder = root / take_field(lines, '\n');
    repository.top = root;
    for (auto steps = std::ranges::count(take_field(lines, '\n'), '/'); steps > 0; --steps) {
        repository.prefix.insert(0, repository.top.filename().native() + '/');
        repository.top = repository.top.parent_path();
    }

    const auto head = run_git(root, {"symbolic-ref", "--quiet", "HEAD"});
    const auto commit = run_git(root, {"rev-parse", "--quiet", "--verify", "HEAD"});
    if (!head || !commit) return propagate(head ? commit : head);
    constexpr std::string_view branches = "refs/heads/";
    if (head->starts_with(branches)) repository.checkout.branch = trim(head->substr(branches.size()));
    repository.checkout.commit = trim(*commit);
    return repository;
}

/// Changes whenever git's answer may have. The files are compared, never understood.
std::string stamp_of(const fs::path& top, const std::optional<Repository>& repository) {
    std::vector<fs::path> files{top / ".git", top / ".git/HEAD"};
    if (repository) {
        const fs::path& common = repository->common_folder;
        files.insert(files.end(), {repository->own_folder / "HEAD", repository->own_folder / "reftable/tables.list",
                                   common / "reftable/tables.list", common / "packed-refs",
                                   common / "refs/heads" / repository->checkout.branch});
    }
    constexpr std::uintmax_t max_compared_bytes = 4096;
    std::string stamp = top.native();
    std::string bytes;
    for (const fs::path& file : files) {
        std::error_code missing;
        const std::uintmax_t size = fs::file_size(file, missing);
        if (missing) continue;
        const auto time = static_cast<long long>(fs::last_write_time(file, missing).time_since_epoch().count());
        stamp += fmt::format("\n{} {} {}\n", file.native(), size, time);
        // Two changes can fall into one tick of the file system's clock.
        if (size <= max_compared_bytes && read_small_file(file, max_compared_bytes, bytes)) stamp += bytes;
    }
    return stamp;
}

/// What git last said of one folder.
class KnownRepository {
public:
    static KnownRepository& of(const fs::path& root) {
        static std::mutex mutex;
        static std::map<fs::path, KnownRepository> all;
        const std::scoped_lock lock(mutex);
        return all[root];
    }

    /// A failure leaves the repository as it was last seen, so that it does not look like a change of branch.
    std::pair<std::optional<Repository>, std::optional<Error>> look(const fs::path& root) {
        const fs::path top = nearest_with_git(root);
        if (top.empty()) return {};
        const std::scoped_lock lock(mutex_);
        // The stamp must be older than the answer, and the answer says which files it covers: so two rounds.
        for (int round = 0; round < 2; ++round) {
            std::string stamp = stamp_of(top, repository_);
            const auto now = std::chrono::steady_clock::now();
            if (stamp == stamp_ && (!failure_ || now < retry_at_)) break;
            FoundRepository found = ask_for_repository(root);
            stamp_ = std::move(stamp);
            retry_at_ = now + std::chrono::seconds(10);
            failure_ = found ? std::nullopt : std::optional(found.error());
            if (found) repository_ = std::move(*found);
        }
        return {repository_, failure_};
    }

private:
    std::mutex mutex_;
    std::string stamp_;
    std::optional<Repository> repository_;
    std::optional<Error> failure_;
    std::chrono::steady_clock::time_point retry_at_;
};

Result<std::vector<std::string>> read_names_on_branches(const fs::path& root, std::string_view folder) {
    const auto repository = find_repository(root);
    if (!repository) return propagate(repository);
    if (!*repository) return {};
    const auto tips = run_git(root, {"for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes"});
    if (!tips) return propagate(tips);
    std::set<std::string> trees;
    // With a last slash, a file of that name is not found.
    const std::string path = (*repository)->prefix + std::string(folder) + (folder.empty() ? "" : "/");
    for (const std::string_view tip : split_lines(*tips)) trees.insert(fmt::format("{}:{}", tip, path));
    return read_git_objects(root, {trees.begin(), trees.end()}).transform([&](const auto& objects) {
        std::set<std::string> names;
        for (const std::string& tree : objects) {
            for (std::string& name : read_tree_names(tree, tips->find('\n') / 2)) names.insert(std::move(name));
        }
        return std::vector(names.begin(), names.end());
    });
}

}  // namespace

bool has_git_entry(const fs::path& folder) {
    std::error_code unreadable;
    return fs::exists(folder / ".git", unreadable);
}

FoundRepository find_repository(const fs::path& root) {
    auto [repository, failure] = KnownRepository::of(root).look(root);
    if (failure) return std::unexpected(*failure);
    return repository;
}

std::string current_branch(const fs::path& root) { return current_checkout(root).branch; }

Checkout current_checkout(const fs::path& root) {
    return KnownRepository::of(root).look(root).first.value_or(Repository{}).checkout;
}

Result<bool> is_ignored_whole(const fs::path& root, const Repository& repository) {
    if (repository.prefix.empty()) return false;
    // Git calls no folder ignored that holds a tracked file.
    return run_git(repository.top, {"check-ignore", "--", root.native()}).transform([](const std::string& named) {
        return !named.empty();
    });
}

std::vector<std::string> names_on_branches(const fs::path& root, std::string_view folder) {
    return read_names_on_branches(root, folder).value_or(std::vector<std::string>());
}

bool is_tracked(const fs::path& root, std::string_view path) {
    std::error_code unreadable;
    const fs::path file = fs::weakly_canonical(root / path, unreadable);
    const fs::path top = nearest_with_git(file.parent_path());  // It may be a submodule.
    if (top.empty()) return false;
    const fs::path inside = file.lexically_relative(top);
    if (run_git(top, {"ls-files", "--", git_pathspec(inside)}) != "") return true;
    const auto names = read_names_on_branches(top, inside.parent_path().native());
    return !names || std::ranges::contains(*names, file.filename().native());
}

}  // namespace stemma
