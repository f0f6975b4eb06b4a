#include "import/session_importer.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "export/session_file.hpp"
#include "session/erasure.hpp"
#include "session/named_pictures.hpp"
#include "sessions/file_ownership.hpp"
#include "sessions/file_sync.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

std::size_t count_messages(const SessionState& state) { return state.messages.size() + state.queue.size(); }

}  // namespace

SessionImporter::SessionImporter(SessionLog& log, PictureReader pictures, const ImportTarget& target, Timestamp at)
    : log_(log),
      state_(log.state()),
      project_(target.project),
      existing_{.feature_path = state_.feature_path,
                .handoffs = state_.handoffs.size(),
                .messages = count_messages(state_),
                .ideas = state_.ideas.size(),
                .author = target.author,
                .is_private = state_.seq == 0 ? target.is_private : state_.is_private},
      at_(at),
      read_picture_(std::move(pictures)),
      pictures_seen_(state_.seq == 0 ? std::set<std::string>()
                                     : log.picture_sizes() | std::views::keys | std::ranges::to<std::set>()) {
    for (const Document& each : state_.documents)
        existing_.documents.push_back({each.id, each.path, each.file, each.found_on_disk});
}

void SessionImporter::add(Event event) {
    if (auto* created = std::get_if<SessionCreated>(&event.payload)) created->project_id = project_.id;
    if (event.id.empty()) event.id = random_uuid();
    reply_.apply(event.payload);
    const std::vector<std::string> files = pictures_named_in({&event, 1});
    log_.stage_imported(std::move(event));
    for (const std::string& file : files) add_picture(file);
}

void SessionImporter::append(EventPayload payload, Timestamp at) {
    log_.stage_imported({.id = random_uuid(), .at = at, .actor = the_importer, .payload = std::move(payload)});
}

void SessionImporter::commit(std::vector<std::string> warnings, Timestamp at) {
    const std::scoped_lock naming(project_.naming);
    append(SessionImported{place_documents(), existing_.feature_path, existing_.handoffs, std::move(warnings),
                           existing_.author, existing_.is_private},
           at);
    log_.commit();
}

void SessionImporter::finish(ImportEntry& entry) {
    if (missing_pictures_ > 0)
        entry.warnings.push_back(fmt::format("Pictures that the file names and lacks: {}.", missing_pictures_));
    end_unfinished_work();
    commit(state_.ideas.empty() ? std::vector<std::string>() : entry.warnings, at_);
    entry.messages = count_messages(state_) - existing_.messages;
    entry.ideas = state_.ideas.size() - existing_.ideas;
    entry.documents = state_.documents.size() - existing_.documents.size();
    sync_documents(log_, project_, the_importer);
    for (const Document& document : state_.documents) {
        if (!document.file.problem.empty()) entry.warnings.push_back(document.file.problem);
    }
}

void SessionImporter::add_picture(const std::string& file) {
    if (!pictures_seen_.insert(file).second) return;
    PictureBytes picture = read_pictures({&file, 1}, read_picture_);
    if (picture.empty()) ++missing_pictures_;
    log_.stage_pictures(std::move(picture));
}

// Otherwise this relay would call a model, or hand off, because a file said so.
void SessionImporter::end_unfinished_work() {
    if (const Turn* turn = state_.running_turn()) {
        std::vector<Part> parts = reply_.parts();
        close_tool_calls(parts);
        append(ReplyEnded{turn->message_id, std::move(parts), ReplyEnding::interrupted});
    }
    for (const MessageRef& message : std::vector(state_.queue)) {
        if (is_erased(std::get<MessageSent>(log_.reader()(message.seq).payload))) append(MessageWithdrawn{message.id});
    }
    while (!state_.tasks.empty()) append(TaskEnded{state_.tasks.front().task.id, Error{ErrorCode::interrupted}});
    if (const HandoffAttempt* attempt = state_.pending_handoff())
        append(HandoffFailed{attempt->handoff.handoff_id, Error{ErrorCode::interrupted}});
}

// A file has no more say in where things are written than a model has.
std::string SessionImporter::wanted_path(const Document& document) const {
    if (auto allowed = project_.documents().check_model_path(document.path)) return std::move(*allowed);
    return document.type == DocType::chapter ? project_.path_for_chapter(state_, document.title())
                                             : project_.path_for({}, document.type, document.title());
}

std::vector<ArtifactId> SessionImporter::documents_with_files() const {
    std::vector<ArtifactId> ids;
    for (const Document& document : std::span(state_.documents).subspan(existing_.documents.size())) {
        const std::string wanted = wanted_path(document);
        if (project_.documents().free_path(wanted, [](const std::string&) { return false; }) != wanted)
            ids.push_back(document.id);
    }
    return ids;
}

std::vector<SessionImported::Place> SessionImporter::place_documents() const {
    std::vector<SessionImported::Place> places = existing_.documents;
    for (const Document& document : std::span(state_.documents).subspan(places.size())) {
        places.push_back(place_for(document, places));
    }
    return places;
}

SessionImported::Place SessionImporter::place_for(const Document& document,
                                                  const std::vector<SessionImported::Place>& placed) const {
    const auto is_placed = [&](const std::string& path) {
        return std::ranges::contains(placed, path, &SessionImported::Place::path);
    };
    const auto is_taken = [&](const std::string& path) {
        return is_placed(path) || project_.is_shared_by_another(state_, path);
    };
    const std::string wanted = wanted_path(document);
    if (!is_placed(wanted) && is_written_at(log_, project_, document, wanted))
        return {.artifact_id = document.id, .path = wanted, .found_on_disk = true};
    return {document.id, project_.documents().free_path(wanted, is_taken), {.deferred = true}};
}

}  // namespace stemma
