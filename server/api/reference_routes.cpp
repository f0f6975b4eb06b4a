#include <set>

#include "agent/document_references.hpp"
#include "api/api.hpp"
#include "encoding/utf8.hpp"
#include "handoff/handoff_summary.hpp"
#include "protocol/code_page.hpp"
#include "references/progress.hpp"
#include "references/report.hpp"

namespace stemma {
namespace {

constexpr std::size_t most_folder_entries = 300;

/// What is left says whether an editor's words are true, and names nothing that the document does not.
void withhold_code(ResolvedReference& reference) {
    reference = {static_cast<const Reference&>(reference), reference.status, {}, {}, {}, {}, reference.reason};
}

/// Without `typed`, those of the head.
Result<ApiReply> list_references(Session& session, const ApiRequest& request, const std::optional<std::string>& typed) {
    DocumentToCheck subject;
    CheckOptions options;
    std::string playbook_name;
    const bool exists = session.read_log([&](const SessionLog& log) {
        const Document* document = log.state().find_document(request.parameter("artifact_id"));
        if (document == nullptr) return false;
        subject = document_to_check(log, *document, document->graph.head().id);
        options = check_options(log.state());
        playbook_name = log.state().playbook;
        return true;
    });
    if (!exists) return refuse(ErrorCode::artifact_not_found);
    if (typed) subject.text = *typed;
    const Project& project = session.project();
    return project.resolver.check({&subject, 1}, options).transform([&](CheckReport report) {
        CheckedDocument& checked = report.documents.front();
        if (!request.caller.opens_files_of(project.id)) std::ranges::for_each(checked.references, withhold_code);
        Json json = document_json(checked);
        json["is_about_code"] = is_about_code(find_playbook(project, playbook_name).value_or(Playbook()), project);
        return ApiReply{200, std::move(json)};
    });
}

Result<ApiReply> references_of_head(Session& session, const ApiRequest& request) {
    return list_references(session, request, std::nullopt);
}

struct DraftRequest {
    std::string body;

    void fields(this auto& self, auto& field) { field("body", self.body, required); }
};

Result<ApiReply> references_of_draft(Session& session, const ApiRequest& request) {
    return read_fields<DraftRequest>(request.body).and_then([&](const DraftRequest& draft) {
        return session.services().limits.check_document({"Draft", draft.body}).and_then([&] {
            return list_references(session, request, draft.body);
        });
    });
}

Result<CodePage> read_code(Session& session, const ApiRequest& request, std::size_t line) {
    const Project& project = session.project();
    const std::string path = request.parameter("path");
    std::optional<std::string> withheld;
    const ProjectFiles files = session.read_log([&](const SessionLog& log) {
        if (const Document* document = project.withheld_document(log.state(), path))
            withheld = log.head_of(*document).body;
        return project.files_for(log.state());
    });
    if (const std::string commit = request.parameter("commit"); !commit.empty()) {
        return files.text_at(path, commit).transform([&](const std::string& text) {
            return page_of_code(text, line, std::nullopt);
        });
    }
    if (withheld) return page_of_code(*withheld, line, std::nullopt);
    if (auto entries = files.entries(path, most_folder_entries + 1)) {
        const bool is_cut = entries->size() > most_folder_entries;
        if (is_cut) entries->pop_back();
        return CodePage{.entries = std::move(*entries), .is_cut = is_cut};
    }
    return files.text(path).transform([&](const std::string& text) {
        const std::string since = request.parameter("since");
        const auto earlier = since.empty() ? refuse(ErrorCode::commit_not_found) : files.text_at(path, since, text);
        return page_of_code(text, line, earlier ? std::optional<std::string_view>(*earlier) : std::nullopt);
    });
}

Result<ApiReply> get_code(Session& session, const ApiRequest& request) {
    auto page = request.number("line", 1).and_then(
        [&](std::int64_t line) { return read_code(session, request, static_cast<std::size_t>(line)); });
    // A hidden file must not be told from a missing one.
    if (!page && (page.error().code == ErrorCode::file_hidden || page.error().code == ErrorCode::file_not_found))
        return refuse(ErrorCode::file_not_found);
    if (!page) return propagate(page);
    page->path = printable(request.parameter("path"));
    return ApiReply{200, write_fields(*page)};
}

/// It leaves the session out of memory.
std::string handed_off_text(const Services& services, const HandoffSummary& record) {
    const SessionLog log(record.session_id, services.store, services.team, services.limits);
    const Document* document = log.state().find_document(record.handoff.artifact_id);
    return document == nullptr ? "" : log.content_of(*document, record.handoff.version_id).body;
}

HandoffProgress progress_of(const Handoff& handoff, const DocumentToCheck& document, CheckedDocument checked) {
    // Nobody is going to build a library's function.
    std::erase_if(checked.references, [&](const ResolvedReference& each) {
        const JudgedReference* judged = handoff.gate.checked ? handoff.gate.checked->judgement_of(each) : nullptr;
        return judged != nullptr && judged->judgement == Judgement::external;
    });
    HandoffProgress progress = progress_between(document.base.value_or(ReferenceBase()).references, checked.references);
    progress.handoff_id = handoff.handoff_id;
    if (!checked.base.empty()) progress.base = checked.base;
    return progress;
}

/// The project's files are read once for all of them.
Result<std::vector<HandoffProgress>> measure_progress(Relay& relay, const ProjectId& project_id,
                                                      const std::vector<HandoffSummary>& records) {
    const auto project = relay.projects().find(project_id);
    if (!project) return propagate(project);
    std::vector<DocumentToCheck> documents;
    documents.reserve(records.size());
    for (const HandoffSummary& record : records) {
        const auto& base = record.handoff.base;
        documents.push_back({record.artifact_path, handed_off_text(relay.services(), record),
                             base ? std::optional(*base) : std::nullopt});
    }
    return (*project)->resolver.check(documents).transform([&](CheckReport report) {
        std::vector<HandoffProgress> all;
        all.reserve(records.size());
        for (std::size_t at = 0; at < records.size(); ++at)
            all.push_back(progress_of(records[at].handoff, documents[at], std::move(report.documents[at])));
        return all;
    });
}

Result<std::vector<HandoffSummary>> handoffs_seen_by(Relay& relay, const Rights& caller, const HandoffId& only = {}) {
    return read_fields<std::vector<HandoffSummary>>(relay.services().store.handoffs(caller, only));
}

Result<ApiReply> list_progress(Relay& relay, const ApiRequest& request) {
    const ProjectId project_id = request.parameter("id");
    return handoffs_seen_by(relay, request.caller)
        .and_then([&](const std::vector<HandoffSummary>& records) {
            std::set<std::pair<SessionId, ArtifactId>> seen;
            std::vector<HandoffSummary> newest;
            for (const HandoffSummary& each : records) {
                if (each.project_id == project_id && each.status == HandoffStatus::created &&
                    seen.emplace(each.session_id, each.handoff.artifact_id).second)
                    newest.push_back(each);
            }
            return measure_progress(relay, project_id, newest);
        })
        .transform([](std::vector<HandoffProgress> all) {
            for (HandoffProgress& each : all) each.references.reset();
            return ApiReply{200, write_fields(all)};
        });
}

Result<ApiReply> get_progress(Relay& relay, const ApiRequest& request) {
    const auto records = handoffs_seen_by(relay, request.caller, request.parameter("id"));
    if (!records) return propagate(records);
    if (records->empty()) return refuse(ErrorCode::workflow_not_found);
    const ProjectId& project_id = records->front().project_id;
    auto all = measure_progress(relay, project_id, *records);
    if (!all) return propagate(all);
    if (auto& references = all->front().references; references && !request.caller.opens_files_of(project_id))
        std::ranges::for_each(*references, withhold_code);
    return ApiReply{200, write_fields(all->front())};
}

}  // namespace

ApiRoutes reference_routes(Relay& relay) {
    const std::string one = "/api/brainstorm/sessions/:id";
    const auto in_session = [&relay](auto handle) { return std::bind_front(call_in_session, std::ref(relay), handle); };
    return {
        {"GET", one + "/references/:artifact_id", OpenTo::session_viewers, in_session(references_of_head)},
        {"POST", one + "/references/:artifact_id", OpenTo::session_editors, in_session(references_of_draft)},
        {"GET", one + "/code", OpenTo::session_editors, in_session(get_code)},
        {"GET", "/api/profiles/:id/progress", OpenTo::project_viewers, std::bind_front(list_progress, std::ref(relay))},
        {"GET", "/api/workflows/:id/progress", OpenTo::accounts, std::bind_front(get_progress, std::ref(relay))},
    };
}

}  // namespace stemma
