#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compare/redline.hpp"
#include "lineage/accepted.hpp"
#include "sync/update_context.hpp"
#include "ui/markdown/marks.hpp"

// What others have changed in a document since this person last accepted its text.
namespace stemma::app {

/// The changes of the document on screen, worked out once for each pair of texts.
struct ShownChanges {
    /// What is next to do. A long text takes a frame for each step, and until the last the redline is out of date.
    enum class Step { compare, credit, done };

    std::string key;  ///< The document's in the store.
    VersionId head;
    std::size_t head_bytes = 0;
    std::optional<Accepted> source;  ///< What `accepted` came from.
    std::string accepted;
    bool has_moved = false;  ///< The head has, since `accepted` was last stored.
    Step step = Step::done;
    Redline redline;
    VersionId redline_id;
    std::vector<std::string> makers;  ///< For each change.

    markdown::MarkSet marks;
    std::optional<bool> marks_deletions;  ///< Missing until `marks` are those of `redline`.

    std::size_t current = 0;
    bool is_chosen = false;  ///< By the person, so it stays the current one until they scroll it away.
    bool reveals = false;
    std::optional<std::size_t> pointed;
    ui::Rect buttons;  ///< Of the one that is pointed at.

    void take(Redline made);
    /// `made` is the redline without that change.
    void settle(std::size_t index, Redline made);
};

struct ChangesState {
    std::map<std::string, Accepted> accepted;  ///< By key in the browser's store.
    std::set<std::string> unsaved;
    ShownChanges shown;
};

/// Stores what is `unsaved`.
struct SaveAccepted {};

/// A hand edit that takes back one change.
struct UndoChange {
    ArtifactId artifact_id;
    VersionId head;
    Hunk hunk;
    std::size_t index = 0;  ///< Among the changes that are shown.
};

[[nodiscard]] std::string accepted_key(const SessionId& session_id, const ArtifactId& artifact_id);

void update(ChangesState& state, UpdateContext& ctx, const Action& action);

}  // namespace stemma::app
