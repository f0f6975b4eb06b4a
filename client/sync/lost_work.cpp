// A copy that the relay no longer shows may be one that it has lost, or one that this person may no longer see. Notes
// that have changed may have been replaced, or rolled back. So each is set aside unseen until the relay has said which.

#include <algorithm>

#include <fmt/format.h>

#include "sync/connection.hpp"
#include "sync/copies.hpp"
#include "sync/put_back.hpp"

namespace stemma::app {
namespace {

void store_diverged_notes(UpdateContext& ctx, const std::string& name) {
    ctx.write(store_key::in(store_key::diverged_notes, name),
              dump_json(write_fields(ctx.sync.recovery.notes.at(name))));
}

const Json* find_with(const Json& list, const Json& wanted) {
    const auto has_all = [&](const Json& each) {
        for (auto field = wanted.begin(); field != wanted.end(); ++field) {
            if (member(each, field.key()) != field.value()) return false;
        }
        return true;
    };
    const auto found = std::ranges::find_if(list, has_all);
    return found == list.end() ? nullptr : &*found;
}

Json question_about(const SessionCopy& copy) {
    return {{"session_id", copy.summary.id}, {"end", write_fields(copy.file.empty() ? copy.end : copy.file_end)}};
}

Json question_about(const DivergedNotes& notes) {
    return {{"profile_id", notes.project_id}, {"saved_at", notes.saved_at}};
}

void apply_answer_to_log(UpdateContext& ctx, SessionCopy& copy, const Json& missing) {
    if (find_with(missing, question_about(copy)) == nullptr)
        return discard_diverged_log(ctx, std::string(copy.log_name));
    copy.unconfirmed = false;
    if (copy.end.seq > 0) ctx.write(store_key::in(store_key::diverged, copy.log_name), copy_to_text(copy));
}

void apply_answer_to_notes(UpdateContext& ctx, const std::string& name, const Json& missing) {
    DivergedNotes& notes = ctx.sync.recovery.notes.at(name);
    const Json* lost = find_with(missing, question_about(notes));
    const Project* project = ctx.sync.find_project(notes.project_id);
    const bool adds_nothing = lost != nullptr && project != nullptr &&
                              (project->notes == notes.text || text_member(*lost, "base") == notes.text);
    if (lost == nullptr || adds_nothing) return discard_diverged_notes(ctx, name);
    notes.base = text_member(*lost, "base");
    notes.unconfirmed = false;
    store_diverged_notes(ctx, name);
}

void on_missing(UpdateContext& ctx, const std::set<std::string>& names, const HttpResponse& answer) {
    SyncState& sync = ctx.sync;
    sync.recovery.is_asking = false;
    if (is_unreachable(answer)) return go_offline(ctx);
    if (is_transient_failure(answer)) return retry_later(ctx);
    const Json missing = body_of(answer);
    if (!member(missing, "logs").is_array()) return;
    for (const std::string& name : names) {
        if (const auto copy = sync.diverged.find(name); copy != sync.diverged.end())
            apply_answer_to_log(ctx, copy->second, member(missing, "logs"));
        if (sync.recovery.notes.contains(name)) apply_answer_to_notes(ctx, name, member(missing, "notes"));
    }
}

}  // namespace

void set_changed_notes_aside(UpdateContext& ctx, const Json& old_info, const Json& new_info) {
    for (const Json& old : member(old_info, "profiles")) {
        DivergedNotes notes{.project_id = text_member(old, "id"),
                            .project_name = text_member(old, "name"),
                            .saved_at = read_fields<Timestamp>(member(old, "notes_saved_at")).value_or(0),
                            .text = text_member(old, "notes")};
        const Json* now = find_with(member(new_info, "profiles"), {{"id", notes.project_id}});
        if (notes.saved_at == 0 || (now != nullptr && text_member(*now, "notes") == notes.text)) continue;
        const std::string name = fmt::format("{}@{}", notes.project_id, notes.saved_at);
        if (ctx.sync.recovery.notes.try_emplace(name, std::move(notes)).second) store_diverged_notes(ctx, name);
    }
}

void discard_diverged_notes(UpdateContext& ctx, const std::string& name) {
    ctx.sync.recovery.notes.erase(name);
    ctx.write(store_key::in(store_key::diverged_notes, name), "");
}

void ask_what_is_lost(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    if (sync.recovery.is_asking || sync.network.paused || !std::exchange(sync.recovery.question_due, false)) return;
    std::set<std::string> names;
    Json question{{"logs", Json::array()}, {"notes", Json::array()}};
    for (const auto& [name, copy] : sync.diverged) {
        if (!copy.unconfirmed) continue;
        names.insert(name);
        question["logs"].push_back(question_about(copy));
    }
    // Even those that are known to be lost: someone else may have put them back.
    for (const auto& [name, notes] : sync.recovery.notes) {
        names.insert(name);
        question["notes"].push_back(question_about(notes));
    }
    if (names.empty()) return;
    sync.recovery.is_asking = true;
    ctx.fetch({"POST", "/api/missing", question},
              [names](UpdateContext& ctx, const HttpResponse& answer) { on_missing(ctx, names, answer); });
}

}  // namespace stemma::app
