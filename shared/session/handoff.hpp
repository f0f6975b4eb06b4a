#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "lineage/version.hpp"
#include "session/decision.hpp"
#include "session/sign_off.hpp"
#include "session/spec.hpp"
#include "session/values.hpp"

// What is handed off, to where, and what came of it.
namespace stemma {

enum class HandoffMode { standard, full };
constexpr auto names_of(HandoffMode /*unused*/) { return std::array{"standard", "full"}; }

/// The first three write a folder in the project, and are targets under their own names.
enum class TargetKind { feature, spec_kit, openspec, http, command };
constexpr auto names_of(TargetKind /*unused*/) {
    return std::array{"feature", "spec-kit", "openspec", "http", "command"};
}
constexpr bool needs_draft(TargetKind kind) { return kind == TargetKind::spec_kit || kind == TargetKind::openspec; }
/// Whether it calls something outside Stemma, which is not safe to do twice.
constexpr bool calls_out(TargetKind kind) { return kind == TargetKind::http || kind == TargetKind::command; }

/// All that a browser knows of a target.
struct TargetInfo {
    std::string name;
    TargetKind kind = TargetKind::feature;

    void fields(this auto& self, auto& field) {
        field("name", self.name);
        field("kind", self.kind);
    }
};

struct HandoffIssue {
    std::string title;
    std::string description;

    void fields(this auto& self, auto& field) {
        field("title", self.title);
        field("description", self.description);
    }
};

/// The folder that a handoff writes in the project. Empty for a target that calls out.
struct Feature {
    std::string id;
    std::string slug;
    std::string path;
    std::string branch;
    bool exists = false;  ///< So the handoff updates it.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("slug", self.slug);
        field("path", self.path);
        field("branch", self.branch);
        field("exists", self.exists);
    }
};

/// What a person said Yes to.
struct Handoff {
    HandoffId handoff_id;
    ArtifactId artifact_id;
    VersionId version_id;
    HandoffMode mode = HandoffMode::standard;
    TargetInfo target{"feature"};
    HandoffIssue issue;
    Feature feature;
    Gate gate;
    std::vector<Decision> decisions;
    TaskId draft_id;
    std::optional<Spec> spec;
    std::optional<Discussion> discussion;
    std::shared_ptr<const ReferenceBase> base;  ///< The code at the Yes. Null if it was not looked at.

    void fields(this auto& self, auto& field) {
        field("workflow_id", self.handoff_id);
        field("artifact_id", self.artifact_id);
        field("version_id", self.version_id);
        field("mode", self.mode);
        field("target", self.target.name);
        field("target_kind", self.target.kind);
        field("issue", self.issue);
        field("feature", self.feature);
        field("gate", self.gate);
        field("decisions", self.decisions);
        field("draft_id", self.draft_id);
        field("spec", self.spec);
        field("discussion", self.discussion);
        field("base", self.base);
    }
};

[[nodiscard]] inline HandoffId handoff_id_of(const SessionId& session_id, const CommandId& command_id) {
    return derive_id(command_id, "workflow in " + session_id);
}

/// How a `draft_spec` task ended.
struct SpecDraft {
    TaskId id;  ///< The task's.
    VersionRef source;
    std::optional<Spec> spec;
    std::optional<Error> error;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("source", self.source);
        field("spec", self.spec);
        field("error", self.error);
    }
};

struct WrittenFile {
    std::string path;
    std::string sha256;

    void fields(this auto& self, auto& field) {
        field("path", self.path);
        field("sha256", self.sha256);
    }
};

/// What came of a handoff. One that failed has no prompt or command.
struct Delivery {
    std::string sha256;  ///< Of the reviewed text.
    std::vector<WrittenFile> files;
    std::string output;   ///< What the service or the program said.
    std::string prompt;   ///< Starts a coding agent on the reviewed file.
    std::string command;  ///< The same, for a shell.

    void fields(this auto& self, auto& field) {
        field("sha256", self.sha256);
        field("files", self.files);
        field("output", self.output);
        field("prompt", self.prompt);
        field("command", self.command);
    }
};

/// For an outside call that was made and not answered.
[[nodiscard]] inline Error left_in_doubt(ErrorCode code, const std::string& cause) {
    return {code, cause + " The target may have acted already, so check there before you retry."};
}

}  // namespace stemma
