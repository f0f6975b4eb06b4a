#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/id.hpp"
#include "protocol/playbook_info.hpp"
#include "workspace/workspace.hpp"

namespace stemma {

inline constexpr std::string_view own_playbooks = ".stemma/playbooks";

/// A way of running a session: one folder of `agent/prompts`, or of a project's `.stemma/playbooks`.
struct Playbook {
    PlaybookInfo info;
    std::string dialogue;   ///< The system prompt of the conversation.
    std::string ideas;      ///< ...of a call that makes new ideas.
    std::string edit;       ///< ...of a call that changes a text.
    std::string document;   ///< ...of a call that writes a document.
    std::string checklist;  ///< What the reviewer checks.
    bool is_story = false;  ///< It is the story's, or is based on it. No code is checked.

    /// One that a project wrote holds for every type of document, and a story's for all but a chapter.
    [[nodiscard]] std::string checklist_for(DocType type) const;
    /// Stored verdicts are filed under this, whatever their document's type.
    [[nodiscard]] Fingerprint checklist_id() const { return derive_id(checklist, "checklist"); }
};

/// Those that come with Stemma, and then the project's own. One that cannot be read is listed by its name alone.
[[nodiscard]] std::vector<PlaybookInfo> list_playbooks(const Workspace& workspace);
[[nodiscard]] Result<Playbook> find_playbook(const Workspace& workspace, std::string_view name);
/// The playbook's tools, less those that the project has turned off.
[[nodiscard]] std::vector<std::string> enabled_tools(const Playbook& playbook, const Workspace& workspace);

/// A file of `agent/prompts` that belongs to no playbook.
[[nodiscard]] std::string_view prompt(std::string_view file_name);

/// Puts each value in place of its `{{name}}`. What is put in is not searched again.
[[nodiscard]] std::string format_prompt(std::string_view text,
                                        std::initializer_list<std::pair<std::string_view, std::string_view>> values);

}  // namespace stemma
