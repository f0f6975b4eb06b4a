#include "sync/gate_commands.hpp"

#include <algorithm>
#include <ranges>

#include "import/script_writer_rows.hpp"
#include "rules/typed_answer.hpp"
#include "sync/shown_text.hpp"
#include "ui/words.hpp"

namespace stemma::app {
namespace {

using Status = Outgoing::Status;

bool changes_text_of(const SyncState& sync, const ArtifactId& artifact_id, const CommandPayload& request) {
    if (const auto* apply = std::get_if<ApplyComment>(&request)) {
        const Artifact* artifact = sync.open ? sync.open->state.artifact_with(apply->comment_id) : nullptr;
        return artifact != nullptr && artifact->id == artifact_id;
    }
    const auto as = [&]<typename Change>() {
        const auto* change = std::get_if<Change>(&request);
        return change != nullptr && change->artifact_id == artifact_id;
    };
    return as.operator()<Edit>() || as.operator()<Merge>() || as.operator()<SetHead>();
}

/// The last change to the command's document that was made before it and that the relay has not taken.
const Outgoing* edit_ahead_of(const SyncState& sync, const Outgoing& gate_command) {
    const Outgoing* last = nullptr;
    if (gate_command.gate_document.empty()) return last;
    for (const Outgoing& earlier : sync.outbox) {
        if (earlier.command.id == gate_command.command.id) break;
        if (earlier.status != Status::accepted &&
            changes_text_of(sync, gate_command.gate_document, earlier.command.request))
            last = &earlier;
    }
    return last;
}

}  // namespace

CommandPayload typed_answer_as_command(const SyncState& sync, CommandPayload request) {
    auto* send = std::get_if<SendMessage>(&request);
    if (send == nullptr || send->literal || !send->attachments.empty() || !send->files.empty() ||
        !send->pictures.empty())
        return request;
    const auto answer = typed_answer(sync.open->state, send->content);
    send->literal = true;
    if (!answer) return request;
    const auto naming_shown_version = [&](auto button) -> CommandPayload {
        button.version_id = shown_version(sync, *sync.open->state.find_document(button.artifact_id));
        return button;
    };
    return std::visit(naming_shown_version, *answer);
}

ArtifactId gate_document_of(const SyncState& sync, const CommandPayload& request) {
    if (const auto* yes = std::get_if<HandOff>(&request)) {
        const Document* document = sync.open ? sync.open->state.document_at(yes->artifact_path) : nullptr;
        return document == nullptr ? ArtifactId() : document->id;
    }
    const auto named = []<typename Kind>(const Kind& command) -> ArtifactId {
        if constexpr (std::derived_from<Kind, GateCommand>) {
            return command.artifact_id;
        } else {
            return {};
        }
    };
    return std::visit(named, request);
}

bool waits_for_edit(const SyncState& sync, const Outgoing& gate_command) {
    return edit_ahead_of(sync, gate_command) != nullptr;
}

void drop_stuck_gate_commands(SyncState& sync) {
    std::vector<CommandId> stuck;
    for (const Outgoing& gate_command : sync.outbox) {
        const Outgoing* edit = gate_command.status == Status::waiting ? edit_ahead_of(sync, gate_command) : nullptr;
        if (edit == nullptr) continue;
        if (edit->is_refused() ||
            ((sync.network.paused || sync.network.held_sessions.contains(gate_command.session_id)) &&
             is(Offline::refused, gate_command.command.request)))
            stuck.push_back(gate_command.command.id);
    }
    if (stuck.empty()) return;
    sync.notice = Phrase{"Your last change to the document is not saved yet. Try again once it is.",
                         "你对文档的最后一次修改还没有保存。请保存后再试。"};
    std::erase_if(sync.outbox, [&](const Outgoing& each) { return std::ranges::contains(stuck, each.command.id); });
}

}  // namespace stemma::app
