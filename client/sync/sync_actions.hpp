#pragma once

#include <optional>
#include <string>

#include "lineage/locks.hpp"
#include "sync/state.hpp"

namespace stemma::app {

// What a person asks for, through a view.

struct SignIn {
    std::string token;  ///< The token, or the whole address that the relay printed.
};

struct SignOut {};

struct NewSession {};

/// For the open session, which must not have begun, and for the next new one.
struct ChoosePlaybook {
    std::string name;
};

struct OpenSessionById {
    SessionId id;
};

/// Any command: `SendMessage`, `StopTurn`, `Review`, `HandOff`, `RenameSession`...
struct Submit {
    CommandPayload request;
    SessionId session_id;  ///< Empty for the open session, which is made first if there is none.
    CommandId
        command_id;  ///< Empty for a fresh one. A view picks it when it must know the version that an `Edit` makes.
};

/// Sends a refused command again.
struct Resend {
    CommandId command_id;
};

/// Also takes back a command that is still waiting.
struct DiscardRefused {
    CommandId command_id;
};

/// Tries the relay now, if it is out of reach.
struct Reconnect {};

/// A keystroke in a plain field of an idea or a document.
struct TypeInto {
    ArtifactId artifact_id;
    VersionId shown_version;  ///< What the fields held before it, which the head may have left since.
    Content shown_text;
    Content text;
    bool composing = false;
};

/// A keystroke in the source editor.
struct TypeSplice {
    ArtifactId artifact_id;
    std::optional<VersionText> shown;  ///< What the editor held before it. Given only to begin an edit session.
    std::optional<Splice> splice;      ///< Without one, the edit session only begins.
};

struct EndEditSession {};

struct ShowNotice {
    std::string text;
};

struct DismissNotice {};

/// A diverged log or diverged notes; without a name, all of them.
struct PutWorkBack {
    std::string name;
};

/// With a clash resolved.
struct SaveDivergedNotes {
    std::string name;
    std::string text;
    std::string base;
};

struct CloseDivergedNotes {};

struct DiscardDivergedNotes {
    std::string name;
};

struct ExportDivergedLog {
    std::string log_name;
};

struct DiscardDivergedLog {
    std::string log_name;
};

// What the browser reports.

/// The first action.
struct PageLoaded {
    AccountId last_account;  ///< Whoever was last signed in here, if anyone.
    Browser browser;
};

/// The second action, and again each time the address changes. `hash` includes the `#`.
struct UrlChanged {
    std::string hash;
};

struct SocketOpened {};

struct SocketReceived {
    std::string text;
};

struct SocketClosed {};

struct RetryDue {};

struct TypingPaused {
    VersionId version_id;
};

struct StoreOpened {
    std::optional<StoreEntries> entries;  ///< Its index; missing if the browser allows no store.
};

/// By another tab.
struct StoreChanged {
    StoreEntries writes;
};

struct WriteFailed {};

struct SendLockAcquired {};

// What sync tells the features, in the middle of an update.

/// Another session is open, or none.
struct SessionChanged {};

struct ProjectChanged {};

/// The open session has folded one more of the relay's events.
struct EventConfirmed {
    const EventPayload& payload;
};

/// The relay has news of what needs this person.
struct InboxChanged {};

/// The list of sessions is as the relay has it.
struct FeedCaughtUp {};

/// Comes after every other action, once the outbox and the open session have caught up with that.
struct UpdateFinished {};

}  // namespace stemma::app
