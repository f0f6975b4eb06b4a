#include <algorithm>
#include <ranges>

#include "encoding/utf8.hpp"
#include "references/lookup.hpp"
#include "references/resolver.hpp"
#include "references/words.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using references::CodeIndex;
using references::working_tree;

constexpr std::size_t max_line_bytes = 200;
/// Lower than for a suggestion, since a reviewer reads these and is not told that they were meant.
constexpr double least_related_likeness = 0.5;

std::string line_at(std::string_view text, std::size_t line) {
    return repair_utf8(excerpt(references::lines_of(text, line, line), max_line_bytes));
}

void add_uses(std::vector<CodePlace>& places, const CodeIndex& index, const references::FileVersion& file,
              const std::string& name, std::size_t most) {
    const auto& text = index.text_of(*file.content);
    if (!text) return;
    const code::Language& language = *file.content->language;
    code::Lexer lexer(*text, language);
    std::size_t line = 1;
    std::size_t counted = 0;
    std::size_t last_added = 0;
    for (std::size_t at = find_name(*text, name); at != text->npos && places.size() < most;
         at = find_name(*text, name, at + 1)) {
        const Passage word{at, at + name.size()};
        line += count_line_breaks(Passage{std::exchange(counted, at), at}.of(*text));
        if (line == last_added || lexer.role_of(word) != code::Role::use ||
            code::shape_of(*text, word, language) == code::Role::declaration)
            continue;
        places.push_back({name, name, {printable(file.path), line, line}, line_at(*text, line)});
        last_added = line;
    }
}

std::vector<CodePlace> find_uses(const CodeIndex& index, const std::string& name, std::size_t most) {
    std::vector<CodePlace> places;
    for (const bool in_tests : {false, true}) {
        for (const auto& [file, hit, is_test, path_size] : index.files_with(name)) {
            if (places.size() < most && is_test == in_tests && hit.role >= code::Role::use &&
                index.shows(*file, working_tree))
                add_uses(places, index, *file, name, most);
        }
    }
    return places;
}

std::vector<CodePlace> find_near(const CodeIndex& index, const std::string& name, std::size_t most) {
    std::map<std::pair<double, std::string_view>, const references::FileVersion*> ranked;
    for (const auto& [other, file] : index.names_like(name)) {
        const double like = likeness(folded_name(name), folded_name(other));
        if (other != name && like >= least_related_likeness) ranked.emplace(std::pair(-like, other), file);
    }
    std::vector<CodePlace> places;
    for (const auto& [rank, file] : ranked) {
        if (places.size() == most || !index.shows(*file, working_tree)) continue;
        const auto& definitions = index.parse(*file->content).definitions;
        const auto found = std::ranges::find(definitions, rank.second, &code::Definition::name);
        const auto& text = index.text_of(*file->content);
        if (found != definitions.end() && text)
            places.push_back(
                {name, found->name, references::target_of(index, *file, *found), line_at(*text, found->line)});
    }
    return places;
}

Result<std::vector<CodePlace>> find_places(const references::Project& project, std::span<const std::string> names,
                                           std::size_t most, decltype(find_uses) find) {
    if (names.empty()) return {};
    CodeIndex index(project, {{names.begin(), names.end()}, {names.begin(), names.end()}});
    return index.read_working_tree(false).transform([&] {
        std::vector<CodePlace> places;
        for (const std::string& name : names) std::ranges::move(find(index, name, most), std::back_inserter(places));
        return places;
    });
}

/// A path that is gone is judged by its name and by today's rules.
Result<std::optional<std::string>> read_at_commit(const std::filesystem::path& root, const VisibleFiles& visible,
                                                  const std::string& path, const std::string& commit,
                                                  const std::stop_token& stop) {
    const auto commits = Commits::of(root, stop);
    if (!commits) return propagate(commits);
    const auto confined = confine(root, path);
    if (!confined) return propagate(confined);
    if (!*commits || !std::ranges::all_of(commit, is_ascii_alnum)) return refuse(ErrorCode::no_repository);
    if (!visible.admit(path)) {
        const auto ignored = (*commits)->ignored({confined->given});
        if (!ignored) return propagate(ignored);
        if (!ignored->empty() || visible.why_barred(confined->given) != nullptr) return refuse(ErrorCode::file_hidden);
    }
    std::optional<std::string> text;
    const std::string name = (*commits)->name_at(commit, confined->given);
    return (*commits)
        ->read(std::span(&name, 1), CodeIndex::max_searched_bytes,
               [&](std::size_t, std::string bytes) { text = references::decode_source(std::move(bytes)); })
        .transform([&] { return text.transform(normalize_text); });
}

}  // namespace

Result<std::string> ReferenceResolver::source_of(const ReferenceTarget& target, const std::string& commit,
                                                 const CheckOptions& options) const {
    const VisibleFiles visible(root_, off_limits_, options.documents, {.stop = options.stop});
    const auto read_now = [&](const ProjectPath& file) { return references::read_source(root_ / file.real); };
    const auto text = commit.empty() ? visible.admit(target.path).transform(read_now)
                                     : read_at_commit(root_, visible, target.path, commit, options.stop);
    if (!text) return propagate(text);
    if (!*text) return refuse(ErrorCode::not_text, printable(target.path) + " is no text file there, or is too large.");
    return repair_utf8(target.end_line == 0 ? **text : references::lines_of(**text, target.line, target.end_line));
}

Result<std::vector<CodePlace>> ReferenceResolver::uses_of(std::span<const std::string> names, std::size_t most,
                                                          const CheckOptions& options) const {
    return find_places({root_, off_limits_, options.documents, nullptr, cache_, options.stop}, names, most, find_uses);
}

Result<std::vector<CodePlace>> ReferenceResolver::definitions_near(std::span<const std::string> names, std::size_t most,
                                                                   const CheckOptions& options) const {
    return find_places({root_, off_limits_, options.documents, nullptr, cache_, options.stop}, names, most, find_near);
}

}  // namespace stemma
