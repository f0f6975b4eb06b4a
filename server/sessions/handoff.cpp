#include "sessions/handoff.hpp"

#include <functional>

#include <spdlog/spdlog.h>

#include "agent/review/jobs.hpp"
#include "agent/review/reviewer.hpp"
#include "disk/paths.hpp"
#include "handoff/external_call.hpp"
#include "handoff/folder_target.hpp"
#include "handoff/issue.hpp"
#include "rules/document_file.hpp"
#include "sessions/pasted_pictures.hpp"
#include "system/clock.hpp"
#include "system/digest.hpp"
#include "text/plain.hpp"
#include "workspace/features.hpp"

namespace stemma {
namespace {

Package pack(const SessionLog& log, const HandoffAttempt& attempt) {
    Package package = package_of(log.state(), attempt, log.reader());
    package.sha256 = digest(package.text);
    return package;
}

struct PreparedCall {
    std::string message;
    std::function<CallOutcome(const std::stop_token&)> make;
};

// A service or a program is pointed at the document's own file, which during a pause holds another text.
Result<> check_file_holds_text(const SessionLog& log, const Project& project, const Package& package) {
    const auto file = project.documents().read(package.source_path, log.limits().document_bytes);
    if (file.value_or(std::nullopt) == package.text) return {};
    return refuse(ErrorCode::file_differs,
                  package.source_path + " does not hold the reviewed text. Restore the file, then hand off again.");
}

Result<PreparedCall> prepare_call(const SessionLog& log, const Project& project, const Package& package) {
    const TargetConfig& target = project.targets.config_of(package.handoff.target);
    const std::filesystem::path& root = project.root;
    if (target.kind() == TargetKind::http) {
        return service_request(target, package, log.state().id, root).transform([&](const Json& request) {
            return PreparedCall{text_member(request, "task_description"),
                                std::bind_front(post_to_service, target, request)};
        });
    }
    return command_line(target, package).transform([&](const std::vector<std::string>& command) {
        const ProgramCall call{command, message_of(package), root, project.targets.secret_variables,
                               target.timeout_seconds};
        return PreparedCall{call.input, std::bind_front(run_program, call)};
    });
}

// A feature's file has just been given the text for the call, so the record beside it must be of that text too.
Result<> renew_record(const SessionLog& log, const Project& project, const Package& package) {
    const std::filesystem::path file = package.source_path;
    const Document& document = *log.state().find_document(package.handoff.artifact_id);
    if (!document.file.has_handoff_record || file.filename() != copy_name) return {};
    const std::string path = file.parent_path() / record_name;
    const auto old = project.documents().read(path, log.limits().document_bytes);
    if (!old || !old->value_or("").starts_with(record_mark)) return {};
    return project.documents()
        .write(path, std::string(record_mark) + record_of(package))
        .transform([](const auto& /*displaced*/) {});
}

EndHandoff ending(const Project& project, const Package& package, CallOutcome outcome) {
    EndHandoff end{.handoff_id = package.handoff.handoff_id,
                   .error = std::move(outcome.error),
                   .delivery = {.sha256 = package.sha256, .output = std::move(outcome.output)}};
    if (end.error) return end;
    end.delivery.prompt = agent_prompt(package);
    end.delivery.command = agent_command(package, project.targets.coding_agent);
    return end;
}

const SpecDraft* draft_for(const SessionState& state, const HandOff& hand_off) {
    const Document* document = state.document_at(hand_off.artifact_path);
    const SpecDraft* draft = document == nullptr ? nullptr : state.draft_of(*document);
    return draft != nullptr && draft->spec && needs_draft(hand_off.target.kind) ? draft : nullptr;
}

// A folder's record is read, not the log, since another session or another relay may have written it.
HandoffIssue kept_issue(const SessionLog& log, const Project& project, const Document& document, const HandOff& next) {
    const HandoffAttempt* last = log.state().delivered_handoff(document);
    if (!next.feature.exists) {
        if (last == nullptr) return {};
        return typed_parts(last->handoff.issue, log.content_of(document, last->handoff.version_id));
    }
    const std::string& folder = next.feature.path;
    const auto read = project.documents().read(feature_document_path(folder), log.limits().document_bytes);
    const std::string text = read.value_or(std::nullopt).value_or("");
    return typed_parts(issue_in_record(handoff_record_in(project.root, folder)),
                       {document_title(text, document.title()), text});
}

std::optional<DocumentToCheck> text_to_hand_off(const SessionLog& log, const HandOff& hand_off) {
    const Document* document = log.state().document_at(hand_off.artifact_path);
    if (document == nullptr || log.state().completion || !is_open(document->gate())) return std::nullopt;
    DocumentToCheck text = document_to_check(log, *document, document->graph.head().id);
    // What the person is told has changed is counted from the review that they rely on.
    if (const auto checked = document->gate().checked) text.base = *checked;
    return text;
}

}  // namespace

std::optional<CodeAtHandoff> look_at_code(Session& session, const HandOff& hand_off) {
    const auto [text, options] = session.read_log(
        [&](const SessionLog& log) { return std::pair(text_to_hand_off(log, hand_off), check_options(log.state())); });
    if (!text) return std::nullopt;
    return CodeAtHandoff{*text, resolve_references(session.resolver(), *text, options)};
}

void check_code_again(HandOff& hand_off, SessionLog& log, const Project& project, const CodeAtHandoff* seen) {
    const auto text = text_to_hand_off(log, hand_off);
    if (!text) return;
    const bool is_current = seen != nullptr && seen->document.text == text->text && seen->document.base == text->base;
    auto now = is_current ? seen->now : resolve_references(project.resolver, *text, check_options(log.state()));
    if (!now) return spdlog::warn("a document's references could not be resolved: {}", now.error().message);
    drop_code(*now);
    log.stage(RecordReferences{{}, log.state().document_at(hand_off.artifact_path)->id, now->references}).value();
    hand_off.code = std::make_shared<const ReferenceBase>(std::move(*now));
}

Result<> resolve_handoff(HandOff& hand_off, const SessionLog& log, const Project& project) {
    const std::filesystem::path& root = project.root;
    if (auto there = require_project_folder(root); !there) return there;
    const auto target =
        project.targets.find(hand_off.target.name.empty() ? project.settings().default_target : hand_off.target.name);
    if (!target) return propagate(target);
    hand_off.target = *target;
    const SessionState& state = log.state();
    const Document* document = state.document_at(hand_off.artifact_path);
    if (document == nullptr) return {};
    hand_off.required_approvals = project.settings().required_approvals;
    if (state.change_requests(*document).empty())
        hand_off.requester_elsewhere = project.requester_elsewhere(state, *document);

    const SpecDraft* draft = draft_for(state, hand_off);
    if (draft != nullptr || target->kind == TargetKind::feature) {
        const EarlierFolder earlier = earlier_folder(root, state, *document, target->kind);
        const std::string& title = is_blank(hand_off.issue.title) ? document->title() : hand_off.issue.title;
        hand_off.feature = choose_folder(root, earlier.is_own || hand_off.update_feature ? earlier.feature : Feature{},
                                         target->kind, draft != nullptr ? draft->spec.value().name : title);
    }
    if (is_blank(hand_off.issue.title)) {
        const HandoffIssue kept = kept_issue(log, project, *document, hand_off);
        hand_off.issue.title = kept.title;
        if (is_blank(hand_off.issue.description)) hand_off.issue.description = kept.description;
    }
    return {};
}

Result<HandoffPreview> preview_handoff(SessionLog& log, const Project& project, Command command, const Actor& person,
                                       const CodeAtHandoff* seen) {
    const SessionState& state = log.state();
    auto& hand_off = std::get<HandOff>(command.request);
    check_code_again(hand_off, log, project, seen);
    if (const auto resolved = resolve_handoff(hand_off, log, project); !resolved) return propagate(resolved);
    if (const SpecDraft* draft = draft_for(state, hand_off); draft != nullptr && hand_off.draft_id.empty())
        hand_off.draft_id = draft->id;
    const auto payloads = decide(state, command, {person, log.limits(), log.reader()});
    if (!payloads) return propagate(payloads);
    if (payloads->empty()) return refuse(ErrorCode::already_handed_off);

    const Package package = pack(log, {std::get<HandoffStarted>(payloads->back()).handoff, now()});
    const Document& document = *state.find_document(package.handoff.artifact_id);
    HandoffPreview preview{.target = hand_off.target.name,
                           .feature_path = hand_off.feature.path,
                           .kept_issue = kept_issue(log, project, document, hand_off),
                           .publishes = state.is_private,
                           .draft_id = hand_off.draft_id,
                           .changed = changed_references(package.handoff)};
    for (const auto& [file, bytes] : pictures_shown_in(package.text, package.source_path, log, project))
        preview.pictures.push_back(std::filesystem::path(package.reviewed_path()).parent_path() /
                                   picture_address(file));
    if (calls_out(hand_off.target.kind)) {
        // The Yes itself writes a withheld text.
        const bool will_write = why_withheld(state, document) != Withheld::no && document.file.pause == FilePause::none;
        return (will_write ? Result<>() : check_file_holds_text(log, project, package))
            .and_then([&] { return prepare_call(log, project, package); })
            .transform([&](PreparedCall call) {
                preview.message = std::move(call.message);
                return preview;
            });
    }
    const EarlierFolder earlier = earlier_folder(project.root, state, document, hand_off.target.kind);
    if (std::error_code gone; !earlier.is_own && is_directory(project.root / earlier.feature.path, gone))
        preview.other_feature_path = earlier.feature.path;
    return plan_folder(project.root, state, package).transform([&](FolderPlan plan) {
        preview.updates = plan.updates;
        preview.files = std::move(plan.files);
        if (plan.pointer) preview.files.push_back(*plan.pointer);
        return preview;
    });
}

void write_handoff(SessionLog& log, const Project& project) {
    const HandoffAttempt* attempt = log.state().pending_handoff();
    if (attempt == nullptr || calls_out(attempt->handoff.target.kind)) return;
    const Package package = pack(log, *attempt);
    const auto plan = plan_folder(project.root, log.state(), package);
    const auto remark = plan.and_then(std::bind_front(write_folder, project.root)).transform([&](std::string said) {
        // The feature exists by now, so this must not fail the handoff.
        const auto written = write_pictures(project, package.reviewed_path(),
                                            pictures_shown_in(package.text, package.source_path, log, project));
        return written ? std::move(said) : std::string(trim(said + '\n' + written.error().message));
    });
    // While the handoff runs, a private document's own file gets the text too.
    if (remark) sync_documents(log, project);
    EndHandoff end = ending(project, package, remark ? CallOutcome{.output = *remark} : CallOutcome{remark.error()});
    // An update that failed may have replaced some files, which the next one must know as Stemma's own.
    if (remark || (plan && plan->updates)) {
        for (const TextFile& file : plan->files) end.delivery.files.push_back({file.path, digest(file.text)});
    }
    log.stage(std::move(end)).value();
    log.commit();
}

void call_target(Session& session, const HandoffId& handoff_id, const std::stop_token& stop) {
    Package package{.handoff = {.handoff_id = handoff_id}};
    CallOutcome outcome;
    try {
        const auto call = session.read_log([&](const SessionLog& log) -> Result<PreparedCall> {
            const HandoffAttempt* attempt = log.state().find_handoff(handoff_id);
            if (attempt == nullptr || attempt->status != HandoffStatus::pending) return no_such_session();
            package = pack(log, *attempt);
            return check_file_holds_text(log, session.project(), package)
                .and_then([&] { return renew_record(log, session.project(), package); })
                .and_then([&] { return prepare_call(log, session.project(), package); });
        });
        outcome = call ? call->make(stop) : CallOutcome{call.error()};
    } catch (const std::exception& failure) {
        spdlog::error("a handoff failed: {}", failure.what());
        outcome.error = left_in_doubt(ErrorCode::internal, info_of(ErrorCode::internal).english);
    }
    session.end_job(ending(session.project(), package, std::move(outcome)));
}

void recover_handoff(SessionLog& log, const Project& project) {
    // A file that the handoff replaces may have been saved while the relay was down.
    if (log.state().pending_handoff() != nullptr) sync_documents(log, project);
    write_handoff(log, project);
    if (const HandoffAttempt* attempt = log.state().pending_handoff()) {
        const Error defect = left_in_doubt(ErrorCode::interrupted, info_of(ErrorCode::interrupted).english);
        log.stage(EndHandoff{.handoff_id = attempt->handoff.handoff_id, .error = defect}).value();
        log.commit();
    }
}

}  // namespace stemma
