#include "references/code_index.hpp"

#include <algorithm>
#include <future>
#include <ranges>

#include "disk/text_file.hpp"
#include "git/output.hpp"
#include "system/parallel.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma::references {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t files_in_batch = 64;
/// Beyond this, a file of the past is asked of git again if it has to be parsed.
constexpr std::size_t max_kept_bytes = 128U << 20U;
constexpr State still_open = FileVersion{}.last;

bool has_grammar(const Content& content) { return content.language != nullptr && content.language->grammar != nullptr; }

std::string as_normal_text(std::string text) { return text.contains('\r') ? normalize_text(text) : std::move(text); }

}  // namespace

std::string name_key(std::string_view path) {
    if (path.ends_with('/')) path.remove_suffix(1);
    path = last_part(path);
    return ascii_lower(path.substr(0, path.find('.', 1)));
}

std::optional<std::string> decode_source(std::string bytes) {
    if (starts_with_any(bytes, {"\xFF\xFE", "\xFE\xFF", byte_order_mark})) bytes = TextDecoder().decode(bytes);
    return bytes.contains('\0') ? std::nullopt : std::optional(std::move(bytes));
}

std::optional<std::string> read_source(const fs::path& file) {
    std::string bytes;
    if (read_small_file(file, CodeIndex::max_searched_bytes, bytes))
        return decode_source(std::move(bytes)).transform(as_normal_text);
    if (!starts_with_any(bytes, {"\xFF\xFE", "\xFE\xFF"})) return std::nullopt;
    const auto decoded = read_decoded_file(file, "", CodeIndex::max_searched_bytes);
    return decoded ? std::optional(as_normal_text(*decoded)) : std::nullopt;
}

CodeIndex::CodeIndex(Project project, const Wanted& wanted)
    : project_(std::move(project)),
      search_({wanted.phrases.begin(), wanted.phrases.end()}, wanted.near),
      postings_(wanted.phrases.size()),
      cited_names_(wanted.cited_names),
      visible_(visible_files()) {
    for (const std::string& phrase : wanted.phrases) phrase_numbers_.emplace(phrase, phrase_numbers_.size());
    for (const std::string& name : wanted.file_names) by_name_.try_emplace(name);
}

VisibleFiles CodeIndex::visible_files() const {
    return {project_.root, project_.off_limits, project_.documents, {.stop = project_.stop}};
}

Result<> CodeIndex::read_working_tree(bool with_head) {
    // The tracked files are searched while git looks for the others.
    auto untracked =
        std::async(std::launch::async, [&] { return visible_files().candidates("", {}, Tracking::untracked); });
    const Commits* commits = with_head ? project_.commits : nullptr;
    auto head = std::async(std::launch::async,
                           [&] { return commits == nullptr ? std::vector<ChangedFile>() : commits->files(); });
    for (const bool is_tracked : {true, false}) {
        auto paths = is_tracked ? visible_.candidates("", {}, Tracking::tracked) : untracked.get();
        if (!paths) return propagate(paths);
        read_files(std::move(*paths));
    }
    const auto committed = head.get();
    if (!committed) return propagate(committed);
    if (commits != nullptr) add_head(*committed);
    return index_new_files();
}

bool CodeIndex::is_worth_reading(const Content& content) const {
    return content.language != nullptr || by_name_.contains(name_key(content.path));
}

void CodeIndex::read_files(std::vector<std::string> paths) {
    const std::size_t start = contents_.size();
    contents_.resize(start + paths.size());
    newest_.reserve(contents_.size());
    std::vector<char> exists(paths.size());
    const FileDescriptor root = open_folder(project_.root);
    for_each_in_parallel((paths.size() + files_in_batch - 1) / files_in_batch, [&](std::size_t batch) {
        std::string bytes;
        const std::size_t end = std::min(paths.size(), (batch + 1) * files_in_batch);
        for (std::size_t at = batch * files_in_batch; at < end && !project_.stop.stop_requested(); ++at) {
            contents_[start + at].path = paths[at];
            exists[at] = static_cast<char>(read_file(contents_[start + at], root, bytes));
        }
    });
    for (std::size_t at = 0; at < paths.size(); ++at) {
        if (exists[at] == 0 && !std::ranges::contains(project_.documents, paths[at])) continue;
        open({std::move(paths[at]), &contents_[start + at]});
        for (std::string_view names = contents_[start + at].vocabulary; !names.empty();) {
            const std::string_view name = take_field(names, ' ');
            for (const auto key : {code::start_key(name), code::end_key(name)})
                vocabulary_[key].emplace_back(name, &files_.back());
        }
    }
}

bool CodeIndex::read_file(Content& content, const FileDescriptor& root, std::string& bytes) const {
    content.is_on_disk = true;
    content.language = code::language_of(content.path);
    const bool is_wanted = is_worth_reading(content);
    if (is_wanted && read_small_file(content.path, max_searched_bytes, bytes, root)) {
        content.id = blob_id(bytes, project_.commits == nullptr ? 0 : project_.commits->head().size());
    } else {
        std::error_code missing;
        const fs::file_status status = fs::symlink_status(project_.root / content.path, missing);
        if (!is_wanted || !fs::is_regular_file(status)) return fs::exists(status) && !fs::is_directory(status);
        const bool is_huge = fs::file_size(project_.root / content.path, missing) > max_searched_bytes;
        auto decoded = is_huge ? std::nullopt : read_source(project_.root / content.path);
        if (!decoded) {
            if (has_grammar(content) || (is_huge && !bytes.contains('\0')))
                note_skipped(content, is_huge ? "it is larger than 16 MiB" : "it cannot be read as text");
            return true;
        }
        bytes = std::move(*decoded);
        content.id = "decoded";
    }
    if (content.language == nullptr) return true;
    if (bytes.size() > max_parsed_bytes && has_grammar(content))
        note_skipped(content, "it is larger than 1 MiB, so it was only searched for words");
    std::string_view source = bytes;
    skip_prefix(source, {byte_order_mark});
    content.hits = search_.find(source, *content.language, &content.vocabulary);
    return true;
}

void CodeIndex::open(FileVersion file) {
    FileVersion& added = files_.emplace_back(std::move(file));
    newest_[added.path] = &added;
}

void CodeIndex::add_head(const std::vector<ChangedFile>& files) {
    constexpr State head = 1;
    last_commit_ = project_.commits->head();
    states_.emplace(last_commit_, head);
    // Each file ends with the working tree, unless the commit turns out to have it too.
    for (FileVersion& file : files_) file.last = working_tree;
    for (const ChangedFile& file : files) {
        if (file.path.ends_with('/')) {
            for (FileVersion& each : files_) {
                each.is_in_submodule |= each.path.starts_with(file.path);
                if (each.is_in_submodule) each.last = still_open;
            }
        } else if (const auto known = newest_.find(file.path);
                   known != newest_.end() &&
                   (known->second->content->id.empty() || known->second->content->id == file.id)) {
            known->second->last = still_open;
        } else {
            change(file.path, file.id, head);
        }
    }
}

void CodeIndex::change(const std::string& path, const std::string& id, State state) {
    const auto known = newest_.find(path);
    if (known == newest_.end()) {
        unjudged_.insert(path);
    } else if (known->second->is_in_submodule) {
        return;
    } else if (known->second->last == still_open) {
        known->second->last = state - 1;
    }
    if (!id.empty()) open({path, &blob(path, id), state});
}

Result<> CodeIndex::add_commits(std::span<const std::string> commits) {
    std::set<std::string> unknown;
    for (const std::string& commit : commits) {
        if (!commit.empty() && !states_.contains(commit)) unknown.insert(commit);
    }
    if (unknown.empty()) return {};
    // Each commit then differs least from the one before it.
    const auto fresh = project_.commits->newest_first(unknown);
    if (!fresh) return propagate(fresh);
    for (const std::string& commit : *fresh) states_.emplace(commit, states_.size() + 1);
    const auto steps = project_.commits->steps(std::exchange(last_commit_, fresh->back()), *fresh);
    if (!steps) return propagate(steps);
    for (const Commit& step : *steps) {
        for (const ChangedFile& file : step.changes) change(file.path, file.id, states_.at(step.id));
    }
    return index_new_files();
}

State CodeIndex::state_of(const std::string& commit) const {
    const auto known = states_.find(commit);
    return known == states_.end() ? working_tree : known->second;
}

const Content& CodeIndex::blob(const std::string& path, const std::string& id) {
    const code::Language* language = code::language_of(path);
    Content*& content = blobs_[{id, language}];
    if (content != nullptr) return *content;
    content = &contents_.emplace_back();
    content->path = path;
    content->id = id;
    content->language = language;
    // Of a picture or a lock file that a document only names, it is enough to know that it was there.
    if (!id.empty() && (language != nullptr || cited_names_.contains(name_key(path)))) unread_blobs_.push_back(content);
    return *content;
}

Result<> CodeIndex::read_blobs() {
    const std::vector<Content*> blobs = std::exchange(unread_blobs_, {});
    if (blobs.empty()) return {};
    std::vector<std::string> ids;
    ids.reserve(blobs.size());
    for (const Content* blob : blobs) ids.push_back(blob->id);
    return project_.commits->read(ids, max_searched_bytes, [&](std::size_t index, std::string bytes) {
        Content& content = *blobs[index];
        auto text = decode_source(std::move(bytes));
        if (!text) return;
        if (content.language != nullptr) content.hits = search_.find(*text, *content.language);
        const bool may_be_needed =
            std::ranges::any_of(content.hits, &code::Hit::may_define) || cited_names_.contains(name_key(content.path));
        if (!may_be_needed) return;
        const std::size_t kept = kept_bytes_ += text->size();
        if (kept < max_kept_bytes) content.text = as_normal_text(std::move(*text));
    });
}

Result<> CodeIndex::judge_paths(const std::set<std::string>& paths) {
    if (paths.empty()) return {};
    return project_.commits->ignored(paths).transform([&](std::set<std::string> ignored) { ignored_.merge(ignored); });
}

Result<> CodeIndex::index_new_files() {
    if (project_.stop.stop_requested()) return refuse(ErrorCode::stopped);
    if (auto judged = judge_paths(std::exchange(unjudged_, {})); !judged) return judged;
    if (auto read = read_blobs(); !read) return read;
    for (const FileVersion& file : files_ | std::views::drop(indexed_files_)) {
        const bool is_test = !file.content->hits.empty() && code::is_test_path(file.path);
        for (const code::Hit& hit : file.content->hits)
            postings_[hit.phrase].push_back({&file, hit, is_test, file.path.size()});
        for (std::string_view rest = file.path; !rest.empty();) {
            const auto named = by_name_.find(name_key(take_until(rest, "/")));
            if (named != by_name_.end() && (named->second.empty() || named->second.back() != &file))
                named->second.push_back(&file);
        }
    }
    indexed_files_ = files_.size();
    for_each_in_parallel(postings_.size(), [&](std::size_t phrase) {
        std::ranges::stable_sort(postings_[phrase], std::less(), [](const Posting& each) {
            // The path settles a tie alike in every state, so that a limit picks the same files in each.
            return std::tuple(-static_cast<int>(each.hit.role), each.is_test, each.path_size,
                              std::string_view(each.file->path));
        });
    });
    return {};
}

std::optional<std::string> CodeIndex::real_path(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    const auto [known, is_new] = real_paths_.try_emplace(path);
    if (is_new)
        known->second = visible_.check_candidate(path).transform([](const ProjectPath& file) { return file.real; });
    return known->second;
}

bool CodeIndex::is_hidden(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    return ignored_.contains(path) || visible_.why_barred(path) != nullptr;
}

bool CodeIndex::shows(const FileVersion& file, State state) const {
    if (state < file.first || file.last < state) return false;
    if (file.first != working_tree) return !is_hidden(file.path);
    return real_path(file.path) || std::ranges::contains(project_.documents, file.path);
}

std::span<const Posting> CodeIndex::files_with(const std::string& phrase) const {
    const auto number = phrase_numbers_.find(phrase);
    return number == phrase_numbers_.end() ? std::span<const Posting>() : postings_[number->second];
}

const code::Hit* CodeIndex::hit_in(const Content& content, const std::string& phrase) const {
    const auto number = phrase_numbers_.find(phrase);
    if (number == phrase_numbers_.end()) return nullptr;
    const auto hit = std::ranges::lower_bound(content.hits, number->second, {}, &code::Hit::phrase);
    return hit != content.hits.end() && hit->phrase == number->second ? &*hit : nullptr;
}

std::span<const FileVersion* const> CodeIndex::files_named(std::string_view path) const {
    const auto named = by_name_.find(name_key(path));
    return named == by_name_.end() ? std::span<const FileVersion* const>() : named->second;
}

std::vector<DeclaredName> CodeIndex::names_like(std::string_view name) const {
    std::vector<DeclaredName> names;
    if (name.size() < code::shortest_near_name) return names;
    for (const auto key : {code::start_key(name), code::end_key(name)}) {
        if (const auto alike = vocabulary_.find(key); alike != vocabulary_.end())
            names.insert(names.end(), alike->second.begin(), alike->second.end());
    }
    return names;
}

const std::optional<std::string>& CodeIndex::text_of(const Content& content) const {
    std::call_once(content.read_once, [&] {
        if (content.is_on_disk) {
            if (const auto real = real_path(content.path)) content.text = read_source(project_.root / *real);
        } else if (!content.text && !content.id.empty()) {
            std::ignore = project_.commits->read(
                std::span(&content.id, 1), max_searched_bytes, [&](std::size_t, std::string bytes) {
                    content.text = decode_source(std::move(bytes)).transform(as_normal_text);
                });
        }
    });
    return content.text;
}

const code::ParsedSource& CodeIndex::parse(const Content& content) const {
    static const code::ParsedSource nothing;
    if (!has_grammar(content)) return nothing;
    std::call_once(content.parsed_once, [&] {
        const auto& text = text_of(content);
        if (!text || text->size() > max_parsed_bytes) return;
        if (code::is_generated(*text))
            return note_skipped(content, "it is generated, so it was only searched for words");
        content.parsed = project_.cache.parse(blob_id(*text, 0), *text, *content.language, project_.stop);
        if (content.parsed->is_cut_short)
            note_skipped(content, "it took too long to parse, so it was only searched for words");
    });
    return content.parsed ? *content.parsed : nothing;
}

void CodeIndex::note_skipped(const Content& content, const std::string& why) const {
    if (!content.is_on_disk || !real_path(content.path)) return;
    const std::scoped_lock lock(mutex_);
    skipped_.try_emplace(content.path, why);
}

std::map<std::string, std::string> CodeIndex::skipped() const {
    const std::scoped_lock lock(mutex_);
    return skipped_;
}

}  // namespace stemma::references
