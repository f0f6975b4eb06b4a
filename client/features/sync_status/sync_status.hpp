#pragma once

#include <string>

#include "features/drafts/drafts.hpp"

// How this browser stands with the relay.
namespace stemma::app {

/// The dialog that lists what only this browser has.
enum class UnsentDialog { hidden, listed, signing_out };

struct SyncStatusState {
    UnsentDialog unsent = UnsentDialog::hidden;
    bool draft_not_stored = false;
    bool store_trouble_seen = false;
    bool update_ready = false;
    bool update_put_off = false;
};

/// Asks first, and lists whatever is unsent.
struct AskToSignOut {};

/// Saves the text of a refused command as an idea in a new session.
struct KeepAsIdea {
    CommandId command_id;
};

/// A new build of the app has been fetched.
struct UpdateReady {};

struct InstallUpdate {};

void update(SyncStatusState& state, UpdateContext& ctx, const Action& action);
void connection_indicator(ui::Ui& ui, const SyncState& sync);
/// A line that says how many sessions are still to be copied to this browser, once that has taken a moment. It takes
/// its room from the foot of `box`.
void copying_note(ui::Ui& ui, const SyncState& sync, ui::Rect& box);
/// Banners for being offline, refusals that no pane shows, a restored relay, the store's trouble and a new build.
void sync_notices(ui::Ui& ui, const SyncState& sync, SyncStatusState& state, Actions& actions);

/// For one diverged copy or, without a name, for all.
void put_back_button(ui::Ui& ui, const SyncState& sync, const std::string& name, Actions& actions);

/// What the relay does not have; or the question before signing out, which lists the same and the `drafts`.
void unsent_dialog(ui::Ui& ui, const SyncState& sync, SyncStatusState& state, FormDrafts drafts, Actions& actions);

}  // namespace stemma::app
