#include "workspace/features.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/json.hpp"
#include "disk/paths.hpp"
#include "git/repository.hpp"
#include "handoff/package.hpp"
#include "text/plain.hpp"
#include "workspace/document_files.hpp"
#include "workspace/folders.hpp"
#include "workspace/slug.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// Ordered, so that an update leaves a person's keys where they were.
using Meta = nlohmann::ordered_json;

constexpr std::size_t max_meta_bytes = 1'000'000;

/// The number in a name like `009-boats`. A date is none.
std::optional<int> number_in(std::string_view name) {
    static const RE2 numbered(R"(^(\d{1,7})(?:$|[-_./ ]))");
    static const RE2 dated(R"(^\d{4}-\d\d-\d\d)");
    int number = 0;
    if (RE2::PartialMatch(name, dated) || !RE2::PartialMatch(name, numbered, &number)) return std::nullopt;
    return number;
}

/// What follows `docs/features/` in `path`, or all of it.
std::string_view below_features(std::string_view path) {
    const std::size_t at = ascii_lower(path).rfind(std::string(features_folder) + "/");
    return at == std::string::npos ? path : path.substr(at + features_folder.size() + 1);
}

std::string feature_path(std::string_view name) { return fmt::format("{}/{}", features_folder, name); }

FeaturePlan plan_of_folder(const fs::path& root, const std::string& name) {
    const std::size_t digits = number_in(name) ? std::min(name.find_first_not_of("0123456789"), name.size()) : 0;
    return {.id = name.substr(0, digits),
            .slug = name.substr(digits == 0 ? 0 : std::min(digits + 1, name.size())),
            .path = feature_path(name),
            .branch = current_branch(root)};
}

/// An empty object when the file is missing or blank.
Result<Meta> read_meta(const fs::path& root, const std::string& folder) {
    const std::string path = fmt::format("{}/{}", folder, meta_name);
    const auto text = DocumentFiles(root).read(path, max_meta_bytes);
    if (!text) return propagate(text);
    if (!*text || is_blank(**text)) return Meta::object();
    if (const auto checked = parse_json(**text); !checked || !checked->is_object()) {
        return refuse(ErrorCode::invalid_feature_meta, path + " is not a JSON object. Mend it and try again.");
    }
    return Meta::parse(**text);
}

bool has_field(const Result<Meta>& meta, const char* key, std::string_view value) {
    return meta && meta->contains(key) && meta->at(key) == value;
}

}  // namespace

FeaturePlan plan_feature(const fs::path& root, std::string_view title, const std::vector<std::string>& reserved_paths) {
    int highest = 0;
    for (const auto& names :
         {folders_in(root, features_folder), names_on_branches(root, features_folder), reserved_paths}) {
        for (const std::string& name : names) highest = std::max(highest, number_in(below_features(name)).value_or(0));
    }
    return plan_of_folder(root, fmt::format("{:03}-{}", highest + 1, slugify(title)));
}

Result<FeaturePlan> find_feature(const fs::path& root, std::string_view name) {
    std::string_view wanted = below_features(trim(name));
    wanted = wanted.substr(0, wanted.find('/'));
    const bool by_number = wanted.find_first_not_of("0123456789") == wanted.npos && number_in(wanted);

    std::vector<std::string> found = folders_in(root, features_folder);
    if (std::ranges::contains(found, wanted)) return plan_of_folder(root, std::string(wanted));
    std::erase_if(found, [&](const std::string& folder) {
        return by_number ? number_in(folder) != number_in(wanted) : ascii_lower(folder) != ascii_lower(wanted);
    });
    if (found.empty()) {
        return refuse(ErrorCode::feature_not_found,
                      fmt::format("There is no feature {} in {}/.", printable(name), features_folder));
    }
    if (found.size() > 1) {
        return refuse(ErrorCode::feature_ambiguous, fmt::format("{} could be {} or {}. Give the folder's name.",
                                                                printable(name), found[0], found[1]));
    }
    return plan_of_folder(root, found.front());
}

std::optional<FeaturePlan> active_feature(const fs::path& root) {
    std::optional<std::string> newest;
    auto newest_time = fs::file_time_type::min();
    for (const std::string& name : folders_in(root, features_folder)) {
        if (!has_field(read_meta(root, feature_path(name)), "status", "active")) continue;
        std::error_code ignored;
        const auto time = fs::last_write_time(root / feature_path(name) / meta_name, ignored);
        if (time < newest_time) continue;
        newest = name;
        newest_time = time;
    }
    return newest.transform([&](const std::string& name) { return plan_of_folder(root, name); });
}

std::string handoff_record_in(const fs::path& root, const std::string& folder) {
    constexpr std::size_t max_record_bytes = std::size_t{64} << 20U;
    const auto text = DocumentFiles(root).read((fs::path(folder) / record_name).native(), max_record_bytes);
    return text && *text && (*text)->starts_with(record_mark) ? **text : "";
}

bool has_handoff_record(const fs::path& root, std::string_view path) {
    const auto confined = confine(root, path);
    if (!confined) return false;
    const fs::path file(confined->real);
    const std::string name = ascii_lower(file.filename().native());
    return (name == copy_name || name == record_name) && !handoff_record_in(root, file.parent_path()).empty();
}

Result<std::string> updated_feature_meta(const fs::path& root, const std::string& folder, std::string_view fresh) {
    return read_meta(root, folder).transform([&](Meta meta) {
        const Meta fields = Meta::parse(fresh);
        for (const auto& [key, value] : fields.items()) {
            const bool follows_handoff = key == "mode" || (key == "branch" && !value.get<std::string>().empty());
            if (follows_handoff || meta[key].is_null()) meta[key] = value;
        }
        return meta.dump(2, ' ', false, Meta::error_handler_t::replace) + "\n";
    });
}

}  // namespace stemma
