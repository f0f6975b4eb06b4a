#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/comments/threads.hpp"
#include "features/editing/editor.hpp"
#include "ui/virtual_list.hpp"

// The threads on one idea or document. Its pane says where they are drawn; `ShowComment` opens one from elsewhere.
namespace stemma::app {

inline constexpr std::array<std::string_view, 2> comment_keys{"Mod+Shift+M", "Mod+Alt+m"};
inline constexpr std::string_view next_comment_key = "F8";
inline constexpr std::string_view previous_comment_key = "Shift+F8";

/// The `@name` that is being typed, and the members that it could stand for.
struct MentionPicker {
    std::string field;  ///< The key of its draft.
    Passage word;       ///< After the `@`.
    std::vector<std::string> names;
    std::size_t marked = 0;
};

/// The dialog that lists them all.
struct CommentList {
    ui::VirtualList rows;
    bool shows_resolved = false;
};

struct CommentsState {
    /// Where focus is to go, as soon as that is drawn.
    enum class Focus : std::uint8_t { stays, thread, field, text };

    Threads threads;
    std::string active;  ///< The key of the one that is shown whole.
    Focus focus = Focus::stays;
    bool reveals = false;  ///< The pane is to bring the active one's passage into sight.
    std::optional<CommentList> list;
    MentionPicker mention;
    std::string problem;  ///< Why what was written for the active one cannot be sent.

    void activate(std::string key, Focus wanted = Focus::stays);
};

struct CommentContext : PaneContext {
    const Artifact& artifact;
    const EditorState& editor;
    CommentsState& state;

    [[nodiscard]] const OpenSession& open() const { return *sync.open; }
    [[nodiscard]] bool is_on_idea() const { return open().state.find_idea(artifact.id) != nullptr; }
};

/// Call it before the rest, in each pass. Unless it `follows_typing`, the threads are placed in the head, so that a
/// keystroke costs nothing.
void follow_comments(const CommentContext& ctx, bool follows_typing = true);

/// Starts a comment on a passage of the text on screen, or on the title if that is empty.
void begin_comment(const CommentContext& ctx, Passage passage);

enum class ThreadSetting : std::uint8_t { margin, sheet, list };
/// A thread, or the form of an unsent comment. It takes the next place in the column.
void thread_card(const CommentContext& ctx, const ThreadEntry& entry, ThreadSetting setting);

/// "3 comments"
[[nodiscard]] std::string count_comments(std::size_t count);
/// Opens the list. Nothing while there are no threads.
void comments_button(const CommentContext& ctx);
/// Nothing unless there are comments that this person can send to the model.
void send_comments_button(const CommentContext& ctx);
void send_comments(const CommentContext& ctx, std::vector<CommentId> ids);
/// The dialog, while it is open.
void comment_list(const CommentContext& ctx);

/// Whether a click of this pass was on a node or on anything in it. Ask once the node has been added.
[[nodiscard]] bool clicked_within(const ui::Ui& ui, ui::NodeId id);

}  // namespace stemma::app
