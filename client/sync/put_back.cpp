// Sends what the relay has lost back to it. A copy goes only once the relay has taken all of it.

#include "sync/put_back.hpp"

#include <algorithm>

#include "export/session_file.hpp"
#include "i18n/error_text.hpp"
#include "restore/restore_plan.hpp"
#include "session/named_pictures.hpp"
#include "sync/connection.hpp"
#include "sync/copies.hpp"
#include "sync/feed.hpp"
#include "ui/words.hpp"

namespace stemma::app {
namespace {

using Upload = RecoveryState::Upload;

constexpr std::size_t upload_page_bytes = 1U << 20U;

bool lacks_its_base(const Outgoing& outgoing) {
    return outgoing.is_refused_as(ErrorCode::version_not_found) &&
           std::holds_alternative<Edit>(outgoing.command.request);
}

/// Each keeps the audience that it had. What would start the model is left to the person.
void retry_what_was_in_the_way(UpdateContext& ctx, const Upload& upload) {
    for (Outgoing& outgoing : ctx.sync.outbox) {
        const ErrorCode code = outgoing.refusal_code;
        const bool may_pass = upload.artifact_id.empty()
                                  ? name_of(code).ends_with("_not_found") || code == ErrorCode::session_deleted ||
                                        code == ErrorCode::audience_grew
                                  : lacks_its_base(outgoing);
        if (outgoing.session_id != upload.session_id || !outgoing.is_refused() || !may_pass ||
            !is(Offline::applied, outgoing.command.request))
            continue;
        outgoing.status = Outgoing::Status::waiting;
        ctx.outbox_changed = true;
    }
}

void end_upload(UpdateContext& ctx, std::string problem) {
    RecoveryState& recovery = ctx.sync.recovery;
    const Upload upload = *std::exchange(recovery.upload, std::nullopt);
    retry_what_was_in_the_way(ctx, upload);
    if (!upload.artifact_id.empty()) return;
    recovery.wanted.erase(upload.log_name);
    if (problem.empty()) return discard_diverged_log(ctx, upload.log_name);
    recovery.problems[upload.log_name] = std::move(problem);
}

void send_next_page(UpdateContext& ctx) {
    Upload& upload = *ctx.sync.recovery.upload;
    if (upload.pages.empty()) return end_upload(ctx, upload.left_out);
    ctx.fetch({"POST", session_route(upload.session_id, "/put_back"), upload.pages.back()},
              [](UpdateContext& ctx, const HttpResponse& answer) {
                  SyncState& sync = ctx.sync;
                  auto& upload = sync.recovery.upload;
                  if (!upload) return;
                  if (is_unreachable(answer)) {  // It starts again when the relay is back, and no step counts twice.
                      upload.reset();
                      for (Outgoing& outgoing : sync.outbox) outgoing.base_was_sought = false;
                      return go_offline(ctx);
                  }
                  if (!succeeded(answer)) return end_upload(ctx, reason_for(answer));
                  const Json left_out = member(body_of(answer), "left_out");
                  const Error error = read_error(left_out);
                  if (upload->left_out.empty() && !left_out.is_null()) upload->left_out = explain(error);
                  read_changes(ctx);
                  if (error.code == ErrorCode::turn_running) return end_upload(ctx, upload->left_out);
                  send_next_page(ctx);
              });
    upload.pages.pop_back();
}

/// They go last, a page for each, since the relay takes only those that it is then asked to show.
void send_with_pictures(UpdateContext& ctx, std::vector<std::string> files, const Json& blank_page) {
    const Upload& begun = *ctx.sync.recovery.upload;
    if (files.empty() || !begun.artifact_id.empty()) return send_next_page(ctx);
    const std::string folder = store_key::pasted(begun.session_id);
    ctx.read_store(
        {folder}, [folder, files = std::move(files), blank_page](UpdateContext& ctx, const StoreEntries& kept) {
            auto& upload = ctx.sync.recovery.upload;
            if (!upload) return;
            for (const auto& [key, address] : kept) {
                if (!std::ranges::contains(files, key.substr(folder.size()))) continue;
                (*upload->pages.insert(upload->pages.begin(), blank_page))["picture"] = {{"data", data_in(address)}};
            }
            send_next_page(ctx);
        });
}

void upload_log(UpdateContext& ctx, const SessionCopy& copy, const std::vector<Event>& log) {
    constexpr Phrase unreadable{"This browser could not read its copy. Try again.",
                                "这个浏览器无法读取它的副本，请重试。"};
    SyncState& sync = ctx.sync;
    Upload& upload = *sync.recovery.upload;
    if (log.empty()) return end_upload(ctx, std::string(unreadable));
    const RestorePlan work = restore_plan(log);
    const bool is_private = work.is_private || (!copy.file.empty() && copy.summary.is_private);
    const SessionCopy* current = sync.find_copy(upload.session_id);
    // Only a press may change who sees the session.
    if (!upload.artifact_id.empty() && is_private && (current == nullptr || !current->summary.is_private))
        return end_upload(ctx, {});

    const Json blank_page{{"id", derive_id(log.back().id, "put back")},
                          {"account_id", sync.account.id},
                          {"profile_id", copy.summary.project_id.empty() ? sync.project.id : copy.summary.project_id},
                          {"fallback_profile_id", sync.project.id},
                          {"private", is_private},
                          {"author", work.author},
                          {"playbook", work.playbook},
                          {"steps", Json::array()}};
    upload.pages = {blank_page};
    std::size_t bytes = 0;
    for (const RestoreItem& item : work.items) {
        if (!upload.artifact_id.empty() && !changes_text_of(item, upload.artifact_id)) continue;
        if (bytes > upload_page_bytes) {
            upload.pages.push_back(blank_page);
            bytes = 0;
        }
        Json& items = upload.pages.back()["steps"];
        items.push_back(restore_item_to_json(item));
        bytes += dump_json(items.back()).size();
    }
    std::ranges::reverse(upload.pages);
    send_with_pictures(ctx, pictures_named_in(log), blank_page);
}

void start_upload(UpdateContext& ctx, const SessionCopy& copy, const ArtifactId& artifact_id) {
    ctx.sync.recovery.upload = {.log_name = copy.log_name, .session_id = copy.summary.id, .artifact_id = artifact_id};
    if (copy.file.empty()) {
        return ctx.read_store({store_key::log(copy.log_name)}, [](UpdateContext& ctx, const StoreEntries& entries) {
            auto& upload = ctx.sync.recovery.upload;
            if (!upload) return;
            const auto copy = ctx.sync.diverged.find(upload->log_name);
            if (copy == ctx.sync.diverged.end()) return end_upload(ctx, {});  // Another tab was quicker.
            upload_log(ctx, copy->second, log_in(entries));
        });
    }
    upload_log(ctx, copy,
               parse_json(copy.file, max_event_depth).and_then(session_from_file).value_or(std::vector<Event>()));
}

/// The edit holds the words of the versions before it, so these go back unasked. Without them, it is merged against
/// the first version, or becomes a branch.
void find_base_for(UpdateContext& ctx, Outgoing& outgoing) {
    SyncState& sync = ctx.sync;
    auto& edit = std::get<Edit>(outgoing.command.request);
    const auto copy = std::ranges::find_if(sync.diverged, [&](const auto& entry) {
        return entry.second.summary.id == outgoing.session_id && !entry.second.unconfirmed;
    });
    if (copy != sync.diverged.end() && !std::exchange(outgoing.base_was_sought, true))
        return start_upload(ctx, copy->second, edit.artifact_id);

    if (!sync.has_ready_session() || sync.open->id != outgoing.session_id || !sync.open->following) return;
    const Artifact* artifact = sync.open->state.find_artifact(edit.artifact_id);
    if (artifact == nullptr) return;
    // Another tab may have sent the base since.
    const Version* base = artifact->graph.find(edit.base);
    if (base != nullptr && base->seq > sync.open->confirmed_seq()) return;
    if (base == nullptr) {
        edit.base = artifact->graph.versions().front().id;
        edit.base_merge.reset();
    }
    outgoing.status = Outgoing::Status::waiting;
    ctx.outbox_changed = true;
}

/// A comment waits while its version may still be put back. After that, its quote is all there is of that version.
void send_without_version(UpdateContext& ctx, Outgoing& outgoing) {
    auto* comment = std::get_if<AddComment>(&outgoing.command.request);
    if (comment == nullptr || comment->version_text || !outgoing.is_refused_as(ErrorCode::version_not_found)) return;
    if (std::ranges::any_of(ctx.sync.diverged,
                            [&](const auto& entry) { return entry.second.summary.id == outgoing.session_id; }))
        return;
    comment->version_text = Content{.body = comment->quote};
    outgoing.status = Outgoing::Status::waiting;
    ctx.outbox_changed = true;
}

}  // namespace

void continue_putting_back(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    RecoveryState& recovery = sync.recovery;
    std::erase_if(recovery.wanted, [&](const std::string& name) {
        return !sync.diverged.contains(name) && !recovery.notes.contains(name);
    });
    if (sync.network.paused) return;
    ask_what_is_lost(ctx);
    for (Outgoing& outgoing : sync.outbox) {
        if (!recovery.upload && lacks_its_base(outgoing)) find_base_for(ctx, outgoing);
        send_without_version(ctx, outgoing);
    }
    const auto next =
        std::ranges::find_if(recovery.wanted, [&](const std::string& name) { return sync.diverged.contains(name); });
    if (!recovery.upload && next != recovery.wanted.end()) start_upload(ctx, sync.diverged.at(*next), {});
}

void upload_diverged_notes(UpdateContext& ctx, const std::string& name, const std::string& text,
                           const std::string& base) {
    RecoveryState& recovery = ctx.sync.recovery;
    const auto notes = recovery.notes.find(name);
    if (notes == recovery.notes.end() || !recovery.wanted.insert(name).second) return;
    recovery.problems.erase(name);
    const Json body{{"notes", text}, {"base", base}, {"account_id", ctx.sync.account.id}};
    ctx.fetch({"PUT", project_route(notes->second.project_id, "/notes"), body},
              [name](UpdateContext& ctx, const HttpResponse& answer) {
                  RecoveryState& recovery = ctx.sync.recovery;
                  recovery.wanted.erase(name);
                  if (succeeded(answer)) {
                      discard_diverged_notes(ctx, name);
                  } else if (refusal_code(answer) == ErrorCode::notes_changed) {
                      recovery.clashing_notes = name;
                  } else {
                      recovery.problems[name] = reason_for(answer);
                  }
                  connect(ctx);
              });
}

void start_putting_back(UpdateContext& ctx, const std::string& only) {
    RecoveryState& recovery = ctx.sync.recovery;
    for (const auto& [name, copy] : ctx.sync.diverged) {
        if (copy.unconfirmed || !(only.empty() || only == name)) continue;
        recovery.wanted.insert(name);
        recovery.problems.erase(name);
    }
    for (const auto& [name, notes] : recovery.notes) {
        if (!notes.unconfirmed && (only.empty() || only == name))
            upload_diverged_notes(ctx, name, notes.text, notes.base);
    }
}

}  // namespace stemma::app
