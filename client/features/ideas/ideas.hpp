#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "features/comments/comments.hpp"
#include "features/editing/editor.hpp"
#include "features/ideas/card_list.hpp"
#include "features/ideas/card_marks.hpp"
#include "features/ideas/compare_dialog.hpp"
#include "features/ideas/proposals.hpp"
#include "ui/while_shown.hpp"

namespace stemma::app {

struct CardState {
    EditorState editor;
    CommentsState comments;
    std::optional<bool> shows_resting;
    bool ticked = false;
    bool is_typing = false;  ///< One of its fields had focus in the last pass.
    bool expanding = false;  ///< The form that asks what the idea should become is open.
};

struct Card {
    const Idea& idea;
    std::size_t number = 0;
    bool picking = false;  ///< Some card is ticked, so all show their boxes.
    bool moves_up = false;
    bool moves_down = false;
    bool takes_focus = false;  ///< It has been moved, which may have cost it the focus.
    float height = 0;          ///< That of its row, if it is known.
};

CardEvents idea_card(const PaneContext& ctx, const Card& card, CardState& state);
void hidden_card(ui::Ui& ui, const Idea& idea, Actions& actions);
/// An idea that the model is still writing.
void growing_card(ui::Ui& ui, const Content& draft);

/// The three ways to new ideas. What was typed in a dialog is still there when it is opened again.
struct NewIdeas {
    enum class Dialog { none, generate, add, paste };
    Dialog dialog = Dialog::none;
    std::size_t count_choice = 1;
    CardKind kind = CardKind::idea;
    bool was_submitted = false;  ///< Until the pane has made sure that the new cards will be in sight.
    std::string list;            ///< What `listed` was read from.
    std::vector<Content> listed;
    std::string left_out;
};

/// For a row. `prominent` suits an empty pane.
void new_idea_buttons(ui::Ui& ui, NewIdeas& form, bool prominent, bool is_cramped = false);
void new_idea_dialog(const PaneContext& ctx, NewIdeas& form);

/// The form that is open for the ticked cards.
enum class Batch { none, edit, combine };

struct IdeasPaneState {
    CardListState board;
    std::unordered_map<ArtifactId, CardState> cards;
    NewIdeas new_ideas;
    MarksForm marks;
    CompareState compare;
    ProposalsState proposals;
    bool has_opened_filter = false;
    Batch batch = Batch::none;
    TaskId dismissed_generation;
    std::optional<std::size_t> arrivals_seen;
    CollectionId awaited;            ///< The collection that is being written, and brought to the top.
    std::vector<TaskId> expansions;  ///< The tasks that were running in the last pass.
};

struct IdeasState {
    ui::WhileShown<IdeasPaneState> pane;
    // These last while the person is in the session, whichever tab is shown.
    SessionId session_id;
    BoardView view;
    bool shows_filter = false;
};

/// The side pane's Ideas tab: the session's collections and their cards.
void ideas_view(const PaneContext& ctx, ui::Rect box, IdeasState& state);

}  // namespace stemma::app
