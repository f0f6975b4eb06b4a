#pragma once

#include <optional>
#include <string>

#include "sync/update_context.hpp"
#include "ui/while_shown.hpp"
#include "ui/words.hpp"

namespace stemma::app {

/// A question about one session that waits for its answer.
struct SessionDialog {
    enum class Kind { rename, remove };

    Kind kind = Kind::rename;
    SessionId session_id;
    std::string title;
    bool is_remembered = false;  ///< Its decisions stand for the project.
};

struct SessionsState {
    ui::WhileShown<std::optional<SessionDialog>> dialog;
    SessionId last_focused;  ///< Its row stays in the mirror, however far it is scrolled away.
};

struct DeleteSession {
    SessionId id;
};

void update(SessionsState& state, UpdateContext& ctx, const Action& action);
/// For a column: the project's sessions, under a heading for each day.
void session_list(ui::Ui& ui, const SyncState& sync, SessionsState& state, Timestamp now, Actions& actions);
void session_dialog(ui::Ui& ui, SessionsState& state, Actions& actions);
/// The heading under which a session last active at `time` is listed, by the reader's calendar.
[[nodiscard]] Phrase day_heading(Timestamp time, Timestamp now, int minutes_east_of_utc);

}  // namespace stemma::app
