#include "agent/playbook.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/fields.hpp"
#include "system/embedded.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"
#include "tools/tools.hpp"
#include "workspace/folders.hpp"

namespace stemma {
namespace {

constexpr std::array<std::pair<std::string_view, std::string Playbook::*>, 5> prompt_files{{
    {"dialogue.md", &Playbook::dialogue},
    {"ideas.md", &Playbook::ideas},
    {"edit.md", &Playbook::edit},
    {"document.md", &Playbook::document},
    {"checklist.md", &Playbook::checklist},
}};

PlaybookInfo read_shipped_info(const Json& json) {
    PlaybookInfo info = read_fields<PlaybookInfo>(json).value();
    for (const ToolInfo& tool : all_tools()) {
        // `enabled_tools` adds edit_file, also to a project's own playbooks.
        if (tool.name != EditFileTool::info.name &&
            !std::ranges::contains(member(json, "without_tools"), Json(tool.name)))
            info.tools.emplace_back(tool.name);
    }
    return info;
}

const std::vector<PlaybookInfo>& shipped_playbooks() {
    static const Json listed = Json::parse(prompt("playbooks.json"));
    static const auto all = listed | std::views::transform(read_shipped_info) | std::ranges::to<std::vector>();
    return all;
}

std::optional<Playbook> shipped_playbook(std::string_view name) {
    const auto info = std::ranges::find(shipped_playbooks(), name, &PlaybookInfo::name);
    if (info == shipped_playbooks().end()) return std::nullopt;
    Playbook playbook{.info = *info, .is_story = name == "story"};
    for (const auto& [file, text] : prompt_files) playbook.*text = prompt(fmt::format("{}/{}", name, file));
    return playbook;
}

// Whatever it leaves out comes from the playbook that it is based on.
Result<Playbook> read_own_playbook(const Workspace& workspace, std::string_view name) {
    constexpr std::size_t max_file_bytes = 64U << 10U;
    const std::string folder = fmt::format("{}/{}/", own_playbooks, name);
    const auto read = [&](std::string_view file, const std::string& otherwise) -> Result<std::string> {
        for (const auto& entry : std::filesystem::directory_iterator(workspace.root / folder)) {
            const std::string found = entry.path().filename().string();
            if (ascii_lower(found) != file) continue;
            return workspace.files.read_instructions(folder + found, max_file_bytes);
        }
        return otherwise;
    };
    const auto broken = [&](const std::string& cause) {
        return refuse(ErrorCode::broken_playbook, fmt::format("The playbook in {} cannot be used. {}", folder, cause));
    };

    const auto json = read("playbook.json", "{}").and_then([](const std::string& text) { return parse_json(text); });
    if (!json) return broken("playbook.json: " + json.error().message);
    const std::string base = ascii_lower(text_member(*json, "based_on"));
    auto playbook = shipped_playbook(base.empty() ? "design" : base);
    if (!playbook) return broken("`based_on` must name a playbook that comes with Stemma.");
    if (const auto taken = read_fields_into(*json, playbook->info); !taken) return broken(taken.error().message);
    playbook->info.name = name;
    for (const auto& [file, text] : prompt_files) {
        const auto own = read(file, (*playbook).*text);
        if (!own) return broken(own.error().message);
        (*playbook).*text = *own;
    }
    return *playbook;
}

}  // namespace

std::string Playbook::checklist_for(DocType type) const {
    const bool is_general =
        checklist == prompt("design/checklist.md") || checklist == prompt("brainstorm/checklist.md");
    if (type == DocType::chapter && (is_general || checklist == prompt("story/checklist.md")))
        return std::string(prompt("checklists/chapter.md"));
    if (!is_general || type == DocType::design || type == DocType::brainstorm) return checklist;
    return std::string(prompt(fmt::format("checklists/{}.md", name_of(type))));
}

std::string_view prompt(std::string_view file_name) { return embedded_prompts().at(file_name); }

std::vector<PlaybookInfo> list_playbooks(const Workspace& workspace) {
    std::vector<PlaybookInfo> all = shipped_playbooks();
    for (const std::string& name : folders_in(workspace.root, own_playbooks)) {
        if (!std::ranges::contains(all, name, &PlaybookInfo::name))
            all.push_back(read_own_playbook(workspace, name).value_or(Playbook{{name}}).info);
    }
    return all;
}

Result<Playbook> find_playbook(const Workspace& workspace, std::string_view name) {
    if (auto shipped = shipped_playbook(name)) return std::move(*shipped);
    if (std::ranges::contains(folders_in(workspace.root, own_playbooks), name))
        return read_own_playbook(workspace, name);
    return refuse(ErrorCode::unknown_playbook,
                  fmt::format("This project has no playbook `{}`. It has: {}.", excerpt(name, 60),
                              comma_list(list_playbooks(workspace), &PlaybookInfo::name)));
}

std::vector<std::string> enabled_tools(const Playbook& playbook, const Workspace& workspace) {
    std::vector<std::string> tools = playbook.info.tools;
    const std::vector<std::string> disabled = workspace.settings().disabled_tools;
    const auto is_disabled = [&](std::string_view name) { return std::ranges::contains(disabled, name); };
    const auto is_on = [&](std::string_view name) { return std::ranges::contains(tools, name) && !is_disabled(name); };
    // It is the way out when a rewrite is sent back, so it comes and goes with the tools that rewrite.
    if (is_on(WriteFileTool::info.name) || is_on(EditSectionTool::info.name))
        tools.emplace_back(EditFileTool::info.name);
    // Blame is the whole text of a file.
    if (is_disabled(ReadFileTool::info.name)) std::erase(tools, GitHistoryTool::info.name);
    std::erase_if(tools, is_disabled);
    return tools;
}

std::string format_prompt(std::string_view text,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> values) {
    std::string filled;
    for (std::size_t open = 0; (open = text.find("{{")) != std::string_view::npos;) {
        filled += text.substr(0, open);
        text.remove_prefix(open + 2);
        const auto* value = std::ranges::find_if(values, [&](const auto& candidate) {
            return text.starts_with(candidate.first) && text.substr(candidate.first.size()).starts_with("}}");
        });
        filled += value == values.end() ? "{{" : value->second;
        if (value != values.end()) text.remove_prefix(value->first.size() + 2);
    }
    return filled.append(text);
}

}  // namespace stemma
