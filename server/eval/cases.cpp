#include "eval/cases.hpp"

#include <ranges>
#include <sstream>

#include <fmt/format.h>

#include "disk/text_file.hpp"
#include "encoding/toml.hpp"
#include "eval/scoring.hpp"
#include "markdown/sections.hpp"
#include "system/embedded.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"

namespace stemma::eval {
namespace {

namespace fs = std::filesystem;

constexpr const char* case_file = "case.toml";
constexpr const char* design_file = "design.md";
constexpr std::string_view repository_folder = "repository/";
constexpr std::size_t max_case_files = 2000;
constexpr std::size_t max_case_bytes = 20'000'000;
constexpr std::size_t max_description_bytes = 200'000;

std::unexpected<Error> bad_case(std::string message) { return refuse(ErrorCode::invalid_field, std::move(message)); }

auto said_of(std::string place) {
    return [place = std::move(place)](const Error& error) { return Error{error.code, place + ": " + error.message}; };
}

Result<Json> toml_as_json(std::string_view text) {
    try {
        std::ostringstream json;
        json << toml::json_formatter(toml::parse(text));
        return parse_json(json.str());
    } catch (const toml::parse_error& error) {
        return bad_case(fmt::format("Line {} is not valid TOML. {}.", error.source().begin.line, error.description()));
    }
}

/// A misspelt key would otherwise change the score in silence.
Result<> check_keys(const Json& given, const Json& read) {
    if (!given.is_structured()) return {};
    for (std::size_t at = 0; const auto& [key, value] : given.items()) {
        if (given.is_object() && !read.contains(key)) return bad_case(fmt::format("There is no key `{}`.", key));
        if (auto known = check_keys(value, given.is_object() ? read.at(key) : read.at(at++)); !known) return known;
    }
    return {};
}

Result<Passage> only_place(std::string_view design, std::string_view key, std::string_view text) {
    const std::size_t at = design.find(text);
    if (!text.empty() && at != std::string_view::npos && at == design.rfind(text)) return Passage{at, at + text.size()};
    return bad_case(fmt::format("The text of `{}` must stand exactly once in {}.", key, design_file));
}

Result<> check_fault(const std::string& design, Fault& fault) {
    Replacement& change = fault.change;
    change = {normalize_text(change.old_text), normalize_text(change.new_text)};
    if (const auto place = only_place(design, "old", change.old_text); !place) return propagate(place);
    if (change.old_text == change.new_text) return bad_case("`new` is the same as `old`.");
    if (auto valid = check_pattern("about", fault.about); !valid) return valid;
    if (auto valid = check_pattern("says", fault.says); !valid) return valid;
    if (!matches(fault.truth, fault.about) || !matches(fault.truth, fault.says))
        return bad_case("`truth` must match both `about` and `says`.");
    return {};
}

Result<Passage> bounds_of(const std::string& design, const EditCase& edit) {
    if (edit.selection.empty() == edit.section.empty()) return bad_case("Give either `selection` or `section`.");
    if (edit.section.empty()) return only_place(design, "selection", edit.selection);
    const Outline outline = outline_of(design);
    return find_section(design, outline, edit.section).transform([&](const Section& section) {
        return section_text(design, outline, section);
    });
}

Result<> check_edit(const std::string& design, EditCase& edit) {
    if (is_blank(edit.request)) return bad_case("`request` is empty.");
    const auto bounds = bounds_of(design, edit);
    if (!bounds) return propagate(bounds);
    edit.bounds = *bounds;
    for (const std::string& text : edit.locked) {
        if (const auto place = only_place(design, "locked", text); !place) return propagate(place);
    }
    if (auto valid = check_pattern("expect", edit.expect); !valid) return valid;
    if (matches(bounds->of(design), edit.expect)) return bad_case("`expect` matches before anything is changed.");
    return {};
}

template <typename Item>
Result<> check_each(std::string_view what, const std::string& design, std::vector<Item>& items,
                    Result<> (*check)(const std::string&, Item&)) {
    for (std::size_t number = 1; Item& item : items) {
        auto checked = check(design, item).transform_error(said_of(fmt::format("{} {}", what, number++)));
        if (!checked) return checked;
    }
    return {};
}

Result<Case> read_case(const std::string& name, const Files& files) {
    for (const char* needed : {case_file, design_file}) {
        if (!files.contains(needed)) return bad_case(fmt::format("{}/{} is missing.", name, needed));
    }
    Case read{.name = name, .design = normalize_text(files.at(design_file))};
    if (is_blank(read.design)) return bad_case(fmt::format("{}/{} is empty.", name, design_file));
    for (const auto& [path, text] : files) {
        if (path.starts_with(repository_folder)) read.repository[path.substr(repository_folder.size())] = text;
    }
    return toml_as_json(normalize_text(files.at(case_file)))
        .and_then([&](const Json& json) {
            return read_fields_into(json, read).and_then([&] { return check_keys(json, write_fields(read)); });
        })
        .and_then([&] { return check_each("fault", read.design, read.faults, check_fault); })
        .and_then([&] { return check_each("edit", read.design, read.edits, check_edit); })
        .transform([&] { return read; })
        .transform_error(said_of(fmt::format("{}/{}", name, case_file)));
}

Result<Files> read_case_folder(const fs::path& folder) {
    Files files;
    std::size_t bytes = 0;
    for (fs::recursive_directory_iterator entry(folder); entry != std::default_sentinel; ++entry) {
        const bool is_of_git = entry->path().filename() == ".git";
        if (is_of_git) entry.disable_recursion_pending();
        if (is_of_git || !fs::is_regular_file(entry->symlink_status())) continue;
        const std::string path = entry->path().lexically_relative(folder).string();
        const std::string name = (folder.filename() / path).string();
        auto text = path == case_file || path == design_file
                        ? read_decoded_file(entry->path(), name, max_description_bytes)
                        : read_bytes(entry->path(), name, max_case_bytes);
        if (!text) return propagate(text);
        bytes += text->size();
        files[path] = std::move(*text);
        if (files.size() > max_case_files || bytes > max_case_bytes) {
            return bad_case(fmt::format("{} is too large. A case may have {} files and {}.", folder.filename().string(),
                                        max_case_files, spell_bytes(max_case_bytes)));
        }
    }
    return files;
}

std::vector<fs::path> case_folders(const fs::path& folder) {
    if (fs::exists(folder / case_file)) return {folder};
    std::vector<fs::path> folders;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.is_directory() && !entry.path().filename().string().starts_with('.')) folders.push_back(entry.path());
    }
    std::ranges::sort(folders);
    return folders;
}

}  // namespace

std::string Case::design_with(const Fault& fault) const {
    const auto& [old_text, new_text] = fault.change;
    return std::string(design).replace(design.find(old_text), old_text.size(), new_text);
}

Cases built_in_cases() {
    std::map<std::string, Files> folders;
    for (const auto& [path, text] : embedded_cases()) {
        std::string_view rest = path;
        const std::string name(take_until(rest, "/"));
        folders[name][std::string(rest)] = text;
    }
    Cases cases;
    for (const auto& [name, files] : folders) cases.push_back(or_throw(read_case(name, files)));
    return cases;
}

Result<Cases> read_cases(const fs::path& folder) {
    Cases cases;
    for (const fs::path& each : case_folders(fs::canonical(folder))) {
        const std::string name = each.filename().string();
        if (!fs::exists(each / case_file)) return bad_case(fmt::format("{}/{} is missing.", name, case_file));
        auto read = read_case_folder(each).and_then([&](const Files& files) { return read_case(name, files); });
        if (!read) return propagate(read);
        cases.push_back(std::move(*read));
    }
    if (cases.empty()) return bad_case(fmt::format("{} holds no folder with a {}.", folder.string(), case_file));
    return cases;
}

Cases short_form(Cases cases) {
    const auto is_story = [](const Case& each) { return each.type == DocType::chapter; };
    if (!std::ranges::all_of(cases, is_story)) std::erase_if(cases, is_story);
    for (std::size_t first = 0; Case& each : cases) {
        std::vector<Fault> kept;
        for (std::size_t at = first++; at < each.faults.size(); at += cases.size()) kept.push_back(each.faults[at]);
        each.faults = std::move(kept);
        each.edits.clear();
    }
    return cases;
}

}  // namespace stemma::eval
