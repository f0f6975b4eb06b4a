#include "git/commits.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <openssl/evp.h>
#include <sodium.h>

#include "disk/paths.hpp"
#include "disk/text_file.hpp"
#include "git/output.hpp"
#include "git/program.hpp"
#include "system/parallel.hpp"
#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t most_pathspecs = 100;
constexpr std::size_t bytes_in_batch = 8U << 20U;

std::string id_or_none(std::string_view id) { return std::string(id.find_first_not_of('0') == id.npos ? "" : id); }

/// Git tries each pathspec on each file, so many paths are asked for by their folders.
std::set<std::string> fewer_paths(std::set<std::string> paths) {
    for (std::size_t depth = 4; paths.size() > most_pathspecs; --depth) {
        std::set<std::string> folders;
        for (const std::string& path : paths) {
            std::size_t end = 0;
            for (std::size_t level = 0; level < depth && end != path.npos; ++level) end = path.find('/', end + 1);
            folders.insert(path.substr(0, end));
        }
        paths = std::move(folders);
    }
    return paths;
}

struct BlobBatch {
    std::vector<std::size_t> indexes;
    std::vector<std::string> ids;
    std::size_t bytes = 0;
};

}  // namespace

std::vector<Commit> read_commits(std::string_view output, std::string_view prefix) {
    std::vector<Commit> commits;
    while (!output.empty()) {
        std::string_view entry = take_until(output, {"\0\1", 2});
        skip_prefix(entry, {"\1"});
        std::string_view header = take_field(entry);
        const std::string_view id = take_field(header, ' ');
        const bool is_merge = take_field(header, '\t').contains(' ');
        // A merge comes once for each parent.
        if (commits.empty() || commits.back().id != id)
            commits.push_back({std::string(id), printable(header), {}, is_merge});
        for (FileChange change : read_changes(entry)) {
            if (!skip_prefix(change.old_path, {prefix}) || !skip_prefix(change.path, {prefix})) continue;
            commits.back().changes.push_back({std::string(change.old_path), std::string(change.path),
                                              id_or_none(change.old_id), id_or_none(change.id)});
        }
    }
    return commits;
}

Result<std::optional<Commits>> Commits::of(const std::filesystem::path& root, const std::stop_token& stop) {
    const auto repository = find_repository(root);
    if (!repository) return propagate(repository);
    if (!*repository || (*repository)->checkout.commit.empty()) return std::nullopt;
    return is_ignored_whole(root, **repository).transform([&](bool is_ignored) {
        return is_ignored ? std::nullopt : std::optional(Commits(**repository, stop));
    });
}

Result<std::string> Commits::run(const std::vector<std::string>& arguments, std::string input) const {
    return run_git(repository_.top, arguments, {.stop = stop_, .input = std::move(input)});
}

Result<std::vector<Commit>> Commits::run_for_commits(std::vector<std::string> arguments, std::string input) const {
    arguments.insert(arguments.begin() + 1, {"--raw", "-z", "-r", "--no-abbrev", "--no-ext-diff", "--no-textconv",
                                             "--format=%x01%H %P%x09%s"});
    return run(arguments, std::move(input)).transform([&](const std::string& output) {
        return read_commits(output, repository_.prefix);
    });
}

Result<std::string> Commits::resolve(const std::string& revision) const {
    if (revision.starts_with('-')) return "";
    return run({"rev-parse", "--quiet", "--verify", revision + "^{commit}"}).transform([](const std::string& id) {
        return std::string(trim(id));
    });
}

std::set<std::string> Commits::cut_off() const {
    const std::string list = read_whole_file(repository_.common_folder / "shallow").value_or("");
    std::set<std::string> commits;
    for (const std::string_view line : split_lines(list)) commits.emplace(line);
    return commits;
}

Result<std::vector<Commit>> Commits::log(const std::set<std::string>& paths) const {
    if (paths.empty()) return {};
    std::vector<std::string> arguments{"log", "-m", "--no-renames", "--date-order", head(), "--"};
    for (const std::string& path : fewer_paths(paths)) arguments.push_back(git_pathspec(repository_.prefix + path));
    return run_for_commits(std::move(arguments), {});
}

Result<std::vector<ChangedFile>> Commits::files() const {
    return run({"ls-tree", "-r", "-z", head(), "--", git_pathspec(repository_.prefix)})
        .transform([&](std::string_view output) {
            std::vector<ChangedFile> files;
            while (!output.empty()) {
                std::string_view entry = take_field(output);
                const bool is_submodule = take_field(entry, ' ') == "160000";
                take_field(entry, ' ');
                const std::string_view id = take_field(entry, '\t');
                if (skip_prefix(entry, {repository_.prefix}))
                    files.push_back(
                        {.path = std::string(entry).append(is_submodule ? "/" : ""), .id = std::string(id)});
            }
            return files;
        });
}

Result<std::vector<std::string>> Commits::newest_first(const std::set<std::string>& commits) const {
    if (commits.size() <= 2) return std::vector(commits.begin(), commits.end());
    std::string list;
    for (const std::string& commit : commits) list += commit + '\n';
    return run({"rev-list", "--no-walk", "--stdin"}, std::move(list)).transform([](const std::string& output) {
        const auto lines = split_lines(trim(output));
        return std::vector<std::string>(lines.begin(), lines.end());
    });
}

Result<std::vector<Commit>> Commits::steps(const std::string& start, std::span<const std::string> commits) const {
    if (commits.empty()) return {};
    std::string pairs;
    for (std::size_t index = 0; index < commits.size(); ++index)
        pairs += commits[index] + ' ' + (index == 0 ? start : commits[index - 1]) + '\n';
    return run_for_commits({"diff-tree", "--stdin", "--always", "--no-renames", "--", git_pathspec(repository_.prefix)},
                           std::move(pairs));
}

Result<std::vector<Commit>> Commits::show(const std::set<std::string>& commits, const std::string& pattern) const {
    if (commits.empty()) return {};
    std::string list;
    for (const std::string& commit : commits) list += commit + '\n';
    return run_for_commits({"diff-tree", "--stdin", "-m", "-M", "-l1000", "--",
                            pattern.empty() ? git_pathspec(repository_.prefix) : pattern},
                           std::move(list));
}

Result<> Commits::read(std::span<const std::string> ids, std::size_t max_bytes,
                       const std::function<void(std::size_t, std::string)>& receive) const {
    if (ids.empty()) return {};
    std::string list;
    for (const std::string& id : ids) list += id + '\n';
    const auto sizes = run({"cat-file", "--buffer", "--batch-check=%(objectsize) %(objecttype)"}, std::move(list));
    if (!sizes) return propagate(sizes);
    std::vector<BlobBatch> batches;
    std::string_view lines = *sizes;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const std::string_view line = take_field(lines, '\n');
        const std::size_t size = number_at_start(line);
        if (!line.ends_with(" blob") || size > max_bytes) continue;
        if (batches.empty() || batches.back().bytes > bytes_in_batch) batches.emplace_back();
        batches.back().indexes.push_back(index);
        batches.back().ids.push_back(ids[index]);
        batches.back().bytes += size;
    }
    std::vector<Result<>> outcomes(batches.size());
    for_each_in_parallel(batches.size(), [&](std::size_t number) {
        const BlobBatch& batch = batches[number];
        outcomes[number] = read_git_objects(repository_.top, batch.ids, stop_).transform([&](auto blobs) {
            for (std::size_t at = 0; at < blobs.size(); ++at) receive(batch.indexes.at(at), std::move(blobs[at]));
        });
    });
    const auto failed = std::ranges::find(outcomes, false, &Result<>::has_value);
    return failed == outcomes.end() ? Result<>() : *failed;
}

Result<std::set<std::string>> Commits::ignored(const std::set<std::string>& paths) const {
    std::set<std::string> ignored;
    std::string list;
    for (const std::string& path : paths) {
        // Git gives up at a path that leads through a link.
        const auto folder = std::filesystem::path(repository_.prefix + path).parent_path();
        const auto confined = confine(repository_.top, folder.native());
        if (confined && confined->real == confined->given) {
            list.append("./").append(repository_.prefix).append(path).push_back('\0');
        } else {
            ignored.insert(path);
        }
    }
    if (list.empty()) return ignored;
    return run({"check-ignore", "--no-index", "--stdin", "-z"}, std::move(list))
        .transform([&](std::string_view output) {
            while (!output.empty()) ignored.emplace(take_field(output).substr(2 + repository_.prefix.size()));
            return ignored;
        });
}

std::string blob_id(std::string_view bytes, std::size_t id_size) {
    constexpr std::size_t sha256_digits = 64;
    using Algorithm = std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)>;
    static const Algorithm sha1(EVP_MD_fetch(nullptr, "SHA1", nullptr), EVP_MD_free);
    static const Algorithm sha256(EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free);
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const std::string header = "blob " + std::to_string(bytes.size()) + '\0';
    std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
    unsigned size = 0;
    EVP_DigestInit(state.get(), (id_size == sha256_digits ? sha256 : sha1).get());
    EVP_DigestUpdate(state.get(), header.data(), header.size());
    EVP_DigestUpdate(state.get(), bytes.data(), bytes.size());
    EVP_DigestFinal(state.get(), hash.data(), &size);
    std::string hex(std::size_t{size} * 2, '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, hash.data(), size);
    return hex;
}

}  // namespace stemma
