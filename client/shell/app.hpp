#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "features/changes/changes.hpp"
#include "features/commands/commands.hpp"
#include "features/composer/composer.hpp"
#include "features/conversation/conversation.hpp"
#include "features/decisions/decisions.hpp"
#include "features/document/document.hpp"
#include "features/export/export.hpp"
#include "features/foundations/foundations.hpp"
#include "features/given/given.hpp"
#include "features/handoff/handoff.hpp"
#include "features/ideas/ideas.hpp"
#include "features/import/import.hpp"
#include "features/inbox/inbox.hpp"
#include "features/lineage/lineage.hpp"
#include "features/map/map.hpp"
#include "features/notes/notes.hpp"
#include "features/open_file/open_file.hpp"
#include "features/privacy/privacy.hpp"
#include "features/projects/projects.hpp"
#include "features/references/references.hpp"
#include "features/search/search.hpp"
#include "features/sessions/sessions.hpp"
#include "features/settings/settings.hpp"
#include "features/sign_in/sign_in.hpp"
#include "features/sync_status/sync_status.hpp"
#include "features/team/team.hpp"
#include "features/trash/trash.hpp"
#include "features/why/why.hpp"

namespace stemma::app {

/// All that the client remembers. Only the shell sees the whole of it.
struct AppState {
    SyncState sync;
    Navigation nav;
    DraftsState drafts;
    ExportState exports;
    SyncStatusState sync_status;
    TrashState trash;
    InboxState inbox;
    SignInState sign_in;
    TeamState team;
    PrivacyState privacy;
    ImportState import;
    NotesState notes;
    ProjectsState projects;
    SessionsState sessions;
    SearchState search;
    GivenState given;
    ChangesState changes;
    ReferencesState references;
    DecisionsState decisions;
    ProjectDecisions project_decisions;
    FoundationsState foundations;
    WhyState why;
    OpenFileState open_file;
    HandoffState handoff;
    SettingsState settings;
    ComposerState composer;
    ConversationState conversation;
    CommandsState commands;
    VersionsState versions;
    DocumentState document;
    IdeasState ideas;
    LineageState lineage;
    MapState map;
    std::optional<float> side_share;  ///< How much of the page the person has given the side pane.
    std::optional<double> first_session_frame_ms;

    /// Those that have an `update`, in the order in which they see an action.
    [[nodiscard]] auto updated() {
        return std::tie(sync, nav, drafts, exports, sync_status, trash, inbox, sign_in, team, privacy, import, notes,
                        projects, sessions, search, given, changes, references, decisions, project_decisions,
                        foundations, why, open_file, handoff, settings, composer, conversation, commands,
                        document.chapters, map);
    }
};

/// Applies an action. It does no I/O: that is returned, for the platform to run.
[[nodiscard]] Effects update(AppState& app, const Action& action, const IdSource& new_id, Timestamp now);

[[nodiscard]] AppUrl url_of(const AppState& app);

/// Starts the app inside a session that was exported as a web page. `file` is Stemma JSON.
void open_exported_page(AppState& app, std::string_view file);

/// The only part of the page (`Ui::part`) that shows a reply's text while it streams.
inline constexpr std::string_view live_reply_part = "conversation";

/// The whole page.
void shell(ui::Ui& ui, AppState& app, Timestamp now, Actions& actions);

[[nodiscard]] std::string page_title(const SyncState& sync);

}  // namespace stemma::app
