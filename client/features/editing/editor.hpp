#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "features/navigation/pane_context.hpp"
#include "ui/widgets.hpp"

// What ideas and documents share: typing in place, AI edits, locks and the marks of their history.
namespace stemma::app {

/// Part of a body. With no text, all of it.
struct Excerpt {
    std::string text;
    std::size_t start = 0;  ///< In UTF-8 bytes.
    VersionId version_id;
};

/// What `SourceEditor` remembers while it is open.
struct SourceState {
    ui::NodeId id = 0;  ///< Of its node, once the browser has been given the text.
    std::size_t caret = 0;
    bool is_loading = false;
    bool has_failed = false;  ///< The library could not be fetched, so a plain field takes its place.
    bool is_ahead = false;    ///< The text has a keystroke whose version the edit session has yet to name.
    std::optional<std::string> stale_body;  ///< What the browser has, if another text has taken its place here.
    std::optional<double> typed_ms;
    std::optional<double> store_due_ms;

    // As they were last sent or seen, so that nothing is done twice.
    std::optional<ui::SourceSettings> settings;
    std::string marks_stamp;
    std::vector<ui::SourceMark> marks;
    std::string caret_mark;
    std::pair<VersionId, Passage> selected;
    std::pair<VersionId, VersionId> tried_merge;
};

/// What a pane remembers of one artifact from frame to frame.
struct EditorState {
    VersionId version_id;
    Content text;

    std::optional<std::uint64_t> revision;  ///< When the next three were worked out.
    std::string chain;
    bool conflicted = false;
    bool task_failed = false;  ///< The last task did, and the head has not changed since.

    TaskId dismissed_task;
    VersionId dismissed_defect;    ///< Its version.
    Excerpt selection;             ///< It outlasts the field's focus, so that a button can act on it.
    std::optional<Excerpt> scope;  ///< Of the AI edit whose form is open.
    ui::NodeId ai_button = 0;
    SourceState source;
};

/// That part of the body on screen, without the white space around it.
[[nodiscard]] Excerpt excerpt_at(const EditorState& state, Passage place);

/// One artifact in one pass. Each part takes the next place in the current row or column.
class Editor {
public:
    Editor(const PaneContext& ctx, const Artifact& artifact, EditorState& state);

    ui::FieldResult title_field(std::string_view name, const ui::FieldOptions& options);
    ui::FieldResult body_field(std::string_view name, const ui::FieldOptions& options);
    /// Call once after the fields, if there are any. Ends the edit session when none has focus, and forgets the
    /// selection when the person has left `surface`, the node at `box`.
    void watch_focus(ui::NodeId surface, ui::Rect box);

    /// The status, with the chain as its tooltip.
    void status();
    /// Names whoever made the head by hand, if that was someone else.
    void last_editor();
    /// For a row: undo, History, the selection's lock and Edit with AI. While `quiet`, the first two are drawn
    /// only after an AI edit. In a cramped row the last has no label.
    void buttons(bool quiet, bool is_cramped = false);
    /// For a column: the locks, whatever went wrong, and the AI edits that are running.
    void notices();
    /// For a column: the AI edit's form, while it is open.
    void ai_form(const ui::BodyRef& lead = {});

    [[nodiscard]] bool is_title_locked() const;
    void lock_title(const std::string& title);
    void unlock(const TextLock& lock);
    void unlock_title();

private:
    void refresh();
    void take_splice(const Splice& splice);
    void name_typed_text();
    ui::FieldResult field(std::string_view name, std::string Content::* part, const ui::FieldOptions& options);
    void lock_list();
    [[nodiscard]] const TextLock* title_lock() const;
    [[nodiscard]] std::string why_conflicted() const;
    void problems();

    PaneContext ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const Artifact& artifact_;
    EditorState& state_;
    bool has_focus_ = false;
};

}  // namespace stemma::app
