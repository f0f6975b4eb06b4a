#include "import/import_session.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "base/fields.hpp"
#include "export/session_file.hpp"
#include "import/log_check.hpp"
#include "rules/availability.hpp"
#include "session/erasure.hpp"
#include "session/named_pictures.hpp"
#include "sessions/file_ownership.hpp"
#include "sessions/file_sync.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// What the session has of its own before a file's events join it.
struct ExistingContent {
    std::vector<SessionImported::Place> documents;
    std::string feature_path;
    std::size_t handoffs = 0;
    std::size_t messages = 0;
    std::size_t ideas = 0;
    std::string author;
    bool is_private = false;
};

std::size_t count_messages(const SessionState& state) { return state.messages.size() + state.queue.size(); }

ExistingContent existing_content(const SessionState& state, const ImportTarget& target) {
    ExistingContent own{{},
                        state.feature_path,
                        state.handoffs.size(),
                        count_messages(state),
                        state.ideas.size(),
                        target.author,
                        state.seq == 0 ? target.is_private : state.is_private};
    for (const Document& each : state.documents)
        own.documents.push_back({each.id, each.path, each.file, each.found_on_disk});
    return own;
}

bool is_busy(const SessionState& state) {
    return is_model_working(state) || state.pending_handoff() != nullptr || !state.running_reviews().empty();
}

// A chat that was renamed between two exports is still the same chat, so first events never differ.
bool says_the_same(const Event& ours, const Event& theirs) {
    const auto data = [](const auto& known) { return write_fields(known); };
    return ours.seq == 1 || (type_of(ours.payload) == type_of(theirs.payload) &&
                             std::visit(data, ours.payload) == std::visit(data, theirs.payload));
}

/// A file must neither clear a request that was made here, nor put words in the mouth of somebody who commented here.
bool may_be_extended(const SessionState& state, std::span<const Event> rest) {
    const auto is_signed = [](const Document& each) {
        return !each.sign_offs.empty() || !each.review_requests.empty();
    };
    const auto credits_a_comment = [&](const Event& event) {
        const auto* applied = std::get_if<CommentApplied>(&event.payload);
        return applied != nullptr && state.find_comment(applied->comment_id) != nullptr;
    };
    return !is_busy(state) && std::ranges::none_of(state.documents, is_signed) &&
           std::ranges::none_of(rest, credits_a_comment);
}

/// How many of the file's events the session has, unless the rest cannot follow on from its log. A message that the
/// session has taken back is erased from `file`.
std::optional<std::size_t> events_in_common(const SessionLog& log, std::vector<Event>& file) {
    std::vector<Event> events;
    for (Seq seq = 1; seq <= log.state().seq; ++seq) events.push_back(log.reader()(seq));
    erase_messages(file, withdrawn_in(events));
    erase_messages(events, withdrawn_in(file));
    const auto not_local = static_cast<std::size_t>(std::ranges::count_if(events, std::not_fn(is_local)));
    const std::vector<Event> ours = portable_log(std::move(events));
    const auto [our_end, file_end] = std::ranges::mismatch(ours, file, says_the_same);
    if (file_end == file.end()) return file.size();
    // An earlier import may have ended a turn that goes on in this file.
    const bool can_go_on =
        our_end == ours.end() && not_local == ours.size() && may_be_extended(log.state(), {file_end, file.end()});
    return can_go_on ? std::optional(ours.size()) : std::nullopt;
}

class SessionImporter {
public:
    SessionImporter(SessionLog& log, PictureReader pictures, const ImportTarget& target, Timestamp at)
        : log_(log),
          state_(log.state()),
          project_(target.project),
          existing_(existing_content(state_, target)),
          at_(at),
          read_picture_(std::move(pictures)),
          pictures_seen_(state_.seq == 0 ? std::set<std::string>()
                                         : log.picture_sizes() | std::views::keys | std::ranges::to<std::set>()) {}

    void add(Event event) {
        if (auto* created = std::get_if<SessionCreated>(&event.payload)) created->project_id = project_.id;
        if (event.id.empty()) event.id = random_uuid();
        reply_.apply(event.payload);
        const std::vector<std::string> files = pictures_named_in({&event, 1});
        log_.stage_imported(std::move(event));
        for (const std::string& file : files) add_picture(file);
    }

    void append(EventPayload payload) {
        log_.stage_imported({.id = random_uuid(), .at = at_, .actor = the_importer, .payload = std::move(payload)});
    }

    void finish(ImportEntry& entry) {
        if (missing_pictures_ > 0)
            entry.warnings.push_back(fmt::format("Pictures that the file names and lacks: {}.", missing_pictures_));
        end_unfinished_work();
        {
            const std::scoped_lock naming(project_.naming);
            append(SessionImported{place_documents(), existing_.feature_path, existing_.handoffs,
                                   state_.ideas.empty() ? std::vector<std::string>() : entry.warnings, existing_.author,
                                   existing_.is_private});
            log_.commit();
        }
        entry.messages = count_messages(state_) - existing_.messages;
        entry.ideas = state_.ideas.size() - existing_.ideas;
        entry.documents = state_.documents.size() - existing_.documents.size();
        sync_documents(log_, project_, the_importer);
        for (const Document& document : state_.documents) {
            if (!document.file.problem.empty()) entry.warnings.push_back(document.file.problem);
        }
    }

private:
    void add_picture(const std::string& file) {
        if (!pictures_seen_.insert(file).second) return;
        PictureBytes picture = read_pictures({&file, 1}, read_picture_);
        if (picture.empty()) ++missing_pictures_;
        log_.stage_pictures(std::move(picture));
    }

    // Otherwise this relay would call a model, or hand off, because a file said so.
    void end_unfinished_work() {
        if (const Turn* turn = state_.running_turn()) {
            std::vector<Part> parts = reply_.parts();
            close_tool_calls(parts);
            append(ReplyEnded{turn->message_id, std::move(parts), ReplyEnding::interrupted});
        }
        for (const MessageRef& message : std::vector(state_.queue)) {
            if (is_erased(std::get<MessageSent>(log_.reader()(message.seq).payload)))
                append(MessageWithdrawn{message.id});
        }
        while (!state_.tasks.empty()) append(TaskEnded{state_.tasks.front().task.id, Error{ErrorCode::interrupted}});
        if (const HandoffAttempt* attempt = state_.pending_handoff())
            append(HandoffFailed{attempt->handoff.handoff_id, Error{ErrorCode::interrupted}});
    }

    [[nodiscard]] std::vector<SessionImported::Place> place_documents() const {
        std::vector<SessionImported::Place> places = existing_.documents;
        for (const Document& document : std::span(state_.documents).subspan(places.size())) {
            places.push_back(place_for(document, places));
        }
        return places;
    }

    // A file has no more say in where things are written than a model has.
    [[nodiscard]] SessionImported::Place place_for(const Document& document,
                                                   const std::vector<SessionImported::Place>& placed) const {
        const auto is_placed = [&](const std::string& path) {
            return std::ranges::contains(placed, path, &SessionImported::Place::path);
        };
        const auto is_taken = [&](const std::string& path) {
            return is_placed(path) || project_.is_shared_by_another(state_, path);
        };
        const DocumentFiles files = project_.documents();
        auto wanted = files.check_model_path(document.path);
        if (!wanted && document.type == DocType::chapter) wanted = project_.path_for_chapter(state_, document.title());
        if (!wanted) wanted = project_.path_for({}, document.type, document.title());
        if (!is_placed(*wanted) && is_written_at(log_, project_, document, *wanted))
            return {.artifact_id = document.id, .path = *wanted, .found_on_disk = true};
        return {document.id, files.free_path(*wanted, is_taken), {.deferred = true}};
    }

    SessionLog& log_;
    const SessionState& state_;
    Project& project_;
    ExistingContent existing_;
    Timestamp at_;  ///< The log's own last time, so that an old conversation stays old in the list.
    PictureReader read_picture_;
    std::set<std::string> pictures_seen_;
    std::size_t missing_pictures_ = 0;
    LiveReply reply_;
};

void add_rest(SessionLog& log, std::span<Event> events, const PictureBytes& pictures, const ImportTarget& target,
              ImportEntry& entry) {
    for (Event& event : target.accounts == nullptr ? std::span<Event>() : events) {
        const auto named =
            event.actor.kind == ActorKind::person ? target.accounts->find(event.actor.name) : std::unexpected(Error{});
        if (named && named->name() != target.author) event.actor.name += " (imported)";
    }
    const auto read_picture = [&](const std::string& file) {
        return pictures.contains(file) ? std::optional(pictures.at(file)) : std::nullopt;
    };
    SessionImporter importer(log, read_picture, target, events.back().at);
    for (Event& event : events) importer.add(std::move(event));
    if (entry.outcome == Arrival::copied)
        importer.append(SessionRenamed{std::string(trim(fit_title(log.state().topic) + " (imported copy)"))});
    importer.finish(entry);
}

/// False if the log holds another session, or this one gone another way.
bool take_in(SessionLog& log, std::vector<Event>& events, const PictureBytes& pictures, const ImportTarget& target,
             ImportEntry& entry) {
    const SessionState& state = log.state();
    if (state.seq != 0 && (state.project_id != target.project.id || state.author != target.author)) return false;
    const auto common = events_in_common(log, events);
    // One that was deleted in the middle of a model call has to be restored by a running relay.
    if (!common || (is_busy(state) && target.store.was_deleted(state.id))) {
        entry.outcome = Arrival::copied;
        return false;
    }
    if (*common > 0) entry.outcome = *common == events.size() ? Arrival::unchanged : Arrival::extended;
    const bool was_in_trash = *common > 0 && target.store.restore(state.id);
    if (entry.outcome == Arrival::unchanged) {
        entry.warnings.clear();
    } else {
        add_rest(log, std::span(events).subspan(*common), pictures, target, entry);
    }
    if (was_in_trash) entry.warnings.emplace_back("It was in the trash, and has been restored.");
    return true;
}

}  // namespace

Result<> import_events(SessionLog& log, const std::function<Result<>(const EventSink&)>& source, PictureReader pictures,
                       const ImportTarget& target, Timestamp at) {
    SessionImporter importer(log, std::move(pictures), target, at);
    Result<> whole = source([&](Event event) {
        importer.add(std::move(event));
        return Result<>();
    });
    ImportEntry unreported;
    whole ? importer.finish(unreported) : log.roll_back();
    return whole;
}

ImportEntry import_session(FoundSession found, const ImportTarget& target) {
    ImportEntry entry{.title = found.title, .warnings = std::move(found.warnings)};
    const auto skipped = [&](std::string reason) {
        return ImportEntry{.outcome = Arrival::skipped, .title = found.title, .reason = std::move(reason)};
    };
    if (!found.log) return skipped(found.log.error().message);
    try {
        if (const auto sound = check_log(*found.log, target.limits); !sound) return skipped(sound.error().message);
        // Each copy's id follows from the one before, so the same file finds its own copy again.
        for (entry.session_id = found.log->front().session_id;;
             entry.session_id = derive_id(entry.session_id, "copy")) {
            bool is_in = false;
            target.change(entry.session_id,
                          [&](SessionLog& log) { is_in = take_in(log, *found.log, found.pictures, target, entry); });
            if (is_in) return entry;
        }
    } catch (const std::exception& failure) {
        return skipped(fmt::format("It could not be stored: {}", failure.what()));
    }
}

}  // namespace stemma
