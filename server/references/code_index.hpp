#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "code/definition_cache.hpp"
#include "code/word_search.hpp"
#include "disk/atomic_files.hpp"
#include "git/commits.hpp"
#include "workspace/visible_files.hpp"

namespace stemma::references {

/// The working tree, or one of the commits that an index was given.
using State = std::size_t;
inline constexpr State working_tree = 0;

/// A file's bytes, as far as they matter.
struct Content {
    std::string path;
    std::string id;  ///< Git's. Empty if it was not read.
    const code::Language* language = nullptr;
    bool is_on_disk = false;
    std::vector<code::Hit> hits;
    code::Vocabulary vocabulary;  ///< Only of the working tree.

    mutable std::once_flag read_once;
    mutable std::optional<std::string> text;
    mutable std::once_flag parsed_once;
    mutable std::shared_ptr<const code::ParsedSource> parsed;
};

/// A file as it is in a run of states.
struct FileVersion {
    std::string path;
    const Content* content = nullptr;
    State first = working_tree;
    State last = static_cast<State>(-1);
    bool is_in_submodule = false;  ///< Its history is another repository's, so it counts as unchanged.
};

struct Posting {
    const FileVersion* file;
    code::Hit hit;
    bool is_test;
    std::size_t path_size;  ///< Of two alike, the shallower file is likelier to be meant.
};

using DeclaredName = std::pair<std::string_view, const FileVersion*>;

/// What one check will ask for.
struct Wanted {
    std::set<std::string> phrases;
    std::vector<std::string> near;      ///< Names that may be misspelt.
    std::set<std::string> file_names;   ///< Of files and folders, as `name_key` gives them.
    std::set<std::string> cited_names;  ///< Those of the files whose lines are cited.
};

/// What an index reads. All of it outlives the index.
struct Project {
    const std::filesystem::path& root;
    std::span<const std::filesystem::path> off_limits;
    std::span<const std::string> documents;
    const Commits* commits;  ///< Null without a history.
    code::DefinitionCache& cache;
    std::stop_token stop;
};

/// The last part of a path, in lower case and without its endings.
[[nodiscard]] std::string name_key(std::string_view path);

/// Where a project has the wanted words and files, now and at some commits. Each file is read once, and each commit
/// costs only what differs in it. The const members are thread-safe.
class CodeIndex {
public:
    static constexpr std::size_t max_searched_bytes = 16U << 20U;
    static constexpr std::size_t max_parsed_bytes = 1U << 20U;

    CodeIndex(Project project, const Wanted& wanted);

    /// Comes first. With `with_head` it adds the commit that is checked out, which any other commit needs.
    [[nodiscard]] Result<> read_working_tree(bool with_head);
    [[nodiscard]] Result<> add_commits(std::span<const std::string> commits);
    /// The working tree, for a commit that was not added.
    [[nodiscard]] State state_of(const std::string& commit) const;

    /// Whether the file is in that state, and a model may see it.
    [[nodiscard]] bool shows(const FileVersion& file, State state) const;

    /// In every state, the most telling first.
    [[nodiscard]] std::span<const Posting> files_with(const std::string& phrase) const;
    [[nodiscard]] const code::Hit* hit_in(const Content& content, const std::string& phrase) const;
    /// Those that have this name or lie in a folder of this name, in every state.
    [[nodiscard]] std::span<const FileVersion* const> files_named(std::string_view path) const;
    [[nodiscard]] const std::deque<FileVersion>& all_files() const { return files_; }
    /// The names in the working tree that seem to be defined and start or end as this one does.
    [[nodiscard]] std::vector<DeclaredName> names_like(std::string_view name) const;

    /// Nothing if it is binary or too large.
    [[nodiscard]] const std::optional<std::string>& text_of(const Content& content) const;
    [[nodiscard]] const code::ParsedSource& parse(const Content& content) const;

    /// A file of git's, which is empty until `read_blobs`.
    [[nodiscard]] const Content& blob(const std::string& path, const std::string& id);
    [[nodiscard]] Result<> read_blobs();
    /// Of a path that the index has met, or one that is barred by its name.
    [[nodiscard]] bool is_hidden(const std::string& path) const;

    void note_skipped(const Content& content, const std::string& why) const;
    /// The reasons, by path.
    [[nodiscard]] std::map<std::string, std::string> skipped() const;

private:
    [[nodiscard]] VisibleFiles visible_files() const;
    [[nodiscard]] std::optional<std::string> real_path(const std::string& path) const;
    [[nodiscard]] bool is_worth_reading(const Content& content) const;
    void read_files(std::vector<std::string> paths);
    [[nodiscard]] bool read_file(Content& content, const FileDescriptor& root, std::string& bytes) const;
    void add_head(const std::vector<ChangedFile>& files);
    void change(const std::string& path, const std::string& id, State state);
    void open(FileVersion file);
    /// Learns which of these paths of the past are ignored today.
    [[nodiscard]] Result<> judge_paths(const std::set<std::string>& paths);
    [[nodiscard]] Result<> index_new_files();

    Project project_;
    std::unordered_map<std::string, std::uint32_t> phrase_numbers_;
    code::WordSearch search_;
    std::vector<std::vector<Posting>> postings_;
    std::unordered_map<std::string, std::vector<const FileVersion*>> by_name_;
    std::set<std::string> cited_names_;
    std::unordered_map<std::uint16_t, std::vector<DeclaredName>> vocabulary_;

    std::deque<Content> contents_;
    std::map<std::pair<std::string, const code::Language*>, Content*> blobs_;
    std::vector<Content*> unread_blobs_;
    std::atomic<std::size_t> kept_bytes_ = 0;
    std::deque<FileVersion> files_;
    std::size_t indexed_files_ = 0;
    std::unordered_map<std::string_view, FileVersion*> newest_;  ///< For each path, its version that was added last.
    std::map<std::string, State> states_;
    std::string last_commit_;
    std::set<std::string> unjudged_;
    std::set<std::string> ignored_;

    mutable std::mutex mutex_;  ///< For what follows.
    VisibleFiles visible_;
    mutable std::unordered_map<std::string, std::optional<std::string>> real_paths_;
    mutable std::map<std::string, std::string> skipped_;
};

/// A file's bytes as text, without a byte order mark and in UTF-8 if they were UTF-16. Nothing if they are binary.
[[nodiscard]] std::optional<std::string> decode_source(std::string bytes);

/// The same of a file on disk, with "\n" for each line end.
[[nodiscard]] std::optional<std::string> read_source(const std::filesystem::path& file);

}  // namespace stemma::references
