#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "sync/action.hpp"
#include "sync/http.hpp"
#include "sync/store_keys.hpp"
#include "sync/upload.hpp"

// What `update` asks of the browser.
namespace stemma::app {

/// Ends in the action that `then` makes.
struct Fetch : HttpRequest {
    std::function<Action(HttpResponse)> then;
};

/// Ends in `SocketClosed`, with `SocketOpened` and `SocketReceived` before it if it connects.
struct OpenSocket {
    std::string path;
};

struct SendOnSocket {
    std::string text;
};

/// Ends in `RetryDue`.
struct ScheduleRetry {
    int delay_ms = 0;
};

/// Ends in this action, once the browser has had a turn.
struct Defer {
    Action action;
};

/// Changes the address. An `UrlChanged` in return is harmless, and not needed.
struct SetUrl {
    std::string hash;
    bool replace = false;  ///< Leaves no entry in the browser's history.
};

/// Ends in `TypingPaused`.
struct ScheduleTypingPause {
    VersionId version_id;
    int delay_ms = 0;
};

/// Makes this the account that the next page starts with. Ends in `StoreOpened`, and `StoreChanged` may follow.
struct OpenStore {
    AccountId account_id;
};

struct StoreQuery {
    std::string prefix;
    /// If given, only the keys from `first` to `last`.
    std::string first;
    std::string last;
    bool after_frame = false;  ///< It must not hold up what is about to be drawn.
};

/// Ends in the action that `then` makes.
struct ReadStore : StoreQuery {
    std::function<Action(StoreEntries)> then;
};

/// All or nothing. May end in `WriteFailed`.
struct WriteStore {
    StoreEntries writes;
};

/// Also ends the page.
struct EraseStore {
    AccountId account_id;
};

/// Loads the page again, for another account.
struct SwitchAccount {
    AccountId account_id;
};

/// Ends in `SendLockAcquired`.
struct AcquireSendLock {};
struct ReleaseSendLock {};

struct SaveFile {
    std::string name;
    std::string text;
};

struct LoadNewBuild {};

using Effect = std::variant<Fetch, OpenSocket, SendOnSocket, ScheduleRetry, Defer, SetUrl, ScheduleTypingPause,
                            OpenStore, ReadStore, WriteStore, EraseStore, SwitchAccount, AcquireSendLock,
                            ReleaseSendLock, SaveFile, LoadNewBuild, UploadEffect>;
using Effects = std::vector<Effect>;

}  // namespace stemma::app
