#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <unordered_set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/time.hpp"
#include "disk/text_file.hpp"
#include "encoding/utf8.hpp"
#include "git/history_secrets.hpp"
#include "git/output.hpp"
#include "git/repository.hpp"
#include "text/plain.hpp"
#include "workspace/pager.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t commits_a_page = 40;
constexpr std::size_t max_history_line_bytes = 500;
constexpr std::size_t max_compared_files = 200;
constexpr std::size_t max_difference_bytes = 8U << 20U;
constexpr std::size_t blamed_lines_a_page = 200;
constexpr std::size_t short_id_bytes = 10;

std::string shown_line(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    return repair_utf8(with_ellipsis(line, max_history_line_bytes));
}

std::unexpected<Error> refuse_history(const std::string& path, const std::string& reason) {
    return refuse(ErrorCode::file_hidden, fmt::format("The history of {} is off limits: {}.", path, reason));
}

/// The history of what is checked out in the repository that holds one path of a project.
class History {
public:
    static Result<History> of(const fs::path& root, const VisibleFiles& files, std::string_view path,
                              const std::stop_token& stop) {
        const auto confined = confine(root, path);
        if (!confined) return propagate(confined);
        std::error_code ignored;
        const bool is_folder = fs::is_directory(root / confined->real, ignored);
        for (const std::string& name : {confined->given, confined->real}) {
            if (const char* reason = files.why_barred(name, is_folder)) return refuse_history(confined->given, reason);
        }
        fs::path base = confined->real;
        while (!base.empty() && !has_git_entry(root / base)) base = base.parent_path();
        if (const auto seen = files.admit(base.native()); !seen) return propagate(seen);

        const fs::path folder = base.empty() ? root : root / base;
        const auto repository = find_repository(folder);
        if (!repository) return propagate(repository);
        if (!*repository || is_ignored_whole(folder, **repository).value_or(true))
            return refuse(ErrorCode::no_repository);
        if ((*repository)->checkout.commit.empty()) return refuse(ErrorCode::no_commits);
        return History(root, files, **repository, *confined, stop);
    }

    [[nodiscard]] Result<std::string> log(const std::string& from, std::size_t page) const {
        page = std::clamp<std::size_t>(page, 1, 1'000'000);
        // Git skips before it follows a rename, so the earlier pages are read too.
        const auto with = [&](const char* follow) {
            return git({"log", "--format=%h %as %an: %x00%s", "--abbrev=10", "--no-patch", "--no-ext-diff",
                        "--no-textconv", "--no-relative", follow,
                        fmt::format("--max-count={}", page * commits_a_page + 1), from, "--", git_pathspec(path_)});
        };
        auto output = with(is_folder_ ? "--no-renames" : "--follow");
        if (!output && output.error().code == ErrorCode::not_fetched) output = with("--no-renames");
        if (!output) return output;
        const std::vector<std::string_view> lines = split_lines(*output);
        if (lines.empty()) return fmt::format("[No commit has changed {}.]\n", name_);
        const auto secrets = this->secrets();
        if (!secrets) return propagate(secrets);
        std::string text;
        for (std::string_view subject :
             lines | std::views::drop((page - 1) * commits_a_page) | std::views::take(commits_a_page)) {
            std::string line(take_field(subject));
            line += unless_secret(subject, **secrets);
            text.append(printable(whole_characters(line, max_history_line_bytes / 3))).push_back('\n');
        }
        if (text.empty()) return fmt::format("[There is no page {}.]\n", page);
        if (lines.size() > page * commits_a_page)
            return text + fmt::format("[Older commits follow. Repeat the call with page={}.]\n", page + 1);
        return text + shallow_note();
    }

    [[nodiscard]] Result<std::string> commit(const std::string& id, std::size_t page) const {
        const auto secrets = this->secrets();
        if (!secrets) return propagate(secrets);
        const auto about = git({"log", "-1", "--no-patch", "--format=%P%n%H %as %an%n%n%B", id, "--"});
        if (!about) return about;
        std::string_view message = *about;
        std::string_view parents = take_field(message, '\n');
        const std::string parent(parents.empty() ? "--root" : take_field(parents, ' '));
        const auto compare = [&](std::vector<std::string> arguments, const GitOptions& options) {
            arguments.insert(arguments.begin(), {"diff-tree", "-r", "--no-commit-id", "--no-ext-diff", "--no-textconv",
                                                 "--submodule=short", parent, id});
            return run_git(repository_.top, arguments, options);
        };
        const auto raw = compare({"--raw", "-z", "--", git_pathspec(path_)}, {.stop = stop_});
        if (!raw) return raw;
        const std::vector<FileChange> changes = read_changes(*raw);
        if (changes.empty() && !path_.empty()) return fmt::format("[That commit does not change {}.]\n", name_);
        const auto sight =
            sight_of(changes | std::views::transform(&FileChange::path) | std::ranges::to<std::vector>(), **secrets);
        if (!sight) return propagate(sight);

        Pager pager(page);
        for (const std::string_view line : split_lines(message)) pager.add(redacted(line, **secrets));
        std::vector<std::string> compared = list_changes(changes, *sight, pager);
        if (compared.empty()) return pager.text("lines");
        compared.insert(compared.begin(), {"--patch", "-M", "--"});
        if (!repository_.prefix.empty()) compared.insert(compared.begin(), "--relative=" + repository_.prefix);
        const auto patch = compare(compared, {.stop = stop_, .max_bytes = max_difference_bytes, .may_be_cut = true});
        if (patch) {
            add_patch(*patch, **secrets, pager);
        } else {
            pager.add(fmt::format("[The changes cannot be shown. {}]", patch.error().message));
        }
        return pager.text("lines");
    }

    [[nodiscard]] Result<std::string> blame(const std::string& at, std::size_t first_line) const {
        if (is_folder_) return refuse(ErrorCode::not_a_file);
        const auto secrets = this->secrets();
        if (!secrets) return propagate(secrets);
        const auto sight = sight_of({path_}, **secrets);
        if (!sight) return propagate(sight);
        if (sight->front() != Sight::whole) return refuse_history(name_, "under another name it is a hidden file");
        first_line = std::clamp<std::size_t>(first_line, 1, 100'000'000);
        // With a commit named, git leaves the working file alone and so runs no filter.
        const auto output = git({"blame", "--line-porcelain", "--no-textconv", "--no-ignore-revs-file",
                                 fmt::format("-L{},+{}", first_line, blamed_lines_a_page + 1), at, "--", path_});
        if (!output && output.error().code == ErrorCode::git_failed && output.error().message.contains(" has only ")) {
            return first_line == 1 ? fmt::format("[{} is empty.]\n", name_)
                                   : fmt::format("[{} has no line {}.]\n", name_, first_line);
        }
        if (!output) return output;

        std::string text;
        std::string_view commit_before;
        std::size_t number = first_line;
        for (const BlamedLine& line : read_blame(*output)) {
            std::string shown;
            if (std::exchange(commit_before, line.commit) != line.commit) {
                shown = shown_line(fmt::format("{} {} {}: {}", line.commit.substr(0, short_id_bytes),
                                               to_iso(line.seconds * 1000).substr(0, 10), line.author,
                                               unless_secret(line.summary, **secrets))) +
                        '\n';
            }
            shown += fmt::format("{}\t{}\n", number, redacted(line.text, **secrets));
            if (number == first_line + blamed_lines_a_page || text.size() + shown.size() > page_body_bytes)
                return text + fmt::format("[More lines follow. Repeat the call with first_line={}.]\n", number);
            text += shown;
            ++number;
        }
        return text + shallow_note();
    }

    /// Drops the files of which no history is shown, and replaces secret lines in the others.
    [[nodiscard]] Result<> hide_secrets(std::vector<ChangedText>& files) const {
        const auto secrets = this->secrets();
        if (!secrets) return propagate(secrets);
        std::vector<std::string> paths;
        paths.reserve(files.size());
        for (const ChangedText& file : files) paths.push_back(repository_.prefix + file.path);
        const auto sights = sight_of({paths.begin(), paths.end()}, **secrets);
        if (!sights) return propagate(sights);
        for (const auto& [file, sight] : std::views::zip(files, *sights)) {
            file.path = sight == Sight::none ? "" : printable(file.path);
            if (sight == Sight::name) file.before.clear();
            for (std::string* text : {&file.before, &file.after}) {
                std::string shown;
                for (const std::string_view line : split_lines(*text)) shown += redacted(line, **secrets) + '\n';
                *text = std::move(shown);
            }
        }
        std::erase_if(files, [](const ChangedText& file) { return file.path.empty(); });
        return {};
    }

    [[nodiscard]] Result<std::string> text(const std::string& at, std::string_view present) const {
        const auto secrets = this->secrets();
        if (!secrets) return propagate(secrets);
        const auto sight = sight_of({path_}, **secrets);
        if (!sight) return propagate(sight);
        if (sight->front() != Sight::whole) return refuse_history(name_, "under another name it is a hidden file");
        const auto bytes = run_git(repository_.top, {"cat-file", "blob", at + ':' + path_},
                                   {.stop = stop_, .max_bytes = ProjectFiles::max_text_bytes});
        if (!bytes) return bytes.error().code == ErrorCode::git_failed ? refuse(ErrorCode::file_not_found) : bytes;
        const std::string whole = normalize_text(repair_utf8(TextDecoder().decode(*bytes)));
        if (whole.contains('\0')) return refuse(ErrorCode::not_text);
        const auto known = split_lines(present) | std::ranges::to<std::unordered_set>();
        std::string text;
        for (const std::string_view line : split_lines(whole))
            text.append(known.contains(line) ? line : unless_secret(line, **secrets)).push_back('\n');
        if (!text.empty() && !whole.ends_with('\n')) text.pop_back();
        return text;
    }

    /// Only a commit that leads to what is checked out: a stash or another branch may hold anything.
    [[nodiscard]] Result<std::string> resolve(std::string_view wanted) const {
        const std::string& tip = repository_.checkout.commit;
        if (is_blank(wanted)) return tip;
        static const RE2 revision(R"(\w[\w./~^-]{0,200})");
        const std::string name(trim(wanted));
        const auto found =
            RE2::FullMatch(name, revision) ? git({"rev-parse", "--quiet", "--verify", name + "^{commit}"}) : "";
        std::string id(trim(found.value_or("")));
        if (!id.empty() && trim(git({"merge-base", id, tip}).value_or("")) == id) return id;
        return refuse(ErrorCode::commit_not_found,
                      printable(name) + " is no commit in the history of what is checked out. The log lists them.");
    }

    /// Refuses a path that is ignored today, whether or not it still exists.
    [[nodiscard]] Result<> check_path() const {
        if (path_.empty() || files_.admit(name_)) return {};
        const auto ignored = ignored_today(repository_.top, {path_});
        if (!ignored) return propagate(ignored);
        if (ignored->empty()) return {};
        return refuse_history(name_, "the project's .gitignore excludes it");
    }

private:
    enum class Sight { none, name, whole };

    History(const fs::path& root, const VisibleFiles& files, Repository repository, const ProjectPath& path,
            std::stop_token stop)
        : root_(root),
          files_(files),
          repository_(std::move(repository)),
          name_(path.given.empty() ? "." : path.given),
          path_((path.real.empty() ? root : root / path.real).lexically_relative(repository_.top)),
          stop_(std::move(stop)) {
        if (path_ == ".") path_.clear();
        std::error_code ignored;
        is_folder_ = fs::is_directory(root / path.real, ignored);
    }

    [[nodiscard]] Result<std::string> git(const std::vector<std::string>& arguments) const {
        return run_git(repository_.top, arguments, {.stop = stop_});
    }

    /// From the project's root, if it lies below that. `path` starts at the repository's top.
    [[nodiscard]] std::string in_project(std::string_view path) const {
        const std::string whole =
            (repository_.top.native() == "/" ? "" : repository_.top.native()) + '/' + std::string(path);
        const bool is_inside = whole.size() > root_.native().size() && is_within(whole, root_.native());
        return is_inside ? whole.substr(root_.native().size() + (root_.has_relative_path() ? 1 : 0))
                         : std::string(path);
    }

    [[nodiscard]] std::string shallow_note() const {
        std::error_code ignored;
        return fs::exists(repository_.common_folder / "shallow", ignored)
                   ? "[This is a shallow clone: its oldest commit stands for all that came before.]\n"
                   : "";
    }

    /// Read once for each commit that is checked out and each state of the secret files.
    [[nodiscard]] Result<std::shared_ptr<const HistorySecrets>> secrets() const {
        static std::mutex mutex;
        static std::map<std::pair<fs::path, fs::path>, std::pair<std::string, std::shared_ptr<const HistorySecrets>>>
            known;
        const auto is_barred = [&](std::string_view path) { return files_.why_barred(in_project(path)) != nullptr; };
        const auto working = HistorySecrets::working_texts(repository_.top, repository_.prefix, is_barred, stop_);
        if (!working) return propagate(working);
        // A fetch can bring more of the history of the same commit.
        std::error_code ignored;
        const auto fetched = fs::last_write_time(repository_.common_folder / "objects/pack", ignored);
        std::string stamp = fmt::format(
            "{} {} {}", repository_.checkout.commit, static_cast<long long>(fetched.time_since_epoch().count()),
            read_text_file(repository_.common_folder / "shallow", "", max_difference_bytes).value_or(""));
        for (const std::string& text : *working) stamp += fmt::format(" {}", std::hash<std::string>()(text));
        std::unique_lock lock(mutex);
        auto& [known_stamp, known_secrets] = known[{root_, repository_.top}];
        if (known_stamp == stamp) return known_secrets;
        lock.unlock();
        auto read = HistorySecrets::read(repository_.top, repository_.checkout.commit, *working, is_barred, stop_);
        if (!read) return propagate(read);
        lock.lock();
        known_stamp = stamp;
        return known_secrets = std::make_shared<const HistorySecrets>(std::move(*read));
    }

    /// A hidden file is not even named. One that is hidden under another of its names is only named.
    [[nodiscard]] Result<std::vector<Sight>> sight_of(const std::vector<std::string_view>& paths,
                                                      const HistorySecrets& secrets) const {
        std::set<std::string> all;
        for (const std::string_view path : paths) all.merge(secrets.with_moved_folders(secrets.names_of(path)));
        const auto ignored = ignored_today(repository_.top, all);
        if (!ignored) return propagate(ignored);
        const auto is_barred = [&](const std::string& path) { return files_.why_barred(in_project(path)) != nullptr; };
        const auto is_ignored = [&](const std::string& path) { return ignored->contains(path); };
        const auto sight = [&](std::string_view name) {
            const std::string path(name);
            if (is_ignored(path) || is_barred(path)) return Sight::none;
            const std::set<std::string> names = secrets.names_of(path);
            if (std::ranges::any_of(names, is_barred)) return Sight::name;
            return std::ranges::any_of(secrets.with_moved_folders(names), is_ignored) ? Sight::name : Sight::whole;
        };
        return paths | std::views::transform(sight) | std::ranges::to<std::vector>();
    }

    /// Gives the pathspecs of the files whose changes may be shown.
    std::vector<std::string> list_changes(const std::vector<FileChange>& changes, const std::vector<Sight>& sights,
                                          Pager& pager) const {
        std::vector<std::string> compared;
        // The pathspec of a file that was or became a folder would take in all that the folder holds.
        const auto holds_hidden = [&](std::string_view path) {
            return std::ranges::any_of(std::views::zip(changes, sights), [&](const auto& other) {
                return std::get<1>(other) != Sight::whole && is_within(std::get<0>(other).path, path);
            });
        };
        for (const auto& [change, sight] : std::views::zip(changes, sights)) {
            if (sight == Sight::none) continue;
            const char* note = "";
            if (compared.size() == max_compared_files) {
                note = " [Give its path to see the changes.]";
            } else if (sight == Sight::name || holds_hidden(change.path)) {
                note = " [Not shown: under another name it is a hidden file.]";
            } else {
                compared.push_back(git_pathspec(std::string(change.path)));
            }
            pager.add(fmt::format("{} {}{}", change.status, printable(in_project(change.path)), note));
        }
        if (const auto hidden = std::ranges::count(sights, Sight::none); hidden > 0)
            pager.add(fmt::format("[Ignored or secret files left out: {}.]", hidden));
        return compared;
    }

    static std::string_view unless_secret(std::string_view line, const HistorySecrets& secrets) {
        return secrets.is_secret_line(line) ? "[a line of a secret file]" : line;
    }

    static std::string redacted(std::string_view line, const HistorySecrets& secrets) {
        return shown_line(unless_secret(line, secrets));
    }

    static void add_patch(std::string_view patch, const HistorySecrets& secrets, Pager& pager) {
        const bool is_cut = patch.size() > max_difference_bytes;
        // Half a line would not be known for a secret one.
        if (is_cut) patch = patch.substr(0, patch.rfind('\n') + 1);
        while (!patch.empty()) {
            std::string_view line = take_field(patch, '\n');
            if (line.empty() || line.starts_with("index ")) continue;
            // What follows is the start of some earlier line.
            if (line.starts_with("@@")) line = line.substr(0, line.find("@@", 2) + 2);
            const bool is_text = starts_with_any(line, {"+", "-", " "});
            if (!pager.add(is_text ? line.front() + redacted(line.substr(1), secrets) : shown_line(line))) return;
        }
        if (is_cut) pager.add("[The rest is too long. Give the path of one file.]");
    }

    const fs::path& root_;
    const VisibleFiles& files_;
    Repository repository_;
    std::string name_;  ///< As the model knows it.
    std::string path_;  ///< From the repository's top.
    bool is_folder_ = false;
    std::stop_token stop_;
};

}  // namespace

Result<> ProjectFiles::hide_secrets(std::vector<ChangedText>& files, const std::stop_token& stop) const {
    const VisibleFiles seen = visible(stop);
    return History::of(root_, seen, "", stop).and_then([&](const History& all) { return all.hide_secrets(files); });
}

Result<std::string> ProjectFiles::text_at(std::string_view path, std::string_view commit,
                                          std::string_view present) const {
    const VisibleFiles files = visible();
    const auto history = History::of(root_, files, path, {});
    if (!history) return propagate(history);
    return history->resolve(commit).and_then([&](const std::string& id) {
        return history->check_path().and_then([&] { return history->text(id, present); });
    });
}

Result<std::string> ProjectFiles::history(const HistoryQuery& query, const std::stop_token& stop) const {
    const VisibleFiles files = visible(stop);
    const auto history = History::of(root_, files, query.path, stop);
    if (!history) return propagate(history);
    const auto id = history->check_path().and_then([&] { return history->resolve(query.commit); });
    if (!id) return id;
    if (query.view == HistoryView::blame) return history->blame(*id, query.first_line);
    return query.view == HistoryView::commit ? history->commit(*id, query.page) : history->log(*id, query.page);
}

}  // namespace stemma
