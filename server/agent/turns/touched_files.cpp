#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "agent/history.hpp"
#include "agent/playbook.hpp"
#include "agent/turns/turn_job.hpp"
#include "text/comma_list.hpp"
#include "text/model_json.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"
#include "tools/tools.hpp"
#include "workspace/project_files.hpp"

namespace stemma {
namespace {

using Paths = std::set<std::string>;

Paths files_read(const TurnJob& job) {
    Paths paths;
    if (job.model.playbook.info.ending != PlaybookEnding::feature) return paths;
    const auto history =
        job.session.read([](const AgentLog& log) { return read_history(log.state(), log.reader(), Names::withheld); });
    for (const ChatMessage& message : history) {
        for (const Part& part : message.parts) {
            const auto* tool = std::get_if<ToolPart>(&part);
            if (tool != nullptr && tool->call.name == ReadFileTool::info.name && !tool->output->is_error)
                paths.insert(text_member(tool->call.input, "path"));
        }
    }
    return paths;
}

std::string in_backticks(const Paths& paths) {
    return comma_list(paths, [](const std::string& path) { return fmt::format("`{}`", path); });
}

}  // namespace

std::string remind_of_files(const TurnJob& job) {
    const Paths paths = files_read(job);
    return paths.empty() ? "" : format_prompt(prompt("name_files.md"), {{"files", in_backticks(paths)}});
}

std::string ask_for_files(const TurnJob& job, std::string_view markdown) {
    Paths paths = files_read(job);
    if (paths.empty()) return "";
    const std::string map = job.session.read([](const AgentLog& log) { return log.state().map.text; });
    for (const std::string& path : files_quoted_in(map)) paths.insert(path);
    if (std::ranges::any_of(paths, [&](const std::string& path) { return markdown.contains(last_part(path)); }))
        return "";

    const auto reply = job.model.driver->complete(
        {.system = "You say which files of a project a design changes.",
         .prompt = format_prompt(prompt("choose_file.md"), {{"document", markdown}, {"files", in_backticks(paths)}}),
         .schema = object_schema({{"path", {{"type", "string"}, {"enum", paths}}}, {"change", {{"type", "string"}}}}),
         .observer = observe_calls(job.session, job.model, job.turn.message_id)},
        job.stop);
    const auto has_path = [](const Json& json) { return member(json, "path").is_string(); };
    const Json answer = find_json_answer(reply.value_or(""), has_path).value_or(Json());
    const std::string path = text_member(answer, "path");
    // Not every server holds a reply to its schema.
    if (!paths.contains(path)) return "";
    return fmt::format("\n## Files\n\n- `{}`: {}\n", path, one_line(text_member(answer, "change")));
}

}  // namespace stemma
