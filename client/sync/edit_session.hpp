#pragma once

#include "sync/sync_actions.hpp"
#include "sync/update_context.hpp"

// Typing in an idea or a document, from the first keystroke until the relay has it.
namespace stemma::app {

void type_into(UpdateContext& ctx, const TypeInto& typed);
void type_splice(UpdateContext& ctx, const TypeSplice& typed);
/// Whether `text` is long enough for the splice.
[[nodiscard]] bool fits(const Splice& splice, std::string_view text);
/// The `Edit` that would carry what has been typed.
[[nodiscard]] Outgoing draft_of(const EditSession& edit_session);
/// Sends what has been typed, if anything; the edit session goes on from there.
void send_edit(UpdateContext& ctx);
void end_edit_session(UpdateContext& ctx);
void on_typing_paused(UpdateContext& ctx, const TypingPaused& pause);
/// An edit that was typed on top of a refused one takes its place.
void supersede_refused_edits(SyncState& sync);
/// After every action: brings the edit session, and its draft in the store, into line with the rest of the state.
void reconcile_edit_session(UpdateContext& ctx);

}  // namespace stemma::app
