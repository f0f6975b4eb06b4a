#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "features/navigation/app_url.hpp"
#include "search/search_hit.hpp"
#include "sync/update_context.hpp"

namespace stemma::app {

/// An action for a view to carry out, such as moving focus. It waits until that view is shown.
enum class UiRequest : std::uint8_t { none, focus_message, focus_search, generate_ideas, add_idea, begin_closing };

struct UiRequestDone {
    UiRequest request = UiRequest::none;
};

/// A search result that the person has picked.
struct ShownMatch {
    SearchHit hit;
    std::string term;
};

/// Where the person is in the open session. It starts afresh with each one.
struct Navigation {
    Pane pane = Pane::conversation;
    std::optional<Tab> tab;     ///< Of the side pane, which is closed without one.
    bool whole_window = false;  ///< The document has it, until another pane or tab is asked for.
    ArtifactId shown_document;
    ArtifactId shown_lineage;  ///< An idea or a document; empty for the whole session.

    // A view goes to each of these, and then clears it with an empty action, such as `ShowIdea{}`.
    ArtifactId shown_idea;
    MessageId shown_message;
    CommentId shown_comment;
    std::optional<std::string> shown_location;
    std::string shown_anchor;
    std::optional<ShownMatch> shown_match;
    UiRequest request = UiRequest::none;

    CommentId awaited_comment;  ///< It is shown once the session has it.
};

struct GoTo {
    AppUrl url;
};

struct ShowPane {
    Pane pane = Pane::conversation;
};

/// No tab closes the side pane.
struct ShowTab {
    std::optional<Tab> tab;
};

/// Opens the side pane on a tab. Unlike `ShowTab`, it leaves a narrow window where it is.
struct OfferTab {
    Tab tab = Tab::ideas;
};

/// Opens the side pane on the tab that has most to show.
struct ShowSidePane {};

struct ToggleSidePane {};

/// Gives the document the whole window, or brings the conversation back.
struct ToggleWholeWindow {};

struct ShowDocument {
    ArtifactId artifact_id;
};

/// An empty id shows the whole session's lineage.
struct ShowLineage {
    ArtifactId artifact_id;
};

/// Opens the Ideas tab at a card, ready for typing.
struct ShowIdea {
    ArtifactId artifact_id;
};

struct ShowMessage {
    MessageId message_id;
};

/// A heading of the shown document.
struct ShowAnchor {
    std::string anchor;
};

/// Opens a thread, beside its document or on its card.
struct ShowComment {
    CommentId comment_id;
    SessionId session_id;  ///< Empty for the open session.
};

/// The place in the shown document that a finding names. Without one, says that it has been reached.
struct ShowLocation {
    std::optional<std::string> location;
};

/// Opens a result's session at its match. Without one, says that it has been reached.
struct ShowMatch {
    std::optional<ShownMatch> match;
};

void update(Navigation& nav, UpdateContext& ctx, const Action& action);
/// Without the screens and dialogs, which the shell adds.
[[nodiscard]] AppUrl url_of(const Navigation& nav, const SyncState& sync);

}  // namespace stemma::app
