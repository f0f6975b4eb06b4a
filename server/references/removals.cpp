#include "references/removals.hpp"

#include <algorithm>
#include <ranges>

#include "references/words.hpp"
#include "system/parallel.hpp"

namespace stemma::references {
namespace {

constexpr int most_moves = 5;

/// One file before and after a change.
struct Revised {
    const Content* before = nullptr;
    const Content* after = nullptr;
};

bool defines(const code::ParsedSource& source, const std::string& name) {
    return std::ranges::contains(source.definitions, name, &code::Definition::name);
}

/// The definition that took the place of `name`: one with the same body, or a near name with the same owner.
std::string new_name(const CodeIndex& index, Revised file, const std::string& name) {
    const code::ParsedSource& before = index.parse(*file.before);
    const auto old = std::ranges::find(before.definitions, name, &code::Definition::name);
    if (old == before.definitions.end()) return "";
    const auto body_of = [&](const Content& content, const code::Definition& definition) {
        const auto& text = index.text_of(content);
        auto words = names_in(text ? definition.place.of(*text) : "");
        std::erase(words, definition.name);
        return words;
    };
    NearestName nearest(name);
    const auto old_body = body_of(*file.before, *old);
    for (const code::Definition& each : index.parse(*file.after).definitions) {
        if (each.kind != old->kind || each.owner != old->owner || defines(before, each.name)) continue;
        if (body_of(*file.after, each) == old_body) return each.name;
        nearest.consider(each.name);
    }
    return nearest.best();
}

class LossTracer {
public:
    LossTracer(CodeIndex& index, const Commits& commits) : index_(index), commits_(commits) {
        const State head = index.state_of(commits.head());
        for (const FileVersion& file : index.all_files()) {
            if (file.first == working_tree) now_.emplace(file.path, &file);
            if (file.first == head) replaced_.emplace(file.path, &file);
            if (file.last == working_tree) uncommitted_.push_back(&file);
        }
    }

    void trace_uncommitted(Loss& loss) {
        loss.removal.emplace();
        const auto before = replaced_.find(loss.path);
        if (before == replaced_.end()) return;
        for (const FileVersion* file : uncommitted_) {
            if (!loss.word.empty() && file->path == loss.path)
                renamed_.push_back({&loss, {before->second->content, file->content}});
            if (loss.word.empty() && file->content->id == before->second->content->id) succeed_path(loss, file->path);
        }
    }

    /// Gives those that only moved, and have to be looked for in their new place.
    Result<std::vector<Loss*>> trace(const std::vector<Loss*>& losses) {
        std::set<std::string> paths;
        for (const Loss* loss : losses) paths.insert(loss->path);
        const auto log = commits_.log(paths);
        if (!log) return propagate(log);
        const auto ends = find_ends(*log, losses);
        if (!ends) return propagate(ends);
        std::set<std::string> ids;
        for (const auto& [loss, commit] : *ends) ids.insert(commit->id);
        const auto shown = commits_.show(ids);
        if (!shown) return propagate(shown);
        std::vector<std::pair<Loss*, const Commit*>> endings;
        for (const auto& [loss, end] : *ends) {
            const auto commit = std::ranges::find(*shown, end->id, &Commit::id);
            if (commit == shown->end()) continue;
            endings.emplace_back(loss, &*commit);
            for (const ChangedFile& file : commit->changes | std::views::take(loss->word.empty() ? 0 : most_files_read))
                revised(file);
        }
        if (const auto read = index_.read_blobs(); !read) return propagate(read);
        std::vector<Loss*> moved;
        for (const auto& [loss, commit] : endings) {
            if (loss->word.empty() ? follow_path(*loss, *commit) : follow_word(*loss, *commit)) moved.push_back(loss);
        }
        return moved;
    }

    void find_new_names() const {
        for_each_in_parallel(renamed_.size(), [&](std::size_t at) {
            const auto& [loss, file] = renamed_[at];
            const std::string name = new_name(index_, file, loss->word);
            const auto now = now_.find(file.after->path);
            if (name.empty() || now == now_.end() || !index_.shows(*now->second, working_tree)) return;
            if (defines(index_.parse(*now->second->content), name)) loss->successor = name;
        });
    }

private:
    static constexpr std::ptrdiff_t most_files_read = 300;
    using Change = std::pair<const Commit*, const ChangedFile*>;

    Revised revised(const ChangedFile& file) {
        return {&index_.blob(file.old_path, file.old_id), &index_.blob(file.path, file.id)};
    }

    [[nodiscard]] bool has(const Content& content, const Loss& loss) const {
        const code::Hit* hit = index_.hit_in(content, loss.word);
        return hit != nullptr && hit->role >= loss.role;
    }

    /// For each, the newest commit after which its file no longer has it.
    Result<std::vector<std::pair<Loss*, const Commit*>>> find_ends(const std::vector<Commit>& log,
                                                                   std::vector<Loss*> losses) {
        std::map<std::string_view, std::vector<Change>> changes;
        for (const Commit& commit : log) {
            for (const ChangedFile& file : commit.changes) {
                changes[file.path].emplace_back(&commit, &file);
                for (std::size_t slash = 0; (slash = file.path.find('/', slash + 1)) != std::string::npos;)
                    changes[std::string_view(file.path).substr(0, slash + 1)].emplace_back(&commit, &file);
            }
        }
        std::vector<std::pair<Loss*, const Commit*>> ends;
        // Most names went lately, so a file's older versions are read only for those that did not.
        for (std::ptrdiff_t depth = 4; !losses.empty(); depth *= 4) {
            for (const Loss* loss : losses) {
                for (const Change& change : changes[loss->path] | std::views::take(loss->word.empty() ? 0 : depth))
                    revised(*change.second);
            }
            if (const auto read = index_.read_blobs(); !read) return propagate(read);
            std::erase_if(losses, [&](Loss* loss) {
                const Commit* end = end_among(changes[loss->path], *loss, depth);
                if (end != nullptr) ends.emplace_back(loss, end);
                return end != nullptr || std::ssize(changes[loss->path]) <= depth;
            });
        }
        return ends;
    }

    const Commit* end_among(const std::vector<Change>& changes, const Loss& loss, std::ptrdiff_t depth) {
        const Commit* merge = nullptr;
        for (const auto& [commit, file] : changes | std::views::take(depth)) {
            const bool is_end = loss.word.empty()
                                    ? file->id.empty()
                                    : has(*revised(*file).before, loss) && !has(*revised(*file).after, loss);
            if (is_end && !commit->is_merge) return commit;
            if (is_end) merge = commit;
        }
        return std::ssize(changes) <= depth ? merge : nullptr;
    }

    bool succeed_path(Loss& loss, const std::string& path) const {
        const auto now = now_.lower_bound(path);
        const bool exists =
            now != now_.end() && (path.ends_with('/') ? now->first.starts_with(path) : now->first == path);
        if (exists && index_.shows(*now->second, working_tree)) loss.successor = path;
        return exists;
    }

    /// True if it went on to a place that is gone too.
    bool follow_path(Loss& loss, const Commit& commit) const {
        if (!loss.removal) loss.removal = {commit.id, commit.subject};
        for (const ChangedFile& file : commit.changes) {
            if (file.old_path == file.path || !is_within(file.old_path, loss.path)) continue;
            const std::string_view below = std::string_view(file.old_path).substr(loss.path.size());
            if (!file.path.ends_with(below) || file.path.size() == below.size()) continue;
            loss.path = file.path.substr(0, file.path.size() - below.size());
            return !succeed_path(loss, loss.path);
        }
        return false;
    }

    bool follow_word(Loss& loss, const Commit& commit) {
        loss.removal = {commit.id, commit.subject};
        Revised own;
        for (const ChangedFile& file : commit.changes | std::views::take(most_files_read)) {
            const Revised each = revised(file);
            if (file.old_path == loss.path) own = each;
            if (file.path == loss.path || !has(*each.after, loss) ||
                (has(*each.before, loss) && file.old_path != loss.path))
                continue;
            loss.path = file.path;
            return true;
        }
        if (own.before != nullptr) renamed_.emplace_back(&loss, own);
        return false;
    }

    CodeIndex& index_;
    const Commits& commits_;
    std::map<std::string_view, const FileVersion*> now_;
    std::map<std::string_view, const FileVersion*> replaced_;  ///< The head's files that the working tree has changed.
    std::vector<const FileVersion*> uncommitted_;
    std::vector<std::pair<Loss*, Revised>> renamed_;  ///< Perhaps.
};

}  // namespace

Result<> trace_losses(CodeIndex& index, const Commits& commits, std::span<Loss> losses) {
    if (losses.empty()) return {};
    LossTracer tracer(index, commits);
    std::vector<Loss*> open;
    for (Loss& loss : losses) {
        if (loss.is_committed) open.push_back(&loss);
        if (!loss.is_committed) tracer.trace_uncommitted(loss);
    }
    for (int round = 0; round < most_moves && !open.empty(); ++round) {
        auto moved = tracer.trace(open);
        if (!moved) return propagate(moved);
        open = std::move(*moved);
    }
    tracer.find_new_names();
    return {};
}

}  // namespace stemma::references
