#include <algorithm>

#include <fmt/format.h>

#include "agent/tools/tool.hpp"
#include "agent/wrong_references.hpp"
#include "disk/paths.hpp"
#include "rules/briefing.hpp"

namespace stemma {
namespace {

// One of the session's own documents, or a free name for a new one: no other file is ever replaced.
Result<> choose_path(WriteFile& write, const Workspace& workspace, const SessionState& state) {
    write.asked_path = write.path;
    if (state.document_at(write.path) != nullptr) return {};
    const std::string feature_document = state.feature_path.empty() ? "" : feature_document_path(state.feature_path);
    const bool names_the_feature = !feature_document.empty() && write.path == feature_document;
    const auto asked = names_the_feature ? write.path : workspace.documents().check_model_path(write.path);
    if (!asked) return propagate(asked);

    write.asked_path = *asked;
    const auto own = std::ranges::find_if(state.documents, [&](const Document& document) {
        return document.path == *asked || document.asked_path == *asked;
    });
    if (own != state.documents.end()) {
        write.path = own->path;
    } else {
        const bool goes_in_feature = !feature_document.empty() && belongs_in_feature(document_type(*asked));
        write.path = goes_in_feature ? feature_document : workspace.free_path(state, *asked);
    }
    return {};
}

Result<std::string> store(const ToolContext& use, AgentLog& log, WriteFile write) {
    if (const auto chosen = choose_path(write, use.workspace(), log.state()); !chosen) return propagate(chosen);
    const bool is_new = log.state().document_at(write.path) == nullptr;
    const Seq before = log.state().seq;
    write.last_try = use.asked_again.contains(write.path);
    if (auto staged = log.stage(write, use.actor()); !staged) {
        Error& error = staged.error();
        if (error.code == ErrorCode::no_match || !is_defect(error.code)) return propagate(staged);
        use.asked_again.insert(write.path);
        error.message +=
            "\nNothing was saved. Write it again without that fault. To change or delete one passage on "
            "purpose, use edit_file.";
        return propagate(staged);
    }
    use.asked_again.erase(write.path);

    const Document& document = *log.state().document_at(write.path);
    if (const auto there = require_project_folder(use.workspace().root); !there)
        return fmt::format("Stemma has your text as {}. Tell the person this: {}", document.path,
                           there.error().message);
    if (is_new) return fmt::format("Saved as {}. Stemma has it reviewed when your turn ends.", document.path);
    if (const Version& newest = document.graph.versions().back(); newest.seq > before && newest.transform.defect) {
        return fmt::format("{} stays as it was, and your text is kept beside it as a branch. Tell the person why. {}",
                           document.path, newest.transform.defect->message);
    }
    const Version& written = base_of_model_write(log.state(), document);
    if (written.unresolved) {
        return fmt::format(
            "Your text changes a passage of {} that the person has changed. Theirs stays, and "
            "yours is kept beside it as a branch. Tell them so.",
            document.path);
    }
    if (document.file.pause != FilePause::none || !document.file.problem.empty()) {
        return fmt::format(
            "Stemma has your text, but cannot write {} until the person has seen to that file. Tell them so.",
            document.path);
    }
    const bool merged = written.id != document.graph.head().id;
    return fmt::format("Saved {}{}.", document.path,
                       merged ? ", together with the changes that the person had made" : "");
}

/// The text is worked out ahead of the write, since the project is not searched under the session's lock.
std::string remarks_on(const ToolContext& use, WriteFile write, std::set<std::string>& told) {
    const auto before = use.session.read([&](const AgentLog& log) -> std::optional<Content> {
        if (!choose_path(write, use.workspace(), log.state())) return std::nullopt;
        const Document* document = log.state().document_at(write.path);
        if (document == nullptr) return std::nullopt;
        return log.content_of(*document, base_of_model_write(log.state(), *document).id);
    });
    const ReferenceProofreader proofreader(use.session, use.model.playbook, write.path, use.stop);
    if (!before) return proofreader.remarks("", check_new_document(write.content), told);
    const auto edited = check_model_edit(*before, {.answer = {"", write.content},
                                                   .replacements = write.replacements,
                                                   .heading = write.heading,
                                                   .is_document = true});
    return edited ? proofreader.remarks(before->body, edited->content.body, told) : "";
}

ToolFinish save(const ToolContext& use, WriteFile write) {
    std::set<std::string> told = use.told_references;
    std::string remarks = remarks_on(use, write, told);
    use.session.sync_files();
    return [&use, write = std::move(write), told = std::move(told), remarks = std::move(remarks)](AgentLog& log) {
        return store(use, log, write).transform([&](const std::string& result) {
            use.told_references = told;
            return result + remarks;
        });
    };
}

}  // namespace

Result<ToolFinish> run_tool(const ToolUse<WriteFileTool>& use) {
    return save(use, {.path = use.input.path, .content = use.input.content});
}

Result<ToolFinish> run_tool(const ToolUse<EditSectionTool>& use) {
    const auto& [path, heading, content] = use.input;
    if (heading.empty()) return refuse(ErrorCode::invalid_field, "`heading` must name a heading.");
    return save(use, {.path = path, .content = content, .transform_name = "edit_section", .heading = heading});
}

Result<ToolFinish> run_tool(const ToolUse<EditFileTool>& use) {
    const auto& [path, old_text, new_text] = use.input;
    return save(use, {.path = path, .transform_name = "edit_file", .replacements = {{old_text, new_text}}});
}

}  // namespace stemma
