#include "sessions/resolve_command.hpp"

#include <algorithm>

#include "agent/playbook.hpp"
#include "agent/review/jobs.hpp"
#include "disk/paths.hpp"
#include "git/repository.hpp"
#include "sessions/handoff.hpp"
#include "text/plain.hpp"
#include "workspace/features.hpp"

namespace stemma {
namespace {

struct CommandResolver {
    const SessionLog& log;
    const SessionState& state;
    const Project& project;
    const Limits& limits;

    Result<> operator()(CreateSession& create) const {
        const auto playbook = offered_playbook(create.playbook);
        if (!playbook) return propagate(playbook);
        create.checklist = playbook->checklist_id();
        create.project_id = project.id;
        return resolve_feature(create.feature);
    }

    Result<> operator()(SubmitPlan& submit) const {
        if (state.seq != 0) return {};
        const Content plan{"Plan", normalize_text(submit.text)};
        if (plan.body.size() > limits.document_bytes) return limits.check_document(plan);
        submit.playbook = CreateSession{}.playbook;
        return find_playbook(project, submit.playbook).transform([&](const Playbook& playbook) {
            submit.project_id = project.id;
            submit.checklist = playbook.checklist_id();
            submit.path = project.path_for(state, DocType::plan, plan_title(plan.body));
        });
    }

    Result<> operator()(SetFeature& set) const { return resolve_feature(set.feature); }

    Result<> operator()(SetFocus& set) const {
        return project.files.check_folder(set.folder).transform([&](std::string folder) {
            set.folder = std::move(folder);
        });
    }

    Result<> operator()(SendMessage& send) const {
        send.is_named =
            !state.is_private && log.accounts().is_shared(project.id) && project.settings().tell_model_names;
        for (const std::string& path : std::exchange(send.files, {})) {
            auto file = attach(path);
            if (!file) return propagate(file);
            send.attachments.push_back(std::move(*file));
            if (auto fits = limits.check_message(send.content, send.attachments); !fits) return fits;
        }
        return {};
    }

    Result<> operator()(SetPlaybook& set) const {
        return offered_playbook(set.playbook).transform([&](const Playbook& found) {
            set.checklist = found.checklist_id();
        });
    }

    Result<> operator()(WriteDocument& write) const { return prepare_document(write.doc_type); }
    Result<> operator()(ExpandIdea& expand) const { return prepare_document(expand.doc_type); }

    Result<> operator()(AddDocument& add) const {
        // Before it is made into a name, for which the project's other sessions wait.
        if (auto fits = limits.check_title(trim(add.title), Limits::Blank::allowed); !fits) return fits;
        return prepare_document(add.doc_type).transform([&] {
            add.path = project.path_for(state, *add.doc_type, add.title);
        });
    }

    Result<> operator()(OpenDocument& open) const {
        if (auto there = require_project_folder(project.root); !there) return there;
        return project.documents().open(open.path, limits.document_bytes).transform([&](OpenedFile file) {
            open.path = std::move(file.path);
            open.body = std::move(file.text);
        });
    }

    Result<> operator()(RestoreFile& restore) const {
        restore.branch = current_branch(project.root);
        return require_project_folder(project.root);
    }

    Result<> operator()(EndTask& end) const {
        const TaskState* running = state.find_task(end.task_id);
        if (running != nullptr && running->task.kind == TaskKind::expand && !end.answers.empty()) {
            end.path = project.path_for(state, running->task.doc_type, end.answers.front().title);
        }
        return {};
    }

    Result<> operator()(RequestReview& request) const {
        for (std::string& name : request.reviewers) {
            const auto account = log.accounts().find(name);
            if (!request.cancel && (!account || account->rights.role_in(log.audience()) < MemberRole::commenter)) {
                return refuse(ErrorCode::not_a_reviewer,
                              excerpt(name, 100) +
                                  " cannot comment on this session. Ask a commenter or an editor, "
                                  "and share the session if it is private.");
            }
            if (account) name = account->name();
        }
        return {};
    }

    Result<> operator()(ReportDeviation& reported) const {
        const auto design = handed_off_design(log, reported.artifact_id);
        const ReviewMeans means{.files = project.files,
                                .resolver = &project.resolver,
                                .tools = enabled_tools(find_playbook(project, "design").value(), project)};
        if (!design) return {};
        EvidenceVerifier code(means.sources(design->document.path));
        verify_deviation(reported.report, *design, code);
        return {};
    }

    Result<> operator()(SupersedeDecision& supersede) const {
        if (supersede.successor == Successor{}) return {};
        return check_successor(supersede.successor, state.id, project.memory(state.author, state.feature_path));
    }

    Result<> operator()(ConfirmDocument& confirm) const {
        if (!confirm.seen) confirm.lapsed = project.lapsed_for(state, log.reader());
        return {};
    }

    Result<> operator()(UpdateDocument& update) const {
        update.lapsed = project.lapsed_for(state, log.reader());
        return {};
    }

    Result<> operator()(HandOff& hand_off) const { return resolve_handoff(hand_off, log, project); }

    [[nodiscard]] Result<Playbook> offered_playbook(const std::string& name) const {
        if (!std::ranges::contains(project.settings().disabled_playbooks, name)) return find_playbook(project, name);
        return refuse(ErrorCode::playbook_disabled);
    }

    Result<> resolve_feature(std::string& feature) const {
        if (feature.empty()) return {};
        return find_feature(project.root, feature).transform([&](const FeaturePlan& found) { feature = found.path; });
    }

    [[nodiscard]] Result<AttachedFile> attach(const std::string& path) const {
        const Document* own = project.withheld_document(state, path);
        if (own == nullptr) return project.files_for(state).attach(path, limits.message_bytes);
        return AttachedFile{own->path, log.head_of(*own).body};
    }

    Result<> prepare_document(std::optional<DocType>& type) const {
        if (auto there = require_project_folder(project.root); !there) return there;
        return find_playbook(project, state.playbook).transform([&](const Playbook& playbook) {
            type = type.value_or(playbook.info.doc_type);
        });
    }
};

}  // namespace

Result<NamingLock> resolve_command(CommandPayload& request, const SessionLog& log, const Project& project) {
    const CommandResolver resolver{log, log.state(), project, log.limits()};
    NamingLock naming(project.naming, std::defer_lock);
    const auto resolve = [&]<typename T>(T& command) -> Result<> {
        if constexpr (requires { resolver(command); }) {
            // Any of them may pick a name. A message does not, and reading its files must hold up no other session.
            if (!std::same_as<T, SendMessage>) naming.lock();
            return resolver(command);
        }
        return {};
    };
    return std::visit(resolve, request).transform([&] { return std::move(naming); });
}

}  // namespace stemma
