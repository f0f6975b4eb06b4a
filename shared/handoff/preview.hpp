#pragma once

#include <string>
#include <vector>

#include "base/id.hpp"
#include "session/handoff.hpp"

namespace stemma {

struct TextFile {
    std::string path;  ///< From the project's root.
    std::string text;

    void fields(this auto& self, auto& field) {
        field("path", self.path);
        field("text", self.text);
    }
};

/// What a handoff would do if it were made now.
struct HandoffPreview {
    std::string target;
    std::string feature_path;
    bool updates = false;  ///< The folder is there already.
    /// A folder that has another of the session's documents, and that `update_feature` gives to this one.
    std::string other_feature_path;
    HandoffIssue kept_issue;  ///< What a person typed for the handoff that this one follows. Empty where they did not.
    bool publishes = false;   ///< The session is private, and others will be able to read what is handed off.
    TaskId draft_id;
    std::vector<TextFile> files;
    std::vector<std::string> pictures;  ///< The paths of those that go with the text.
    std::string message;                ///< What a service or a program would be given.
    std::vector<std::string> changed;   ///< The references whose code has changed since the review.

    void fields(this auto& self, auto& field) {
        field("target", self.target);
        field("feature_path", self.feature_path);
        field("updates", self.updates);
        field("other_feature_path", self.other_feature_path);
        field("kept_issue", self.kept_issue);
        field("publishes", self.publishes);
        field("draft_id", self.draft_id);
        field("files", self.files);
        field("pictures", self.pictures);
        field("message", self.message);
        field("changed_references", self.changed);
    }
};

}  // namespace stemma
