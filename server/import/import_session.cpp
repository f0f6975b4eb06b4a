#include "import/import_session.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "import/incoming_log.hpp"
#include "import/log_check.hpp"
#include "import/session_importer.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

void mark_if_teammate(Actor& actor, const ImportTarget& target) {
    if (target.accounts == nullptr || actor.kind != ActorKind::person) return;
    const auto named = target.accounts->find(actor.name);
    if (named && named->name() != target.author) actor.name += " (imported)";
}

/// Whether the session is whole with the file's first `taken` events, and importing the file again would add the rest.
bool can_pause(const SessionState& state, const SessionImporter& importer, const IncomingLog& file, Seq taken) {
    // An import clears a plan's rounds, which later events may answer.
    const auto has_rounds = [](const Document& each) { return !each.rounds.empty(); };
    // The project's file may hold a later version, and the document would be given another name for want of it.
    const auto is_revised = [&](const ArtifactId& id) { return file.revises_later(id, taken); };
    return state.queue.empty() && file.may_extend(state, taken) && std::ranges::none_of(state.documents, has_rounds) &&
           std::ranges::none_of(importer.documents_with_files(), is_revised);
}

/// A session that others can see cannot have hidden rows, so a long extension is stored as a row of short ones.
void add_rest(SessionLog& log, const IncomingLog& file, Seq common, const PictureBytes& pictures,
              const ImportTarget& target, ImportEntry& entry) {
    const auto read_picture = [&](const std::string& name) {
        return pictures.contains(name) ? std::optional(pictures.at(name)) : std::nullopt;
    };
    SessionImporter importer(log, read_picture, target, file.at(file.length()).at);
    for (Seq seq = common + 1; seq <= file.length(); ++seq) {
        Event event = file.at(seq);
        const bool may_pause = common > 0 && !event.more && seq < file.length();
        mark_if_teammate(event.actor, target);
        importer.add(std::move(event));
        if (may_pause && log.has_full_batch() && can_pause(log.state(), importer, file, seq)) importer.commit_so_far();
    }
    if (entry.outcome == Arrival::copied)
        importer.append(SessionRenamed{std::string(trim(fit_title(log.state().topic) + " (imported copy)"))});
    importer.finish(entry);
}

/// False if the log holds another session, or this one gone another way.
bool take_in(SessionLog& log, IncomingLog& file, const PictureBytes& pictures, const ImportTarget& target,
             ImportEntry& entry) {
    const SessionState& state = log.state();
    if (state.seq != 0 && (state.project_id != target.project.id || state.author != target.author)) return false;
    const auto common = file.events_in_common(target.store, state);
    // One that was deleted in the middle of a model call has to be restored by a running relay.
    if (!common || (has_running_work(state) && target.store.was_deleted(state.id))) {
        entry.outcome = Arrival::copied;
        return false;
    }
    if (*common > 0) entry.outcome = *common == file.length() ? Arrival::unchanged : Arrival::extended;
    const bool was_in_trash = *common > 0 && target.store.restore(state.id);
    if (entry.outcome == Arrival::unchanged) {
        entry.warnings.clear();
    } else {
        add_rest(log, file, *common, pictures, target, entry);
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
        if (const auto sound = check_log(found.log->length, found.log->read, target.limits); !sound)
            return skipped(sound.error().message);
        IncomingLog file(std::move(*found.log));
        // Each copy's id follows from the one before, so the same file finds its own copy again.
        for (entry.session_id = file.at(1).session_id;; entry.session_id = derive_id(entry.session_id, "copy")) {
            bool is_in = false;
            target.change(entry.session_id,
                          [&](SessionLog& log) { is_in = take_in(log, file, found.pictures, target, entry); });
            if (is_in) return entry;
        }
    } catch (const std::exception& failure) {
        return skipped(fmt::format("It could not be stored: {}", failure.what()));
    }
}

}  // namespace stemma
