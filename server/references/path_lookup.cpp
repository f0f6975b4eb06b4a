#include <algorithm>

#include "references/lookup.hpp"
#include "references/notation.hpp"
#include "references/words.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma::references {
namespace {

namespace fs = std::filesystem;

/// Without `.`, `..` and a last slash. Empty if it leaves the project.
std::string normal_path(const fs::path& path) {
    std::string normal = path.lexically_normal();
    if (normal.ends_with('/')) normal.pop_back();
    return normal == "." || normal == ".." || normal.starts_with("../") ? "" : normal;
}

/// The places that a written path may stand for.
struct Readings {
    Readings(const Reference& reference, std::string_view folder) : is_folder(reference.path.ends_with('/')) {
        std::string_view path = reference.path;
        const bool is_rooted = skip_prefix(path, {"/"});
        exact = {path.starts_with('/') ? "" : normal_path(path)};
        if (!is_rooted)
            exact.insert(reference.is_link ? exact.begin() : exact.end(), normal_path(fs::path(folder) / path));
        // A coding agent writes the whole path on its own machine, where the project was in some other folder.
        if (starts_with_any(reference.path, {"/Users/", "/home/", "/root/", "/workspace", "/mnt/"})) {
            for (std::string_view rest = path; take_until(rest, "/"), rest.contains('/');)
                exact.push_back(normal_path(rest));
        }
        // People leave out the start of a long path, and an import starts at its own file.
        if (!reference.is_link && !is_rooted) tail = normal_path(path);
        std::erase(exact, "");
    }

    std::vector<std::string> exact;  ///< From the root, the likeliest first.
    std::string tail;
    bool is_folder;
};

/// How much of `path` is named by `name`, which stands at `at` in it: a folder, the file, or the file less its ending.
std::size_t named_length(std::string_view path, std::size_t at, std::string_view name, bool is_folder) {
    if ((at > 0 && path[at - 1] != '/') || !path.substr(at).starts_with(name)) return 0;
    const std::string_view rest = path.substr(at + name.size());
    if (rest.starts_with('/')) return at + name.size() + 1;
    const bool is_ending =
        rest.starts_with('.') && rest.find_first_of("./", 1) == rest.npos && !last_part(name).contains('.');
    return !is_folder && (rest.empty() || is_ending) ? path.size() : 0;
}

struct PathMatch {
    const FileVersion* file;
    std::string_view path;  ///< Of the file, or of a folder above it.
    bool is_exact;
};

std::vector<PathMatch> match_path(const CodeIndex& index, State state, const Readings& readings) {
    for (const std::string& path : readings.exact) {
        for (const FileVersion* file : index.files_named(path)) {
            const std::size_t length = named_length(file->path, 0, path, readings.is_folder);
            if (length != 0 && index.shows(*file, state))
                return {{file, std::string_view(file->path).substr(0, length), true}};
        }
    }
    std::vector<PathMatch> matches;
    if (readings.tail.empty()) return matches;
    for (const FileVersion* file : index.files_named(readings.tail)) {
        const std::string_view whole = file->path;
        std::size_t length = 0;
        for (std::size_t at = 0; length == 0 && (at = whole.find(readings.tail, at + 1)) != whole.npos;)
            length = named_length(whole, at, readings.tail, readings.is_folder);
        const std::string_view path = whole.substr(0, length);
        if (length == 0 || std::ranges::contains(matches, path, &PathMatch::path) || !index.shows(*file, state))
            continue;
        matches.push_back({file, path, false});
        if (matches.size() == most_targets) break;
    }
    return matches;
}

/// A file that the program makes or reads as it runs is in the code, though not in the repository.
bool may_be_spelt_in_code(const Reference& reference) {
    const std::string& path = reference.path;
    return reference.kind == ReferenceKind::path && !reference.is_link && !reference.is_tentative &&
           !is_source_name(path) && !path.contains("..");
}

/// The last two parts of a path, which code may join itself. The first is empty for a bare name.
std::pair<std::string, std::string> last_two_parts(const Reference& reference) {
    const fs::path path = normal_path(reference.path);
    return {path.parent_path().filename(), path.filename()};
}

Sighting look_in_code(const CodeIndex& index, State state, const Reference& reference) {
    const auto [folder, name] = last_two_parts(reference);
    const auto is_namesake = [&](const FileVersion* file) {
        return last_part(file->path) == name && index.shows(*file, state);
    };
    if (!may_be_spelt_in_code(reference) || index.is_hidden(reference.path)) return {};
    const bool needs_whole = reference.path.ends_with('/') || std::ranges::any_of(index.files_named(name), is_namesake);
    for (const auto& [file, hit, is_test, path_size] :
         index.files_with(needs_whole ? normal_path(reference.path) : name)) {
        const bool has_folder = folder.empty() || index.hit_in(*file->content, folder) != nullptr;
        if (hit.role >= code::Role::text && has_folder && index.shows(*file, state))
            return {ReferenceProof::text, {{file->path, hit.line, hit.line}}};
    }
    return {};
}

void cite_lines(Sighting& seen, const CodeIndex& index, const std::vector<PathMatch>& matches,
                const Reference& reference) {
    std::vector<ReferenceTarget> fitting;
    for (std::size_t at = 0; at < matches.size(); ++at) {
        const auto& text = index.text_of(*matches[at].file->content);
        ReferenceTarget& target = seen.targets[at];
        if (text && !target.path.ends_with('/')) {
            const auto count = count_line_breaks(*text) + (text->ends_with('\n') ? 0 : 1);
            target.line = target.end_line = count;
            // An editor shows one more line, after the last line break.
            if (reference.first_line > count || reference.last_line > count + 1) continue;
            target.hash = hash_of(lines_of(*text, reference.first_line, reference.last_line));
        }
        fitting.push_back({target.path, reference.first_line, reference.last_line, target.hash});
    }
    if (fitting.empty()) seen.mismatch = MismatchReason::past_end;
    if (!fitting.empty()) seen.targets = std::move(fitting);
}

/// A file of the same name, in the folder that is most like the written one.
std::string suggest_namesake(const CodeIndex& index, const std::string& path) {
    std::string_view best;
    double best_likeness = -1;
    for (const FileVersion* file : index.files_named(path)) {
        const bool is_same_name = ascii_lower(last_part(file->path)) == ascii_lower(last_part(path));
        const bool is_same_place = folder_part(file->path) == folder_part(path) &&
                                   name_key(file->path) == name_key(path) &&
                                   std::ranges::count(file->path, '.') == std::ranges::count(path, '.');
        if (file->first != working_tree || !(is_same_name || is_same_place)) continue;
        const double like = likeness(file->path, path);
        if (like <= best_likeness || !index.shows(*file, working_tree)) continue;
        best = file->path;
        best_likeness = like;
    }
    return std::string(best);
}

std::string suggest_neighbour(const CodeIndex& index, const std::string& path) {
    const std::string_view folder = folder_part(path);
    const auto stem_of = [](std::string_view file) { return last_part(file).substr(0, last_part(file).rfind('.')); };
    const std::string_view ending = last_part(path).substr(stem_of(path).size());
    NearestName nearest(stem_of(path));
    std::string best;
    const auto consider = [&](const FileVersion& file) {
        if (file.first != working_tree || !file.path.ends_with(ending) || !folder_part(file.path).ends_with(folder))
            return;
        if (!nearest.would_take(stem_of(file.path)) || !index.shows(file, working_tree)) return;
        nearest.consider(stem_of(file.path));
        best = file.path;
    };
    for (const FileVersion* file : index.files_named(folder)) consider(*file);
    // A bare name could be anywhere, so only those that start alike are compared.
    for (const FileVersion& file : index.all_files()) {
        if (!folder.empty() || file.first != working_tree) break;
        if (last_part(file.path).starts_with(std::string_view(path).substr(0, 2))) consider(file);
    }
    return best;
}

}  // namespace

void want_path(Wanted& wanted, const Reference& reference, std::string_view folder) {
    if (reference.path.empty()) return;
    for (const std::string& path : Readings(reference, folder).exact) {
        wanted.file_names.insert(name_key(path));
        if (reference.kind == ReferenceKind::lines) wanted.cited_names.insert(name_key(path));
        if (path.contains('/')) wanted.file_names.insert(name_key(folder_part(path)));
    }
    const auto [parent, name] = last_two_parts(reference);
    if (may_be_spelt_in_code(reference)) wanted.phrases.insert({parent, name, normal_path(reference.path)});
}

std::vector<const FileVersion*> files_meant(const CodeIndex& index, State state, const Reference& reference,
                                            std::string_view folder) {
    std::vector<const FileVersion*> files;
    for (const PathMatch& match : match_path(index, state, Readings(reference, folder))) files.push_back(match.file);
    return files;
}

Sighting look_for_path(const CodeIndex& index, State state, const Reference& reference, std::string_view folder) {
    const Readings readings(reference, folder);
    const std::vector<PathMatch> matches = match_path(index, state, readings);
    if (matches.empty()) return look_in_code(index, state, reference);
    Sighting seen;
    // A bare name says nothing of its folder, so it is as true after a move.
    seen.proof =
        matches.front().is_exact || !readings.tail.contains('/') ? ReferenceProof::exact : ReferenceProof::likely;
    for (const PathMatch& match : matches) seen.targets.push_back({std::string(match.path)});
    if (reference.kind == ReferenceKind::lines) cite_lines(seen, index, matches, reference);
    return seen;
}

std::string suggest_path(const CodeIndex& index, const Reference& reference, std::string_view folder) {
    const Readings readings(reference, folder);
    if (readings.exact.empty() || readings.is_folder) return "";
    std::string best = suggest_namesake(index, readings.exact.front());
    if (best.empty()) best = suggest_neighbour(index, readings.exact.front());
    return best.empty() ? "" : spelt_for(reference, best, folder);
}

std::string spelt_for(const Reference& reference, const std::string& path, std::string_view folder) {
    const bool is_relative =
        (reference.is_link && !reference.path.starts_with('/')) || reference.path.starts_with("../");
    return is_relative && !folder.empty() ? fs::path(path).lexically_relative(folder).native() : path;
}

std::string_view lines_of(std::string_view text, std::size_t first, std::size_t last) {
    for (std::size_t line = 1; line < first && !text.empty(); ++line) take_until(text, "\n");
    std::string_view rest = text;
    for (std::size_t line = first; line <= last && !rest.empty(); ++line) take_until(rest, "\n");
    return text.substr(0, text.size() - rest.size());
}

std::string hash_of(std::string_view source) {
    constexpr std::size_t digits = 16;
    return blob_id(trim(source), 0).substr(0, digits);
}

}  // namespace stemma::references
