#include "workspace/decision_files.hpp"

#include <algorithm>
#include <ranges>

#include "disk/atomic_files.hpp"
#include "disk/text_file.hpp"
#include "git/repository.hpp"
#include "handoff/package.hpp"
#include "memory/adr_writer.hpp"
#include "memory/handoff_record.hpp"
#include "text/plain.hpp"
#include "workspace/document_files.hpp"
#include "workspace/folders.hpp"
#include "workspace/slug.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_adrs = 2'000;
constexpr std::size_t max_adr_bytes = 256U << 10U;
constexpr std::string_view default_adr_folder = "docs/adr";

/// The usual folders that exist below `parent`, in any letter case.
void find_adr_folders(const fs::path& root, const std::string& parent, std::vector<std::string>& found) {
    for (const std::string& name : folders_in(root, parent)) {
        const std::string path = (fs::path(parent) / name).native();
        const std::string lower = ascii_lower(name);
        if (lower == "adr" || lower == "adrs" || (lower == "decisions" && !parent.empty())) found.push_back(path);
        const bool is_docs = parent.empty() && (lower == "doc" || lower == "docs");
        if (is_docs || (lower == "architecture" && !parent.contains('/'))) find_adr_folders(root, path, found);
    }
}

std::vector<std::string> names_in_folder(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(folder, failure); !failure && entry != fs::end(entry);
         entry.increment(failure)) {
        if (is_markdown(entry->path())) names.push_back(entry->path().filename());
    }
    return names;
}

}  // namespace

std::vector<std::string> DecisionFiles::folders() const {
    constexpr std::size_t max_settings_bytes = 64U << 10U;
    constexpr std::size_t most_folders = 20;
    std::vector<std::string> named{files_.read_instructions(".adr-dir", max_settings_bytes).value_or("")};
    const std::string log4brains = files_.read_instructions(".log4brains.yml", max_settings_bytes).value_or("");
    for (const std::string_view each : split_lines(log4brains)) {
        if (std::string_view line = trim(each); skip_prefix(line, {"adrFolder:"}))
            named.emplace_back(take_until(line, " #"));
    }
    find_adr_folders(root_, "", named);
    std::vector<std::string> found;
    for (std::string& name : named) {
        std::erase_if(name, [](char c) { return c == '"' || c == '\''; });
        const auto folder = confine(root_, trim(name));
        if (folder && !folder->real.empty() && found.size() < most_folders &&
            !std::ranges::contains(found, folder->real))
            found.push_back(folder->real);
    }
    return found;
}

std::vector<Adr> DecisionFiles::adrs() const {
    std::vector<ProjectPath> paths;
    for (const std::string& folder : folders())
        std::ranges::move(files_.markdown_in(folder, most_adrs - paths.size()), std::back_inserter(paths));

    const std::scoped_lock lock(mutex_);
    std::map<std::string, Parsed> current;
    std::vector<Adr> adrs;
    for (const auto& [given, real] : paths) {
        std::error_code ignored;
        Parsed file{fs::last_write_time(root_ / real, ignored), fs::file_size(root_ / real, ignored)};
        if (current.contains(real)) continue;
        const auto known = cache_.find(real);
        if (known != cache_.end() && known->second.changed_at == file.changed_at && known->second.size == file.size) {
            file.adr = std::move(known->second.adr);
        } else if (file.size <= max_adr_bytes) {
            auto text = read_decoded_file(root_ / real, given, max_adr_bytes);
            if (!text) text = files_.text(given);  // It mends an old encoding, but asks git about each file.
            file.adr = read_adr(printable(given), text.value_or(""));
        }
        if (file.adr) adrs.push_back(*file.adr);
        current.emplace(real, std::move(file));
    }
    cache_ = std::move(current);
    return adrs;
}

StandingDecisions DecisionFiles::of_feature(const std::string& feature_path) const {
    if (feature_path.empty()) return {};
    const std::string path = (fs::path(feature_path) / record_name).native();
    const std::string record = files_.text(path).value_or("");
    return record.starts_with(record_mark) ? read_handoff_decisions(feature_path, path, record) : StandingDecisions();
}

Result<std::string> DecisionFiles::add_adr(const StandingDecision& decision,
                                           const std::vector<Decision>& rejected) const {
    if (const auto there = require_project_folder(root_); !there) return propagate(there);
    const std::vector<std::string> known = folders();
    const std::vector<Adr> earlier = adrs();
    const auto last_in = [&](const std::string& folder) {
        const auto last =
            std::ranges::find_last_if(earlier, [&](const Adr& each) { return is_within(each.path, folder); });
        return last.empty() ? nullptr : &last.front();
    };
    const auto used = std::ranges::find_if(known, last_in);
    const std::string wanted = used != known.end() ? *used
                               : known.empty()     ? std::string(default_adr_folder)
                                                   : known.front();

    const auto place = confine(root_, wanted);
    const auto folder =
        place.and_then([&](const ProjectPath& path) { return DocumentFiles(root_).check_folder(path.real); });
    if (!folder) return propagate(folder);
    if (const auto open = files_.check_folder(*folder); !open && open.error().code != ErrorCode::file_not_found)
        return propagate(open);
    if (const auto failure = create_folders(root_ / *folder)) return disk_failure(*folder, "made", failure);

    std::vector<std::string> names = names_in_folder(root_ / *folder);
    for (const std::string& each : names_on_branches(root_, *folder)) {
        if (is_markdown(each)) names.push_back(fs::path(each).filename());
    }
    const std::string name = next_adr_name(names, slugify(decision.text), decision.date);
    std::string path = DocumentFiles(root_).free_path(*folder + '/' + name, [](const std::string&) { return false; });
    const StagingArea staging(root_ / *folder);
    auto failure = create_file(staging.path(), write_adr(decision, rejected, name, last_in(*folder)));
    if (!failure) failure = rename_if_free(staging.path(), root_ / path);
    if (failure) return disk_failure(path, "written", failure);
    std::ignore = sync_folder(root_ / *folder);
    return path;
}

}  // namespace stemma
