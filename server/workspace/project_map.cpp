#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/text_file.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"
#include "workspace/project_files.hpp"
#include "workspace/relevance.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_mapped_file_bytes = 512U << 10U;
constexpr std::size_t max_matches_bytes = 1'800;
constexpr std::size_t max_layout_bytes = 1'800;
constexpr std::size_t max_excerpt_bytes = 380;
constexpr std::size_t quoted_files = 3;
constexpr std::size_t named_files = 7;
/// So many files are always read. A larger project's are read, the likeliest first, until the time is up.
constexpr std::size_t always_read_files = 1'000;
constexpr std::chrono::milliseconds reading_time(400);

struct MappedFile {
    std::string path;
    double standing = 1;  ///< How likely a design is to be about it, by its path alone.
    SearchTerms::Counts in_path{};
    SearchTerms::Counts in_text{};
    std::size_t bytes = 0;  ///< 0 unless it was read.
    double score = 0;
};

double standing_of(const std::string& path) {
    static const RE2 made(
        R"((?i)(^|/)(\.[^/]*|vendor|third[_-]?party|node_modules|dist|locales?|fixtures|testdata)(/|$))"
        R"(|(^|/)(licen[sc]e|change(s|log)|history)(\.(md|rst|txt))?$|[.-]lock(\.\w+)?$)"
        R"(|\.(min\.\w+|map|svg|png|jpe?g|gif|ico|woff2?|ttf|po|sum|snap|csv)$)");
    static const RE2 aside(R"((?i)(^|[/_.-])(tests?|specs?|examples?|docs?|bench\w*)[/_.-])");
    if (RE2::PartialMatch(path, made)) return 0.2;
    return RE2::PartialMatch(path, aside) ? 0.6 : 1;
}

/// The classes and functions of a source file, as most languages introduce them.
std::string defined_names(std::string_view text, const SearchTerms& terms) {
    static const RE2 definition(R"((?m)^[ \t]{0,4}(?:(?:export|default|public|pub|async|static|abstract|final) )*)"
                                R"((?:class|struct|interface|trait|enum|def|fn|fun|function|func(?: \([^)\n]*\))?) )"
                                R"(([A-Za-z]\w{2,40})(?:\s*[(:{<\[]| extends| implements))");
    std::vector<std::string> names;
    absl::string_view rest = text;
    for (std::string name; names.size() < 200 && RE2::FindAndConsume(&rest, definition, &name);) {
        if (!std::ranges::contains(names, name)) names.push_back(name);
    }
    std::ranges::stable_partition(
        names, [&](const std::string& name) { return terms.count_in(name) != SearchTerms::Counts{}; });
    std::string list;
    for (const std::string& name : names | std::views::take(4)) list += (list.empty() ? " defines " : ", ") + name;
    return list;
}

class Mapper {
public:
    Mapper(const fs::path& root, const VisibleFiles& visible, std::string_view folder, std::string_view message)
        : root_(root), visible_(visible), prefix_(folder.empty() ? "" : std::string(folder) + '/'), terms_(message) {}

    void add(std::string path) {
        const std::string below = path.substr(std::min(prefix_.size(), path.size()));
        files_.push_back({std::move(path), standing_of(below), terms_.count_in(below)});
    }

    [[nodiscard]] std::string text() && {
        if (files_.empty()) return "";
        for (MappedFile& file : files_) ranked_.push_back(&file);
        rank();
        read_files();
        rank();
        const std::string found = matches();
        return layout(std::min(max_layout_bytes, ProjectFiles::max_map_bytes - found.size())) + found;
    }

private:
    /// BM25, in which a word of the path counts for more than any number in the text.
    void rank() {
        const std::size_t count = terms_.all().size();
        for (std::size_t term = 0; term < count; ++term) {
            const auto holders = std::ranges::count_if(
                files_, [&](const MappedFile& file) { return file.in_path[term] > 0 || file.in_text[term] > 0; });
            weights_[term] = std::log(1 + static_cast<double>(files_.size()) / (static_cast<double>(holders) + 0.5));
        }
        for (MappedFile& file : files_) {
            const double damping = 0.8 + static_cast<double>(file.bytes) / 20'000;
            file.score = 0;
            for (std::size_t term = 0; term < count; ++term) {
                const double in_text = file.in_text[term] / (file.in_text[term] + damping);
                file.score += file.standing * weights_[term] * (in_text + (file.in_path[term] > 0 ? 1 : 0));
            }
        }
        std::ranges::stable_sort(ranked_, std::greater(), [](const MappedFile* file) {
            return std::tuple(file->score, file->standing, file->bytes);
        });
    }

    void read_files() {
        const auto deadline = std::chrono::steady_clock::now() + reading_time;
        const FileDescriptor root = open_folder(root_);
        std::string bytes;
        for (std::size_t i = 0; i < ranked_.size(); ++i) {
            if (i >= always_read_files && (terms_.all().empty() || std::chrono::steady_clock::now() > deadline)) return;
            MappedFile& file = *ranked_[i];
            if (!read_small_file(file.path, max_mapped_file_bytes, bytes, root))
                bytes = starts_with_any(bytes, {"\xFF\xFE", "\xFE\xFF"}) ? text_of(file) : "";
            file.in_text = terms_.count_in(bytes);
            file.bytes = bytes.size();
        }
    }

    /// Empty for what may not or cannot be read.
    [[nodiscard]] std::string text_of(const MappedFile& file) const {
        const auto found = visible_.check_candidate(file.path);
        if (!found) return "";
        return normalize_text(read_decoded_file(root_ / found->real, file.path, max_mapped_file_bytes).value_or(""));
    }

    [[nodiscard]] std::string quote(const MappedFile& file, const std::string& text) const {
        const MatchingLines found = best_excerpt(text, terms_, weights_, max_excerpt_bytes);
        return fmt::format("=== {}, lines {}-{} ===\n{}", file.path, found.first_line, found.last_line, found.text);
    }

    [[nodiscard]] std::string matches() const {
        std::string names;
        std::string quotes;
        std::size_t count = 0;
        for (const MappedFile* file : ranked_ | std::views::take(4 * named_files)) {
            if (count == named_files || file->score <= ranked_.front()->score / 4) break;
            const std::string text = text_of(*file);
            if (is_blank(text)) continue;
            const std::string name = file->path + defined_names(text, terms_) + '\n';
            const std::string quoted = count++ < quoted_files ? quote(*file, text) : "";
            if (names.size() + quotes.size() + name.size() + quoted.size() > max_matches_bytes) continue;
            names += name;
            quotes += quoted;
        }
        return names.empty() ? introduction() : "\nFiles that match the message:\n" + names + quotes;
    }

    /// For a message that matches nothing, such as one in another language than the project's.
    [[nodiscard]] std::string introduction() const {
        const auto readme = std::ranges::find_if(files_, [&](const MappedFile& file) {
            return ascii_lower(file.path).starts_with(ascii_lower(prefix_) + "readme");
        });
        const std::string text = readme == files_.end() ? "" : text_of(*readme);
        return is_blank(text) ? "" : '\n' + quote(*readme, text);
    }

    struct Folder {
        std::string_view path;                 ///< Empty, or ending in a slash.
        std::vector<const MappedFile*> files;  ///< The best first.
        double weight = 0;
    };

    /// Those that hold files, the weightiest first.
    [[nodiscard]] std::vector<Folder> folders() const {
        std::map<std::string_view, Folder> by_path;
        for (const MappedFile* file : ranked_) {
            const std::string_view path = folder_part(file->path);
            by_path.try_emplace(path, path).first->second.files.push_back(file);
        }
        auto all = by_path | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
        for (Folder& folder : all) {
            const MappedFile& best = *folder.files.front();
            const double nearness = best.score > 0 ? 1 + best.score / ranked_.front()->score : 1;
            folder.weight = std::log2(1 + folder.files.size()) * best.standing * nearness /
                            static_cast<double>(3 + std::ranges::count(folder.path, '/'));
            if (folder.path == prefix_) folder.weight = HUGE_VAL;
        }
        std::ranges::stable_sort(all, std::greater(), &Folder::weight);
        return all;
    }

    [[nodiscard]] std::string describe(const Folder& folder) const {
        constexpr std::size_t max_line_bytes = 190;
        std::string names;
        std::size_t left = folder.files.size();
        for (const MappedFile* file : folder.files) {
            const std::string name = file->path.substr(folder.path.size());
            if (!names.empty() && names.size() + name.size() > max_line_bytes) break;
            if (visible_.check_candidate(file->path)) names += (names.empty() ? "" : ", ") + name;
            --left;
        }
        if (names.empty()) return "";
        return fmt::format("{}: {}{}\n", folder.path.empty() ? "./" : folder.path, names,
                           left == 0 ? "" : fmt::format(" and {} more", left));
    }

    [[nodiscard]] std::string top_folders() const {
        constexpr std::size_t max_line_bytes = 300;
        std::map<std::string_view, std::size_t> counts;
        for (const MappedFile& file : files_) {
            const std::size_t slash = file.path.find('/', prefix_.size());
            if (slash != std::string::npos) ++counts[std::string_view(file.path).substr(0, slash + 1)];
        }
        std::vector<std::pair<std::string_view, std::size_t>> largest(counts.begin(), counts.end());
        std::ranges::stable_sort(largest, std::greater(), [](const auto& each) { return each.second; });
        std::string line;
        for (const auto& [path, count] : largest) {
            if (line.size() + path.size() > max_line_bytes) return line + " and others";
            line += fmt::format("{}{} ({})", line.empty() ? ", in " : ", ", printable(path), count);
        }
        return line;
    }

    [[nodiscard]] std::string layout(std::size_t max_bytes) const {
        constexpr std::size_t most_folders = 40;
        std::string text = fmt::format("Files: {}{}.\n", files_.size(), top_folders());
        std::vector<std::string> lines;
        std::size_t bytes = text.size();
        for (const Folder& folder : folders() | std::views::take(most_folders)) {
            std::string line = describe(folder);
            if (bytes + line.size() > max_bytes) continue;
            bytes += line.size();
            lines.push_back(std::move(line));
        }
        std::ranges::sort(lines);
        for (const std::string& line : lines) text += line;
        return text;
    }

    const fs::path& root_;
    const VisibleFiles& visible_;
    std::string prefix_;
    SearchTerms terms_;
    SearchTerms::Weights weights_{};
    std::vector<MappedFile> files_;  ///< The shallowest first.
    std::vector<MappedFile*> ranked_;
};

}  // namespace

std::string ProjectFiles::map(std::string_view folder, std::string_view message) const {
    // A person is waiting for their message to be taken.
    const VisibleFiles files(root_, off_limits_, {}, {.timeout = std::chrono::seconds(3)});
    auto candidates = files.candidates(folder);
    if (!candidates)
        return candidates.error().code == ErrorCode::git_too_slow ? "The project is too large to map." : "";
    Mapper mapper(root_, files, folder, message);
    for (std::string& path : *candidates) {
        if (files.why_barred(path) == nullptr && !std::ranges::contains(documents_, path)) mapper.add(std::move(path));
    }
    return std::move(mapper).text();
}

std::vector<std::string> files_quoted_in(std::string_view map) {
    static const RE2 heading(R"((?m)^=== (.+), lines \d+-\d+ ===$)");
    std::vector<std::string> paths;
    absl::string_view rest = map;
    for (std::string path; RE2::FindAndConsume(&rest, heading, &path);) paths.push_back(path);
    return paths;
}

}  // namespace stemma
