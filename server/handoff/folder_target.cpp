#include "handoff/folder_target.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/json.hpp"
#include "disk/paths.hpp"
#include "git/repository.hpp"
#include "system/clock.hpp"
#include "system/digest.hpp"
#include "workspace/document_files.hpp"
#include "workspace/features.hpp"
#include "workspace/folders.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;

bool is_folder(const fs::path& root, const std::string& path) {
    std::error_code ignored;
    return !path.empty() && fs::is_directory(root / path, ignored);
}

constexpr std::string_view parent_folder_of(TargetKind kind) {
    return kind == TargetKind::feature ? features_folder : kind == TargetKind::spec_kit ? "specs" : "openspec/changes";
}

/// The folder of this kind whose reviewed text the document is, if it is one's.
std::string folder_around(const fs::path& root, const Document& document, TargetKind kind) {
    const fs::path file = confine(root, document.path).value_or(ProjectPath{}).real;
    const std::string parent = confine(root, parent_folder_of(kind)).value_or(ProjectPath{}).real;
    const bool fits = file.filename() == copy_name && file.parent_path().parent_path() == parent &&
                      (kind == TargetKind::feature || document.file.has_handoff_record);
    return fits ? fmt::format("{}/{}", parent_folder_of(kind), file.parent_path().filename().native()) : "";
}

Feature named_after(const std::string& path) { return {.slug = fs::path(path).filename(), .path = path}; }

std::vector<std::string> names_anywhere(const fs::path& root, std::string_view parent) {
    std::vector<std::string> names = folders_in(root, parent);
    std::ranges::move(names_on_branches(root, parent), std::back_inserter(names));
    return names;
}

std::string free_name(const fs::path& root, std::string_view parent, const std::string& prefix, std::string_view name) {
    const auto taken = names_anywhere(root, parent);
    std::string free(name);
    for (int suffix = 2; std::ranges::contains(taken, prefix + free); ++suffix)
        free = fmt::format("{}-{}", name, suffix);
    return free;
}

std::string next_spec_kit_prefix(const fs::path& root) {
    const auto file = DocumentFiles(root).read(".specify/init-options.json", max_file_bytes);
    const Json options = parse_json(file.value_or(std::nullopt).value_or("")).value_or(Json());
    const char* key = options.contains("feature_numbering") ? "feature_numbering" : "branch_numbering";
    if (text_member(options, key) == "timestamp") {
        std::string stamp = to_iso(local_time(now()));
        std::erase_if(stamp, [](char c) { return c < '0' || c > '9'; });
        return fmt::format("{}-{}", stamp.substr(0, 8), stamp.substr(8, 6));
    }

    static const RE2 numbered(R"(^(\d{3,15})-)");
    static const RE2 stamped(R"(^\d{8}-\d{6}-)");
    std::int64_t highest = 0;
    for (const std::string& name : names_anywhere(root, "specs")) {
        std::int64_t number = 0;
        if (!RE2::PartialMatch(name, stamped) && RE2::PartialMatch(name, numbered, &number))
            highest = std::max(highest, number);
    }
    return fmt::format("{:03}", highest + 1);
}

Feature spec_folder(const fs::path& root, TargetKind kind, std::string_view name) {
    if (kind == TargetKind::openspec) {
        const std::string id = name == "archive" ? "archive-feature" : std::string(name);  // OpenSpec's own folder.
        const std::string slug = free_name(root, "openspec/changes", "", id);
        return {.slug = slug, .path = "openspec/changes/" + slug};
    }
    const std::string id = next_spec_kit_prefix(root);
    const std::string slug = free_name(root, "specs", id + "-", name);
    return {id, slug, fmt::format("specs/{}-{}", id, slug)};
}

bool was_written_by(const SessionState& state, const std::string& path, const std::string& text) {
    const std::string sha256 = digest(text);
    return std::ranges::any_of(state.handoffs, [&](const HandoffAttempt& attempt) {
        return std::ranges::any_of(attempt.delivery.files,
                                   [&](const WrittenFile& file) { return file.path == path && file.sha256 == sha256; });
    });
}

bool holds_known_text(const Document& document) {
    const FileState& file = document.file;
    return !file.version_id.empty() && file.pause == FilePause::none && file.problem.empty();
}

Result<> check_replaceable(const fs::path& root, const SessionState& state, const TextFile& file) {
    const auto found = DocumentFiles(root).read(file.path, max_file_bytes);
    if (!found) return propagate(found);
    if (!*found || **found == file.text || was_written_by(state, file.path, **found)) return {};
    // The document has every change that was made to its own file.
    const Document* own = state.document_at(confine(root, file.path).value_or(ProjectPath{}).given);
    if (own != nullptr && holds_known_text(*own)) return {};
    if (file.text.starts_with(record_mark) && (*found)->starts_with(record_mark)) return {};
    return refuse(ErrorCode::feature_changed,
                  fmt::format("{} holds changes that this document lacks. Move that file aside, then hand off again.",
                              file.path));
}

Result<> update_files(const fs::path& root, const std::vector<TextFile>& files) {
    const DocumentFiles disk(root);
    for (const TextFile& file : files) {
        if (disk.read(file.path, max_file_bytes).value_or(std::nullopt) == file.text) continue;
        if (const auto written = disk.write(file.path, file.text); !written) return propagate(written);
    }
    return {};
}

}  // namespace

EarlierFolder earlier_folder(const fs::path& root, const SessionState& state, const Document& document,
                             TargetKind kind) {
    if (const std::string around = folder_around(root, document, kind); !around.empty())
        return {named_after(around), true};
    EarlierFolder earlier;
    if (kind == TargetKind::feature && !state.feature_path.empty())
        earlier = {named_after(state.feature_path),
                   state.document_at(feature_document_path(state.feature_path)) == nullptr};
    for (const HandoffAttempt& each : state.handoffs) {
        const Handoff& handoff = each.handoff;
        if (each.status != HandoffStatus::created || each.imported || handoff.target.kind != kind) continue;
        const bool is_own = handoff.artifact_id == document.id;
        // The document keeps its folder until another one is handed off into it.
        if (is_own || !earlier.is_own || handoff.feature.path == earlier.feature.path)
            earlier = {handoff.feature, is_own};
    }
    return earlier;
}

Feature choose_folder(const fs::path& root, Feature earlier, TargetKind kind, std::string_view name) {
    if (kind == TargetKind::feature) {
        const auto found = find_feature(root, earlier.path);
        const bool exists = !earlier.path.empty() && found;
        const FeaturePlan plan = exists ? *found : plan_feature(root, name, {earlier.path});
        return {plan.id, plan.slug, plan.path, plan.branch, exists};
    }
    earlier.exists = true;
    Feature feature = is_folder(root, earlier.path) ? std::move(earlier) : spec_folder(root, kind, name);
    feature.branch = current_branch(root);
    return feature;
}

Result<FolderPlan> plan_folder(const fs::path& root, const SessionState& state, const Package& package) {
    const TargetKind kind = package.handoff.target.kind;
    const std::string& path = package.handoff.feature.path;
    FolderPlan plan{path, package.handoff.feature.exists && is_folder(root, path), files_of(package)};
    if (kind == TargetKind::spec_kit && is_folder(root, ".specify")) {
        plan.pointer = {".specify/feature.json", dump_json({{"feature_directory", path}}) + "\n"};
    }
    if (!plan.updates) return plan;

    for (TextFile& file : plan.files) {
        const auto fits = file.path != package.path_of(meta_name)
                              ? check_replaceable(root, state, file)
                              : updated_feature_meta(root, path, file.text).transform([&](std::string merged) {
                                    file.text = std::move(merged);
                                });
        if (!fits) return propagate(fits);
    }
    return plan;
}

Result<std::string> write_folder(const fs::path& root, const FolderPlan& plan) {
    const auto written =
        plan.updates ? update_files(root, plan.files) : create_whole_folder(root, plan.path, plan.files);
    if (!written) return propagate(written);
    // The feature exists by now, so this must not fail the handoff: a retry would make a second one.
    const auto pointed = plan.pointer ? update_files(root, {*plan.pointer}) : Result<>();
    return pointed ? "" : pointed.error().message;
}

}  // namespace stemma
