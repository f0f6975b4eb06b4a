#include <algorithm>
#include <ranges>

#include "features/composer/composer.hpp"
#include "pictures/base64.hpp"
#include "sync/outbox.hpp"

namespace stemma::app {
namespace {

constexpr std::string_view between_drafts = "\n\n";

void put_in_composer(ComposerState& state, UpdateContext& ctx, const SendMessage& send) {
    ctx.dispatch(UiRequest::focus_message);
    std::string& draft = state.drafts[ctx.sync.open->id];
    if (!draft.empty() && !send.content.empty()) draft.insert(0, between_drafts);
    draft.insert(0, send.content);
    PendingAttachments& pending = state.attachments[ctx.sync.open->id];
    std::ranges::copy(send.attachments, std::back_inserter(pending.attachments));
    for (const std::string& path : send.files) pending.add_project_file(path);
    for (const PastedPicture& picture : send.pictures) pending.add_picture(picture);
}

/// False, with nothing changed, if the person has altered the text meanwhile: it is then their draft.
bool take_out_of_composer(ComposerState& state, UpdateContext& ctx, const TakenBack& taken) {
    std::string& draft = state.drafts[ctx.sync.open->id];
    const std::string with_gap = taken.content + std::string(between_drafts);
    if (draft != taken.content && !draft.starts_with(with_gap) && !taken.content.empty()) return false;
    if (!taken.content.empty()) draft.erase(0, with_gap.size());
    std::vector<AttachedFile>& files = state.attachments[ctx.sync.open->id].attachments;
    for (const AttachedFile& file : taken.attachments) {
        const auto same = std::ranges::find_if(
            files, [&](const AttachedFile& each) { return each.name == file.name && each.text == file.text; });
        if (same != files.end()) files.erase(same);
    }
    std::erase_if(state.attachments[ctx.sync.open->id].pictures, [&](const PastedPicture& picture) {
        return std::ranges::contains(taken.pictures, picture.file, &PastedPicture::file);
    });
    return true;
}

void keep_in_composer(ComposerState& state, UpdateContext& ctx, TakenBack& taken, bool wanted) {
    if (taken.is_in_composer == wanted) return;
    if (wanted)
        put_in_composer(state, ctx,
                        {.content = taken.content, .attachments = taken.attachments, .pictures = taken.pictures});
    taken.is_in_composer = wanted || !take_out_of_composer(state, ctx, taken);
}

std::vector<PastedPicture> pictures_of(const TakeBackAndEdit& take) {
    std::vector<PastedPicture> pictures;
    for (const PictureRef& picture : take.message.pictures) {
        const auto found = take.pictures.find(picture.file);
        if (found != take.pictures.end()) pictures.push_back({picture, to_base64(found->second)});
    }
    return pictures;
}

bool is_being_withdrawn(const SyncState& sync, const MessageId& message_id) {
    return std::ranges::any_of(sync.outbox, [&](const Outgoing& outgoing) {
        const auto* withdraw = std::get_if<WithdrawMessage>(&outgoing.command.request);
        return withdraw != nullptr && withdraw->message_id == message_id && !outgoing.is_refused();
    });
}

/// Takes such a text out of the composer again if its message has stayed in the conversation.
void reconcile_taken_back(ComposerState& state, UpdateContext& ctx) {
    const SessionState& session = ctx.sync.open->state;
    std::vector<TakenBack>& all = state.taken_back[ctx.sync.open->id];
    for (auto taken = all.begin(); taken != all.end();) {
        const auto is_in = [&](const auto& messages) {
            return std::ranges::contains(messages, taken->message_id, &MessageRef::id);
        };
        if (is_in(session.queue) || is_in(session.dropped)) {
            // Offline, it is not known whether the relay got the request.
            keep_in_composer(state, ctx, *taken,
                             is_being_withdrawn(ctx.sync, taken->message_id) || ctx.sync.is_offline());
            ++taken;
        } else {
            keep_in_composer(state, ctx, *taken, !is_in(session.messages | std::views::reverse));
            taken = all.erase(taken);
        }
    }
}

}  // namespace

void update_taken_back(ComposerState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const PutInComposer& put) { put_in_composer(state, ctx, put.message); });
    action.on([&](const TakeBackAndEdit& take) {
        const MessageSent& sent = take.message;
        std::vector<TakenBack>& all = state.taken_back[ctx.sync.open->id];
        const auto earlier = std::ranges::find(all, sent.message_id, &TakenBack::message_id);
        keep_in_composer(state, ctx,
                         earlier != all.end()
                             ? *earlier
                             : all.emplace_back(sent.message_id, sent.content, sent.attachments, pictures_of(take)),
                         true);
        submit(ctx, {WithdrawMessage{.message_id = sent.message_id}});
    });
    action.on([&](const DiscardWaitingMessage& discard) {
        std::erase_if(state.taken_back[discard.session_id],
                      [&](const TakenBack& taken) { return taken.message_id == discard.message_id; });
        submit(ctx, {WithdrawMessage{.message_id = discard.message_id}, discard.session_id});
    });
    action.on([&](const UpdateFinished&) {
        if (ctx.sync.has_ready_session()) reconcile_taken_back(state, ctx);
    });
}

}  // namespace stemma::app
