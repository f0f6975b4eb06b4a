#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/id.hpp"

namespace stemma::app {

/// What a narrow window shows. A wide one shows all three, the last only if a tab is open.
enum class Pane { sessions, conversation, document };

enum class Tab { ideas, document, lineage, map };

/// What the part of an address after `#` names:
///
///     #/s/SESSION[/ideas|document|lineage|map[/ID]]    #/[p/PROJECT/][workflows]
///
/// A query may follow: `beside` for a tab that is open behind the conversation, `full` for a document that has the
/// whole window, `at=ANCHOR` for one of its headings, `comment=ID` for a thread, `sessions` and `settings`.
struct AppUrl {
    SessionId session_id;
    ProjectId project_id;
    bool handoffs = false;
    std::optional<Tab> tab;
    ArtifactId artifact_id;  ///< Shown in `tab`.
    std::string anchor;
    Pane pane = Pane::conversation;
    bool settings = false;
    bool whole_window = false;
    CommentId comment_id;

    bool operator==(const AppUrl&) const = default;
};

/// Leaves out what it does not understand.
[[nodiscard]] AppUrl parse_app_url(std::string_view hash);
[[nodiscard]] std::string format_app_url(const AppUrl& url);

}  // namespace stemma::app
