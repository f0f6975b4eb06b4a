#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "features/comments/comments.hpp"
#include "features/document/finding_places.hpp"
#include "features/document/page.hpp"
#include "features/editing/source_editor.hpp"
#include "features/sign_off/sign_off.hpp"

namespace stemma::app {

struct DocumentPaneState;

struct DocumentNotesState {
    CommentsState comments;
    SignOffState sign_off;
    FindingPlaces findings;
    markdown::MarkSet marks;
    std::string marks_stamp;
    Margin source_margin;
    std::string caret_mark;
    float active_top = 0;  ///< Where the active note last stood beside the editor.
};

/// A document's threads and findings in one pass: their marks in the page or the editor, the margin or the sheet in
/// which they are read, and the bar under it all.
class DocumentNotes {
public:
    DocumentNotes(const ReviewContext& ctx, DocumentPaneState& pane, SourceEditor& source);

    /// Takes the foot of `box` for the bar, and for the sheet or the review's panel. `text` fills the rest.
    void show(ui::Rect box, const std::function<void(ui::Rect)>& text);
    /// Call it before the page is shown.
    void add_to_page();
    /// Shows the editor, with the marks and the margin.
    void show_source(SourceOptions options);
    /// For a row, while text is selected in the editor.
    void comment_button();

private:
    struct Stop {
        std::size_t offset = 0;
        const std::string* key = nullptr;
    };

    void refresh(ui::Rect box);
    void follow_keys();
    void follow_page();
    void follow_editor();
    void comment_on_selection();
    [[nodiscard]] std::vector<Stop> stops() const;
    void step(bool forwards, bool among_findings = false);
    void step_buttons();
    void reveal_active();
    void note(const std::string& key);
    void source_margin(ui::Rect box);
    void sheet(ui::Rect& box, const ThreadEntry& entry, const ui::BodyRef& before);
    [[nodiscard]] std::span<const FindingPlaces::Finding> findings() const;
    [[nodiscard]] bool has_notes() const { return comments_.threads.has_marked() || !findings().empty(); }

    const ReviewContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    DocumentPaneState& pane_;
    DocumentNotesState& state_;
    CommentsState& comments_ = state_.comments;
    CommentContext comment_ctx_;
    SourceEditor& source_;
    bool is_in_editor_ = false;
    bool has_margin_ = false;
    bool shows_findings_ = false;
    std::string active_at_start_ = comments_.active;
    bool is_note_clicked_ = false;
};

}  // namespace stemma::app
