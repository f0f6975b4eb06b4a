#include <algorithm>

#include <fmt/format.h>

#include "agent/given.hpp"
#include "agent/playbook.hpp"
#include "agent/tools/tool.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string or_focus(const std::string& path, const ToolContext& use) {
    return is_blank(path) ? use.session.read([](const AgentLog& log) { return log.state().focus; }) : path;
}

ProjectFiles files_of(const ToolContext& use) {
    return use.session.read([&](const AgentLog& log) { return use.workspace().files_for(log.state()); });
}

/// The files that `globs` name. The session's withheld documents come first, with the text that they have here.
Result<Bundle> gather(const ToolContext& use, const std::vector<std::string>& globs) {
    std::vector<std::string> on_disk;
    std::vector<AttachedFile> withheld;
    use.session.read([&](const AgentLog& log) {
        for (const std::string& glob : globs) {
            const Document* own = use.workspace().withheld_document(log.state(), glob);
            if (own == nullptr) {
                on_disk.push_back(glob);
            } else if (!std::ranges::contains(withheld, own->path, &AttachedFile::name)) {
                withheld.push_back({own->path, log.head_of(*own).body});
            }
        }
    });
    return files_of(use).gather(on_disk, withheld);
}

}  // namespace

Result<ToolFinish> run_tool(const ToolUse<ReadFileTool>& use) {
    const ReadFileTool& input = use.input;
    auto on_disk = files_of(use).read(input.path, input.first_line, input.line_count);
    return [&use, &input, on_disk = std::move(on_disk)](AgentLog& log) -> Result<std::string> {
        const Document* own = use.workspace().withheld_document(log.state(), input.path);
        if (own == nullptr && !on_disk) return on_disk;
        return log.stage(ReadFile{{}, own == nullptr ? input.path : own->path}, use.actor()).transform([&] {
            return own == nullptr ? *on_disk
                                  : ProjectFiles::read_text(log.head_of(*own).body, input.first_line, input.line_count);
        });
    };
}

Result<ToolFinish> run_tool(const ToolUse<ListFilesTool>& use) {
    return files_of(use).list(or_focus(use.input.path, use), use.input.glob, use.input.page).transform(answer);
}

Result<ToolFinish> run_tool(const ToolUse<SearchFilesTool>& use) {
    const auto& [pattern, path, glob, page] = use.input;
    return files_of(use).search(pattern, or_focus(path, use), glob, page, use.stop).transform(answer);
}

HistoryQuery history_query(const GitHistoryTool& input) {
    const auto& [show, path, commit, first_line, page] = input;
    return {show.value_or(is_blank(commit) ? HistoryView::log : HistoryView::commit), path, commit, first_line, page};
}

Result<ToolFinish> run_tool(const ToolUse<GitHistoryTool>& use) {
    HistoryQuery query = history_query(use.input);
    query.path = or_focus(query.path, use);
    return use.workspace().files.history(query, use.stop).transform(answer);
}

Result<ToolFinish> run_tool(const ToolUse<OracleConsultTool>& use) {
    const auto bundle = use.input.files.empty() ? Bundle{} : gather(use, use.input.files);
    if (!bundle) return propagate(bundle);
    ContextRequest asked{.request = use.input.problem};
    asked.quoted.reserve(bundle->paths.size());
    for (const std::string& path : bundle->paths)
        asked.quoted.push_back({GivenKind::file, path, {}, path, GivenWhy::named});
    const CallContext context = ContextGiver(use.session, use.model, CallKind::oracle).give(asked);
    const std::string question =
        as_background(context) + tagged("files", bundle->text) + tagged("problem", use.input.problem);
    const auto reply = use.model.driver->complete(
        {.system = std::string(prompt("oracle.md")), .prompt = question, .observer = use.observer}, use.stop);
    if (!reply) return propagate(reply);

    const std::string_view advice = without_thinking(*reply);
    const std::string_view shown = whole_characters(advice, ProjectFiles::max_page_bytes);
    return answer(fmt::format("{}{}\n\n(The oracle read {} files.)", shown,
                              shown.size() < advice.size() ? "… (cut here)" : "", bundle->paths.size()));
}

}  // namespace stemma
