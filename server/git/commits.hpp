#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "git/repository.hpp"

namespace stemma {

/// An id is empty on the side where the file is not.
struct ChangedFile {
    std::string old_path;
    std::string path;
    std::string old_id;
    std::string id;
};

struct Commit {
    std::string id;
    std::string subject;
    std::vector<ChangedFile> changes;
    bool is_merge = false;  ///< Its changes are then those from each parent.
};

/// What `log` and `diff-tree` print for `Commits`, less the files outside `prefix`, which the others lose.
[[nodiscard]] std::vector<Commit> read_commits(std::string_view output, std::string_view prefix);

/// A project's commits, each kind of question for one run of git however much is asked. Paths start at the project's
/// root. Thread-safe.
class Commits {
public:
    Commits(Repository repository, std::stop_token stop) : repository_(std::move(repository)), stop_(std::move(stop)) {}

    /// Nothing if the project has no history: it is in no repository, in a new one, or ignored by the one around it.
    [[nodiscard]] static Result<std::optional<Commits>> of(const std::filesystem::path& root,
                                                           const std::stop_token& stop);

    [[nodiscard]] const std::string& head() const { return repository_.checkout.commit; }

    /// The whole id of the commit that `revision` names; empty if this clone has none.
    [[nodiscard]] Result<std::string> resolve(const std::string& revision) const;

    /// What `read` takes, in place of an id, for a file of a commit.
    [[nodiscard]] std::string name_at(const std::string& commit, const std::string& path) const {
        return commit + ':' + repository_.prefix + path;
    }

    /// Those at which a shallow clone's history is cut off.
    [[nodiscard]] std::set<std::string> cut_off() const;

    /// The commits that changed anything at or below `paths`, the newest first.
    [[nodiscard]] Result<std::vector<Commit>> log(const std::set<std::string>& paths) const;

    /// Every file of the head, as if it were added. A submodule's path ends in a slash.
    [[nodiscard]] Result<std::vector<ChangedFile>> files() const;

    /// By the times at which they were committed.
    [[nodiscard]] Result<std::vector<std::string>> newest_first(const std::set<std::string>& commits) const;

    /// How each of `commits` differs from the one before it in the list, and the first from `start`.
    [[nodiscard]] Result<std::vector<Commit>> steps(const std::string& start,
                                                    std::span<const std::string> commits) const;

    /// What each of `commits` changed, with renames. A `pattern` limits that, as `*.md` does.
    [[nodiscard]] Result<std::vector<Commit>> show(const std::set<std::string>& commits,
                                                   const std::string& pattern = {}) const;

    /// Hands `receive` the index and the bytes of each file in `ids` that is no larger than `max_bytes`, on every core.
    [[nodiscard]] Result<> read(std::span<const std::string> ids, std::size_t max_bytes,
                                const std::function<void(std::size_t, std::string)>& receive) const;

    /// Those of `paths`, which need not exist, that the project's rules ignore today.
    [[nodiscard]] Result<std::set<std::string>> ignored(const std::set<std::string>& paths) const;

private:
    [[nodiscard]] Result<std::string> run(const std::vector<std::string>& arguments, std::string input = {}) const;
    [[nodiscard]] Result<std::vector<Commit>> run_for_commits(std::vector<std::string> arguments,
                                                              std::string input) const;

    Repository repository_;
    std::stop_token stop_;
};

/// The id that git gives a file with these bytes, in a repository whose ids have `id_size` digits.
[[nodiscard]] std::string blob_id(std::string_view bytes, std::size_t id_size);

}  // namespace stemma
