#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "features/editing/source_editor.hpp"
#include "features/references/references.hpp"
#include "ui/markdown/reader.hpp"

namespace stemma::app {

/// What a document's pane remembers of its references.
struct ReferenceMarksState {
    VersionId version_id;
    std::vector<Reference> written;
    std::set<std::string> claims;
    bool is_fresh = false;  ///< The relay has been asked since the pane was shown.

    std::string stamp;                      ///< Of what the next three were made from.
    std::vector<ResolvedReference> marked;  ///< A mark's key names its index here.
    markdown::MarkSet marks;
    std::size_t wrong_count = 0;

    std::string near_caret;  ///< The key of the wrong one on the editor's line.
    Passage place_near_caret;
};

/// A document's references in one pass, as it is read or as it is typed.
class ReferenceMarks {
public:
    ReferenceMarks(const PaneContext& ctx, const Document& document, const EditorState& editor,
                   ReferenceMarksState& state, ReferencesState& references);

    /// Before the page is shown. Gives the marks for it, which are none until a frame has had room for finding them.
    [[nodiscard]] markdown::MarkSet& for_page(markdown::Reader& reader);
    /// After it.
    void follow_press();
    /// For a row: leads to the wrong references, if there are any.
    void wrong_button();
    /// Takes the foot of `box` for the open reference, if that has no code to show. Call what it gives after the page.
    [[nodiscard]] ui::Body reserve_note(ui::Rect& box);

    /// Adds the marks to the editor's options.
    void for_source(SourceOptions& options);
    /// As `reserve_note`, for a wrong reference on the line that is being typed.
    [[nodiscard]] ui::Body reserve_note(ui::Rect& box, SourceEditor& source);

private:
    [[nodiscard]] std::string stamp() const;
    void refresh();
    void ask_if_due();
    void make_marks();
    [[nodiscard]] const ResolvedReference* marked_as(std::string_view key) const;
    [[nodiscard]] OpenedReference* opened() const;
    void open(const ResolvedReference& reference);
    void close();
    void find_near_caret(const ui::SourceView& view);
    [[nodiscard]] ui::Body reserve(ui::Rect& box, ui::Body contents, bool closes);

    PaneContext ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const Document& document_;
    const EditorState& editor_;
    ReferenceMarksState& state_;
    ReferencesState& references_;
    KnownReferences& known_ = references_.documents[document_.id];
};

}  // namespace stemma::app
