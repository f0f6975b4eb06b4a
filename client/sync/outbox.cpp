#include "sync/outbox.hpp"

#include <algorithm>
#include <set>

#include "base/is_any_of.hpp"
#include "session/named_pictures.hpp"
#include "sync/connection.hpp"
#include "sync/edit_session.hpp"
#include "sync/gate_commands.hpp"
#include "sync/selection.hpp"

namespace stemma::app {
namespace {

using Status = Outgoing::Status;

void on_command_answered(UpdateContext& ctx, const CommandId& id, const HttpResponse& answer) {
    SyncState& sync = ctx.sync;
    if (succeeded(answer) && sync.notice == sync.network.held_notice) sync.notice.clear();
    Outgoing* outgoing = sync.find_outgoing(id);
    if (outgoing == nullptr) return;  // Its events came first.

    ctx.outbox_changed = true;
    const CommandPayload& request = outgoing->command.request;
    if (succeeded(answer)) {
        outgoing->status = Status::accepted;
        outgoing->seq = read_fields<Seq>(member(body_of(answer), "seq")).value_or(1);  // A new session's is 1.
        sync.network.failures = 0;
    } else if (is_transient_failure(answer) && !is(Offline::refused, request)) {
        outgoing->status = Status::waiting;
        if (is_unreachable(answer)) return go_offline(ctx);
        sync.notice = sync.network.held_notice = reason_for(answer);
        sync.network.held_sessions.insert(outgoing->session_id);
        retry_later(ctx);
    } else if (std::holds_alternative<AddComment>(request) && refusal_code(answer) == ErrorCode::id_taken) {
        // Another tab has sent it, with what it knew of the version.
        std::erase_if(sync.outbox, [&](const Outgoing& each) { return each.command.id == id; });
    } else if (is_shown_in_place(request) || is_any_of<AddComment, ReplyComment, SignOff>(request) ||
               outgoing->delayed || refusal_code(answer) == ErrorCode::audience_grew) {
        outgoing->status = Status::refused;
        outgoing->refusal = reason_for(answer);
        outgoing->refusal_code = refusal_code(answer);
    } else {
        sync.notice = reason_for(answer);
        std::erase_if(sync.outbox, [&](const Outgoing& each) { return each.command.id == id; });
    }
}

void send(UpdateContext& ctx, Outgoing& outgoing) {
    outgoing.status = Status::sending;
    const bool creates = std::holds_alternative<CreateSession>(outgoing.command.request);
    Json body = command_to_json(outgoing.command);
    body["account_id"] = ctx.sync.account.id;
    if (!outgoing.audience.empty()) body["audience"] = outgoing.audience;
    const std::string path = creates ? std::string(sessions_route) : session_route(outgoing.session_id, "/commands");
    ctx.fetch({"POST", path, std::move(body)},
              [id = outgoing.command.id](UpdateContext& ctx, const HttpResponse& answer) {
                  on_command_answered(ctx, id, answer);
              });
}

/// An accepted command stays until a log in this browser has its events, or it would vanish with the connection.
bool is_in_a_log(SyncState& sync, const Outgoing& outgoing) {
    const bool accepted = outgoing.status == Status::accepted;
    if (sync.open && sync.open->id == outgoing.session_id && sync.open->load != OpenSession::Load::not_found)
        return sync.open->commands.contains(outgoing.command.id) ||
               (accepted && outgoing.seq <= sync.open->confirmed_seq());
    const SessionCopy* copy = sync.find_copy(outgoing.session_id);
    return accepted && (!sync.store.keeps_logs() || (copy != nullptr && outgoing.seq <= copy->end.seq));
}

void send_waiting(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    Network& network = sync.network;
    const bool may_send = network.send_lock == SendLock::held || sync.store.status != BrowserStore::Status::open;
    bool needs_lock = false;
    std::set<SessionId> busy_sessions = network.held_sessions;
    for (Outgoing& outgoing : sync.outbox) {
        if (outgoing.status != Status::waiting && outgoing.status != Status::sending) continue;
        const bool is_first = busy_sessions.insert(outgoing.session_id).second;
        const bool is_ready = outgoing.status == Status::waiting && !waits_for_edit(sync, outgoing);
        if (is(Offline::refused, outgoing.command.request)) {
            if (is_ready) send(ctx, outgoing);
            continue;
        }
        outgoing.delayed |= network.paused || network.held_sessions.contains(outgoing.session_id);
        const bool is_due = is_ready && is_first && !network.paused;
        if (is_due && may_send) send(ctx, outgoing);
        needs_lock |= is_due || outgoing.status == Status::sending;
    }

    if (needs_lock && !may_send && network.send_lock == SendLock::none) {
        network.send_lock = SendLock::asked;
        ctx.effects.push_back(AcquireSendLock{});
    } else if (!needs_lock && network.send_lock == SendLock::held) {
        network.send_lock = SendLock::none;
        ctx.effects.push_back(ReleaseSendLock{});
    }
}

std::vector<std::string> audience_for(SyncState& sync, const SessionId& session_id, const CommandPayload& request) {
    // Taking readers away is never held back, and sharing is meant for the project's members.
    if (const auto* set = std::get_if<SetPrivate>(&request))
        return set->is_private ? std::vector<std::string>() : sync.relay.readers[sync.project.id];
    return is(Offline::refused, request) ? std::vector<std::string>() : sync.audience_of(session_id);
}

void describe_provisional_version(const OpenSession& open, CommandPayload& request) {
    VersionCommand* command = std::get_if<AddComment>(&request);
    if (command == nullptr) command = std::get_if<SignOff>(&request);
    const Artifact* artifact = command == nullptr ? nullptr : open.state.find_artifact(command->artifact_id);
    const Version* version = artifact == nullptr ? nullptr : artifact->graph.find(command->version_id);
    if (version != nullptr && open.is_provisional(*version))
        command->version_text = open.content_of(*artifact, *version);
}

}  // namespace

void enqueue(UpdateContext& ctx, const SessionId& session_id, Command command, std::vector<std::string> audience) {
    SyncState& sync = ctx.sync;
    if (sync.find_outgoing(command.id) != nullptr) return;
    if (audience.empty()) audience = audience_for(sync, session_id, command.request);
    for (const PastedPicture& picture : pictures_with(command.request))
        ctx.write(store_key::pasted(session_id) + picture.file, data_address(picture.file, picture.data));
    ArtifactId judged = gate_document_of(sync, command.request);
    sync.outbox.push_back({.session_id = session_id,
                           .command = std::move(command),
                           .at = sync.outbox.empty() ? ctx.now : std::max(ctx.now, sync.outbox.back().at + 1),
                           .gate_document = std::move(judged),
                           .audience = std::move(audience)});
    ctx.outbox_changed = true;
}

void advance_outbox(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    const std::size_t before = sync.outbox.size();
    std::erase_if(sync.outbox, [&](const Outgoing& outgoing) { return is_in_a_log(sync, outgoing); });
    supersede_refused_edits(sync);
    drop_stuck_gate_commands(sync);
    ctx.outbox_changed |= sync.outbox.size() != before;
    send_waiting(ctx);
}

void submit(UpdateContext& ctx, const Submit& action) {
    send_edit(ctx);  // Whatever is asked for starts from the text on screen.
    if (action.session_id.empty() && !ctx.sync.open) create_session(ctx);
    ctx.sync.notice.clear();
    Command command{action.command_id.empty() ? CommandId(ctx.new_id()) : action.command_id, action.request};
    if (action.session_id.empty()) command.request = typed_answer_as_command(ctx.sync, std::move(command.request));
    // "The first idea" means the one that is first on this screen, whatever the relay has by then.
    auto* send = std::get_if<SendMessage>(&command.request);
    if (send != nullptr && action.session_id.empty()) send->numbering = ctx.sync.open->state.visible_ideas();
    if (action.session_id.empty()) describe_provisional_version(*ctx.sync.open, command.request);
    enqueue(ctx, action.session_id.empty() ? ctx.sync.open->id : action.session_id, std::move(command));
}

void resend(UpdateContext& ctx, const CommandId& command_id) {
    Outgoing* outgoing = ctx.sync.find_outgoing(command_id);
    if (outgoing == nullptr || !outgoing->is_refused()) return;
    // Its author has been told who would read it now.
    if (outgoing->refusal_code == ErrorCode::audience_grew)
        outgoing->audience = audience_for(ctx.sync, outgoing->session_id, outgoing->command.request);
    outgoing->status = Status::waiting;
    ctx.outbox_changed = true;
}

void discard_refused(UpdateContext& ctx, const CommandId& command_id) {
    ctx.outbox_changed = true;
    Outgoing* outgoing = ctx.sync.find_outgoing(command_id);
    if (outgoing == nullptr || (!outgoing->is_refused() && outgoing->status != Status::waiting)) return;
    for (const PastedPicture& picture : pictures_with(outgoing->command.request))
        ctx.write(store_key::pasted(outgoing->session_id) + picture.file, "");
    std::erase_if(ctx.sync.outbox, [&](const Outgoing& each) { return each.command.id == command_id; });
}

}  // namespace stemma::app
