#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/composer/mention.hpp"
#include "features/navigation/pane_context.hpp"
#include "ui/while_shown.hpp"

namespace stemma::app {

/// A waiting message whose sender has pressed "Take back and edit", until it is known what became of it.
struct TakenBack {
    MessageId message_id;
    std::string content;
    std::vector<AttachedFile> attachments;
    std::vector<PastedPicture> pictures;
    bool is_in_composer = false;
};

/// The dialog that picks the folder in which the model starts its searches.
struct FocusPicker {
    std::string query;
    bool entered = false;  ///< Enter waits for the list that fits the last keystroke.
};

struct ComposerState {
    // These are by session, and under the empty id while none is open.
    std::map<SessionId, std::string> drafts;
    std::map<SessionId, PendingAttachments> attachments;
    std::map<SessionId, std::vector<TakenBack>> taken_back;
    std::map<SessionId, std::vector<std::string>> stored_pictures;  ///< The files of those that the store has.

    PathSuggestions paths;
    ui::WhileShown<Mention> mention;
    std::optional<FocusPicker> focus_picker;
};

struct ShowFocusPicker {
    bool open = true;
};

/// Before whatever has been typed since.
struct PutInComposer {
    SendMessage message;
};

/// Asks the relay to withdraw a waiting message. Its text goes to the composer at once, since the relay erases it and
/// the answer may be lost.
struct TakeBackAndEdit {
    MessageSent message;
    PictureBytes pictures;
};

struct StoreDraftPictures {};

struct DiscardWaitingMessage {
    SessionId session_id;
    MessageId message_id;
};

void update(ComposerState& state, UpdateContext& ctx, const Action& action);
/// The part of `update` that is a message's way back into the composer.
void update_taken_back(ComposerState& state, UpdateContext& ctx, const Action& action);
/// The part that keeps its pictures through a reload.
void update_draft_pictures(ComposerState& state, UpdateContext& ctx, const Action& action);
[[nodiscard]] bool has_pictures_to_store(ComposerState& state, const SessionId& session_id);

/// The message field and its buttons. It takes the next place in the column and grows with the draft.
void composer(const PaneContext& ctx, ComposerState& state);
/// Stands in for it when it has gone: says why, and keeps what was being typed within reach.
void closed_composer(ui::Ui& ui, const SyncState& sync, const ComposerState& state);
/// One line under the composer: what is being read, what that has cost, and by which model.
void context_bar(ui::Ui& ui, const SyncState& sync, Actions& actions);
void focus_dialog(ui::Ui& ui, const SyncState& sync, ComposerState& state, Actions& actions);

}  // namespace stemma::app
