#pragma once

#include "handoff/targets.hpp"
#include "references/resolver.hpp"
#include "store/store.hpp"
#include "workspace/decision_files.hpp"
#include "workspace/workspace.hpp"

namespace stemma {

/// A project's folder, with what the database knows of it.
class Project final : public Workspace {
public:
    Project(const ProjectRecord& record, Store& store, std::vector<std::filesystem::path> off_limits,
            const HandoffTargets& offered)
        : Workspace(record.path, off_limits),
          id(record.id),
          targets(offered),
          resolver(record.path, std::move(off_limits)),
          store_(store) {}

    [[nodiscard]] ProjectSettings settings() const override { return store_.settings(id); }
    [[nodiscard]] bool is_shared_by_another(const SessionState& state, const std::string& path) const override {
        return store_.is_shared_document_path(id, path, state.id);
    }
    [[nodiscard]] std::string notes() const { return store_.saved_notes(id).text; }
    [[nodiscard]] std::string requester_elsewhere(const SessionState& state, const Document& document) const {
        return store_.requester_elsewhere(state, document);
    }
    [[nodiscard]] Timestamp restored_at() const { return store_.restored_at(); }

    /// What is decided in the shared sessions and in `private_reader`'s own.
    [[nodiscard]] MemorySources session_memory(const std::string& private_reader) const;
    /// The same with the ADRs and, if a feature is named, its handoff record.
    [[nodiscard]] MemorySources memory(const std::string& private_reader, const std::string& feature_path) const;
    /// Of shared sessions only, even for a private one: that may be shared later, with all that its model was told.
    [[nodiscard]] StandingDecisions decisions_for_models(const std::string& feature_path) const;
    /// Those of them that are superseded. None if no document of the session was made with standing decisions.
    [[nodiscard]] std::vector<LapsedDecision> lapsed_for(const SessionState& state, const EventReader& log) const;

    const ProjectId id;
    const HandoffTargets& targets;
    const ReferenceResolver resolver;
    const DecisionFiles decision_files{root, files};

private:
    Store& store_;
};

}  // namespace stemma
