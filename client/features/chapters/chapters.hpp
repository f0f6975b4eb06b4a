#pragma once

#include <map>
#include <optional>
#include <string>

#include "chapters/plan.hpp"
#include "features/navigation/pane_context.hpp"
#include "ui/widgets.hpp"

// A story's manuscript in the Document tab: the list of its chapters, and the line that leads from one to the next.
namespace stemma::app {

struct ChaptersState {
    bool shows_list = false;
    /// A chapter's new title, or its new position, as it is being typed.
    struct Form {
        ArtifactId artifact_id;
        bool moves = false;
        std::string text;
    };
    std::optional<Form> form;

    // What views have worked out from the open session.
    std::optional<std::uint64_t> plan_revision;
    ChapterPlan plan;
    std::map<Fingerprint, std::size_t> word_counts;
};

struct ShowChapters {
    bool open = true;
};

void update(ChaptersState& state, UpdateContext& ctx, const Action& action);

/// Whether the open session is a story, or has chapters all the same.
[[nodiscard]] bool may_have_chapters(const SyncState& sync);
/// Whether it has any, written or planned.
[[nodiscard]] bool has_chapters(const SyncState& sync, ChaptersState& state);
[[nodiscard]] const ChapterPlan& plan_of(const OpenSession& open, ChaptersState& state);
[[nodiscard]] std::size_t word_count_of(const OpenSession& open, const Document& chapter, ChaptersState& state);
[[nodiscard]] std::string spell_words(std::size_t count);

[[nodiscard]] bool may_write_chapter(const SyncState& sync);
/// `planned` is its place in the outline, or 0 for the next.
void write_chapter(const PaneContext& ctx, std::size_t planned);
void write_next_button(const PaneContext& ctx, bool is_primary);

/// The way to the list of a story that has no chapters yet. Returns whether it was pressed.
bool chapters_button(const PaneContext& ctx, ui::ButtonKind kind);
/// For a document's summary card: where a chapter stands and how long it is, or an outline's way to its chapters.
void chapter_line(const PaneContext& ctx, const Document& document, ChaptersState& state);
void chapter_list(const PaneContext& ctx, ui::Rect box, ChaptersState& state);

}  // namespace stemma::app
