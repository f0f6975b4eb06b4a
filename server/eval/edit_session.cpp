#include "eval/edit_session.hpp"

#include "agent/task.hpp"
#include "eval/case_log.hpp"

namespace stemma::eval {
namespace {

class EditSession final : public AgentSession {
public:
    EditSession(const Workspace& workspace, const ReferenceResolver& resolver, Model model)
        : workspace_(workspace), resolver_(resolver), model_(std::move(model)) {}

    void change(const std::function<void(AgentLog&)>& change) override {
        const std::scoped_lock lock(mutex_);
        change(log);
    }
    void end_job(const CommandPayload& request) override {
        if (const auto ended = log.stage(request); !ended) throw std::runtime_error(ended.error().message);
    }
    [[nodiscard]] std::stop_source stop_source_of(const TaskId& /*task_id*/) override { return {}; }
    [[nodiscard]] const Workspace& workspace() const override { return workspace_; }
    [[nodiscard]] const ReferenceResolver& resolver() const override { return resolver_; }
    void sync_files() override {}
    [[nodiscard]] StandingDecisions standing_decisions() override { return {}; }
    [[nodiscard]] Result<std::string> authorize(const AnyId& /*job_id*/) override { return "author"; }
    [[nodiscard]] Result<Model> model(const std::string& /*name*/) const override { return model_; }
    void charge(const std::string& /*requester*/, const Usage& /*usage*/) override {}
    [[nodiscard]] std::optional<Error> storage_error(const std::exception& /*failure*/) const override { return {}; }

    MemoryLog log;

private:
    LockedLog lock_log() override { return {std::unique_lock(mutex_), log}; }

    const Workspace& workspace_;
    const ReferenceResolver& resolver_;
    Model model_;
    std::mutex mutex_;
};

}  // namespace

EditedDesign edit_design(const Case& of, const EditCase& edit, const Workspace& workspace,
                         const ReferenceResolver& resolver, const Model& model, const std::stop_token& stop) {
    EditSession session(workspace, resolver, model);
    const SessionState& state = session.log.state();
    const auto submit = [&](CommandPayload request) { submit_for(of, session.log, std::move(request)); };
    lay_out(of, of.design, session.log);
    const ArtifactId id = state.documents.back().id;
    for (const std::string& text : edit.locked) submit(Lock{{{}, id, text}});
    submit(AiEdit{.artifact_ids = {id},
                  .requirements = edit.request,
                  .selection = edit.selection,
                  .selection_start = edit.bounds.begin});

    const TaskId task_id = state.tasks.front().task.id;
    run_task(session, task_id, stop);
    return {session.log.head_of(state.documents.back()).body,
            std::get<TaskEnded>(session.log.reader()(state.seq).payload).error};
}

}  // namespace stemma::eval
