#pragma once

#include <map>
#include <optional>
#include <string>

#include "features/changes/changes.hpp"
#include "features/chapters/chapters.hpp"
#include "features/document/notes.hpp"
#include "features/document/page.hpp"
#include "features/editing/editor.hpp"
#include "features/find/find_bar.hpp"
#include "features/foundations/foundations.hpp"
#include "features/implementation/implementation.hpp"
#include "features/references/reference_marks.hpp"
#include "features/review/review.hpp"
#include "ui/while_shown.hpp"

namespace stemma::app {

/// A finding's place that the text lacks, which is said for a moment.
struct MissingPlace {
    std::string location;
    double until_ms = 0;
};

struct DocumentPaneState {
    enum class Picking { nothing, document, section };
    /// A long document's page is prepared over a few frames before it is shown.
    enum class PageStage { hidden, preparing, shown };

    DocumentPage page;
    PageStage page_stage = PageStage::hidden;
    FindBar find;
    EditorState editor;
    ReferenceMarksState references;
    bool shows_source = false;
    VersionId version_before_editing;
    Picking picking = Picking::nothing;
    DocumentNotesState notes;
    ReviewPanelState review;
    Comparison comparison;
    FoundationNoticeState foundations;
    ImplementationState implementation;
    std::optional<MissingPlace> missing;
};

struct DocumentState {
    ui::WhileShown<DocumentPaneState> pane;
    std::map<ArtifactId, ReadingPlace> reading_places;
    ChaptersState chapters;
    bool hides_blockers = false;  ///< Its review panel did in the last pass, so the conversation lists them.
};

/// The one that was chosen, or else the newest. There must be one.
[[nodiscard]] const Document& shown_document(const SessionState& session, const Navigation& nav);
/// The side pane's Document tab: the head of the shown document, and what its review found. `finds` if Ctrl+F is for
/// this pane.
void document_view(const PaneContext& ctx, ui::Rect box, DocumentState& state, ChangesState& changes,
                   ReferencesState& references, bool finds);

}  // namespace stemma::app
