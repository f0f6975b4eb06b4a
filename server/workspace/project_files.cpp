#include "workspace/project_files.hpp"

#include <algorithm>
#include <ranges>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "disk/text_file.hpp"
#include "encoding/utf8.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"
#include "workspace/pager.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// A third of a page, since repairing a byte that is not UTF-8 makes three of it.
constexpr std::size_t max_shown_line_bytes = 7'500;

std::string numbered_line(std::size_t number, const LineReader::Line& line) {
    const std::string cut = line.cut_bytes > 0 ? fmt::format("… [{} more bytes on this line]", line.cut_bytes) : "";
    return fmt::format("{}\t{}{}\n", number, repair_utf8(line.text), cut);
}

std::string page_of(LineReader& reader, std::size_t first_line, std::size_t line_count) {
    first_line = std::max<std::size_t>(first_line, 1);
    std::string text;
    bool repaired = false;
    std::string last_line;
    std::size_t number = 0;
    while (const auto line = reader.next(number + 1 < first_line ? 0 : max_shown_line_bytes)) {
        if (++number < first_line) continue;
        const std::string shown = numbered_line(number, *line);
        if ((line_count > 0 && number - first_line == line_count) || text.size() + shown.size() > page_body_bytes) {
            last_line = fmt::format("[More lines follow. Read the file again from line {}.]\n", number);
            break;
        }
        text += shown;
        repaired = repaired || !is_utf8(line->text);
    }
    if (number == 0) return "[The file is empty.]\n";
    if (number < first_line) return fmt::format("[There is no line {}. The last line is {}.]\n", first_line, number);
    if (repaired) text += "[The file is not UTF-8. The bytes that could not be read are shown as \uFFFD.]\n";
    return text + last_line;
}

}  // namespace

ProjectFiles::ProjectFiles(fs::path root, std::vector<fs::path> off_limits) : root_(std::move(root)) {
    for (fs::path& path : off_limits) {
        if (path.empty()) continue;
        if (!path.has_filename()) path = path.parent_path();
        std::error_code failure;
        const fs::path absolute = fs::absolute(path, failure);
        const fs::path real = fs::weakly_canonical(absolute, failure);
        off_limits_.push_back(failure ? absolute.lexically_normal() : real);
    }
}

ProjectFiles ProjectFiles::with_documents(const std::vector<std::string>& paths) const {
    ProjectFiles files = *this;
    for (const std::string& path : paths) {
        if (const auto confined = confine(root_, path)) files.documents_.push_back(confined->real);
    }
    return files;
}

VisibleFiles ProjectFiles::visible(const std::stop_token& stop) const {
    return {root_, off_limits_, documents_, {.stop = stop}};
}

Result<std::string> ProjectFiles::read(std::string_view path, std::size_t first_line, std::size_t line_count) const {
    const auto file = visible().admit(path);
    if (!file) return propagate(file);
    auto reader = LineReader::open(root_ / file->real, file->given.empty() ? "The root" : file->given);
    if (!reader) return propagate(reader);

    return page_of(*reader, first_line, line_count);
}

std::string ProjectFiles::read_text(std::string_view text, std::size_t first_line, std::size_t line_count) {
    LineReader reader = LineReader::of(text);
    return page_of(reader, first_line, line_count);
}

Result<std::string> ProjectFiles::list(std::string_view path, std::string_view glob, std::size_t page) const {
    Pager pager(page);
    const VisibleFiles files = visible();
    return files.candidates(path, glob).transform([&](const std::vector<std::string>& candidates) {
        for (const std::string& file : candidates) {
            if (files.check_candidate(file) && !pager.add(file)) break;
        }
        return pager.text("files");
    });
}

std::vector<std::string> ProjectFiles::markdown_paths(std::size_t most) const {
    return markdown_in("", most) | std::views::transform(&ProjectPath::given) | std::ranges::to<std::vector>();
}

std::vector<ProjectPath> ProjectFiles::markdown_in(std::string_view folder, std::size_t most) const {
    const VisibleFiles files = visible();
    std::vector<ProjectPath> paths;
    for (const std::string& file : files.candidates(folder, "*.{md,markdown}").value_or(std::vector<std::string>())) {
        if (paths.size() == most) break;
        if (auto path = files.check_candidate(file)) paths.push_back(std::move(*path));
    }
    return paths;
}

Result<std::vector<std::string>> ProjectFiles::entries(std::string_view path, std::size_t most) const {
    auto folder = check_folder(path);
    if (!folder) return propagate(folder);
    const VisibleFiles files = visible();
    const std::size_t start = folder->empty() ? 0 : folder->size() + 1;
    return files.candidates(*folder).transform([&](const std::vector<std::string>& candidates) {
        std::set<std::string> found;
        for (const std::string& file : candidates) {
            const std::string entry = printable(file.substr(0, std::min(file.find('/', start), file.size()) + 1));
            if (found.size() < most && !found.contains(entry) && files.check_candidate(file)) found.insert(entry);
        }
        std::vector<std::string> sorted(found.begin(), found.end());
        std::ranges::stable_partition(sorted, [](const std::string& entry) { return entry.ends_with('/'); });
        return sorted;
    });
}

Result<std::string> ProjectFiles::text(std::string_view path) const {
    const auto file = visible().admit(path);
    if (!file) return propagate(file);
    if (const auto opened = LineReader::open(root_ / file->real, file->given); !opened) return propagate(opened);
    auto decoded = read_decoded_file(root_ / file->real, file->given, max_text_bytes);
    // As with `read`, a file in an old encoding is shown as far as it can be.
    if (std::string bytes; !decoded && read_small_file(root_ / file->real, max_text_bytes, bytes))
        decoded = repair_utf8(bytes);
    return decoded.transform(normalize_text);
}

Result<AttachedFile> ProjectFiles::attach(std::string_view path, std::size_t max_bytes) const {
    const auto file = visible().admit(path);
    if (!file) return propagate(file);
    return read_decoded_file(root_ / file->real, file->given.empty() ? "The root" : file->given, max_bytes)
        .transform([&](std::string text) { return AttachedFile{printable(file->given), std::move(text)}; });
}

Result<std::string> ProjectFiles::read_instructions(std::string_view path, std::size_t max_bytes) const {
    return visible()
        .admit_instructions(path)
        .and_then([&](const ProjectPath& file) { return read_decoded_file(root_ / file.real, file.given, max_bytes); })
        .transform(normalize_text);
}

std::string ProjectFiles::listed_name(std::string_view path) const {
    const auto confined = confine(root_, trim(path));
    return printable(confined ? confined->given : path);
}

Result<std::string> ProjectFiles::check_folder(std::string_view path) const {
    const auto folder = visible().admit(path);
    if (!folder) return propagate(folder);
    if (std::error_code ignored; fs::is_directory(root_ / folder->real, ignored)) return folder->given;
    return refuse(ErrorCode::not_a_folder, printable(folder->given) + " is a file. Name a folder.");
}

std::vector<std::string> ProjectFiles::suggest_paths(std::string_view words, PathKind kind, std::string_view within,
                                                     std::size_t most) const {
    const VisibleFiles files = visible();
    std::vector<std::string> by_name;
    std::vector<std::string> by_path;
    const auto consider = [&](const std::string& path, const std::string& candidate) {
        if (!holds_words(path, words)) return;
        std::vector<std::string>& found = holds_words(last_part(path), words) ? by_name : by_path;
        if (found.size() == most || std::ranges::contains(found, path)) return;
        const auto file = files.check_candidate(candidate);
        if (file && (kind == PathKind::folder || LineReader::open(root_ / file->real, path))) found.push_back(path);
    };
    for (const std::string& file : files.candidates(within).value_or(std::vector<std::string>())) {
        if (kind == PathKind::file) consider(file, file);
        for (std::size_t end = 0; kind == PathKind::folder && (end = file.find('/', end + 1)) != std::string::npos;)
            consider(file.substr(0, end), file);
        if (by_name.size() >= most) break;
    }
    by_name.insert(by_name.end(), by_path.begin(), by_path.end());
    if (by_name.size() < most && !within.empty()) {
        for (std::string& path : suggest_paths(words, kind, "", most)) {
            if (!std::ranges::contains(by_name, path)) by_name.push_back(std::move(path));
        }
    }
    by_name.resize(std::min(by_name.size(), most));
    return by_name;
}

}  // namespace stemma
