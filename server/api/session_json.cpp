#include "api/session_json.hpp"

#include <ranges>

#include "agent/playbook.hpp"
#include "base/fields.hpp"
#include "comments/sign_offs.hpp"
#include "export/lineage_json.hpp"
#include "foundations/foundations.hpp"
#include "git/repository.hpp"
#include "workspace/features.hpp"

namespace stemma {
namespace {

Json artifact_to_json(const SessionState& state, const Artifact& artifact) {
    const bool has_error = artifact.last_task && artifact.last_task->error;
    return {{"id", artifact.id},
            {"session_id", state.id},
            {"title", artifact.title()},
            {"created_at", to_iso(artifact.created_at)},
            {"head", artifact.graph.head().id},
            {"status", name_of(artifact.graph.head().status)},
            {"conflict", !artifact.graph.conflicts().empty()},
            {"locks", texts_of(artifact.locks)},
            {"sources", write_fields(artifact.sources)},
            {"error", has_error ? write_fields(*artifact.last_task->error) : Json()}};
}

void add_message_state(Json& json, const MessageRef& message, std::size_t sequence) {
    json["sequence"] = sequence;
    if (message.turn_seq == 0) json["queued"] = true;
    if (message.role != Role::assistant) return;
    json["usage"] = write_fields(message.usage);
    if (message.usage.microdollars > 0) json["cost_microdollars"] = message.usage.microdollars;
    if (message.replaced) json["replaced"] = true;
}

std::vector<std::string> viewers_of(const Accounts& accounts, const ProjectId& project_id) {
    std::vector<std::string> names = accounts.readers_of({project_id});
    std::erase_if(names,
                  [&](const std::string& name) { return accounts.role_in(name, {project_id}) != MemberRole::viewer; });
    return names;
}

}  // namespace

Json summary_json(Session& session) {
    return session.read_log([](const SessionLog& log) { return summary_to_json(summarize(log.state())); });
}

Json documents_to_json(const SessionState& state, const EventReader& log, std::span<const LapsedDecision> lapsed) {
    FoundationFinder foundations;
    Json documents = Json::array();
    for (const Document& document : state.documents) {
        documents.emplace_back(artifact_to_json(state, document))
            .update({{"type", name_of(document.type)},
                     {"path", document.path},
                     {"gate", write_fields(document.gate())},
                     {"changed_foundations", write_fields(foundations.changed(state, document, log, lapsed))},
                     {"sign_offs", write_fields(read_sign_offs(state, document, log))},
                     {"approvals", count_approvals(state, document)},
                     {"changes_requested", !state.change_requests(document).empty()},
                     {"review_requests", write_fields(document.review_requests)},
                     {"implementation", write_fields(document.implementation)},
                     {"implementer_notes", notes_for_implementer(document.implementation)},
                     {"file", write_fields(document.file)}});
    }
    return documents;
}

Json ideas_to_json(const SessionState& state, const EventReader& log) {
    Json ideas = Json::array();
    for (const auto& [idea, number] : std::views::zip(state.ideas, state.idea_numbers())) {
        Json history = Json::array();
        for (const Version* edit : idea.graph.edit_history()) {
            history.emplace_back(transform_to_json(*edit))["version_id"] = edit->id;
        }
        ideas.emplace_back(artifact_to_json(state, idea))
            .update({{"collection_id", idea.collection_id},
                     {"index", idea.index},
                     {"number", idea.hidden ? Json() : Json(number)},
                     {"body", read_content(idea, idea.graph.head(), log).body},
                     {"edit_history", std::move(history)},
                     {"starred", idea.starred},
                     {"hidden", idea.hidden}});
        ideas.back().update(write_fields(idea.marks));
    }
    return ideas;
}

bool write_messages_json(Store& store, const SessionId& session_id, std::span<const MessageRef> messages,
                         const TextSink& write) {
    std::size_t sequence = 0;
    while (!messages.empty()) {
        std::vector<Json> page = store.messages(session_id, messages);
        std::string text;
        for (auto [json, message] : std::views::zip(page, messages)) {
            // Only a waiting message can have left since. Otherwise the session has been erased.
            if (json.is_null() && message.turn_seq != 0) return false;
            if (json.is_null()) continue;
            add_message_state(json, message, ++sequence);
            text.append(sequence == 1 ? "" : ",").append(dump_json(json));
        }
        if (!write(text)) return false;
        messages = messages.subspan(page.size());
    }
    return true;
}

Json model_to_json(ChosenModel model, const Rights& reader) {
    if (!reader.owns_relay()) model = {.driver = model.driver, .model = model.model, .readiness = model.readiness};
    return write_fields(model);
}

Json project_to_json(const Project& project, const Services& services, const Rights& reader) {
    const auto active = active_feature(project.root);
    const SavedNotes notes = services.store.saved_notes(project.id);
    return {{"id", project.id},
            {"name", project.root.filename().string()},
            {"path", project.root.string()},
            {"role", name_of(reader.role_in({project.id}).value())},
            {"shared", services.team.accounts.is_shared(project.id)},
            {"model", services.models.has_own(project.id) ? model_to_json(services.models.describe(project.id), reader)
                                                          : Json()},
            {"playbooks", write_fields(list_playbooks(project))},
            {"readers", services.team.accounts.readers_of({project.id})},
            {"viewers", viewers_of(services.team.accounts, project.id)},
            {"notes", notes.text},
            {"notes_saved_at", notes.saved_at},
            {"settings", write_fields(project.settings())},
            {"checkout", write_fields(current_checkout(project.root))},
            {"active_feature", active ? Json(active->path) : Json()}};
}

}  // namespace stemma
