#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace stemma {

/// What a person can set for a project.
struct ProjectSettings {
    /// Where a model may create documents. New ones go below the first.
    std::vector<std::string> document_folders{"docs"};
    std::string reviewer_model;  ///< Another model of the same driver; empty for the conversation's.
    std::string default_target = "feature";
    std::vector<std::string> disabled_playbooks;  ///< No session can take these up; those that have go on.
    std::vector<std::string> disabled_tools;      ///< No model is given these.
    std::size_t required_approvals = 0;           ///< Of the very text, before it can be handed off.
    bool tell_model_names = true;                 ///< In a team, who said what.

    void fields(this auto& self, auto& field) {
        field("document_folders", self.document_folders);
        field("reviewer_model", self.reviewer_model);
        field("default_target", self.default_target);
        field("disabled_playbooks", self.disabled_playbooks);
        field("disabled_tools", self.disabled_tools);
        field("required_approvals", self.required_approvals);
        field("tell_model_names", self.tell_model_names);
    }
};

}  // namespace stemma
