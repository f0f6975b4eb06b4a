#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "features/drafts/submission.hpp"
#include "features/navigation/pane_context.hpp"
#include "features/review/comparison.hpp"
#include "sync/shown_text.hpp"
#include "ui/markdown/reader.hpp"
#include "ui/widgets.hpp"

// What the conversation and the Document tab say about a document's review and its file.
namespace stemma::app {

/// One of the open session's documents, in one pass.
struct ReviewContext : PaneContext {
    const Document& document;

    [[nodiscard]] const SessionState& session() const { return sync.open->state; }
    [[nodiscard]] Gate gate() const { return shown_gate(sync, document); }
    [[nodiscard]] std::string body_of(const VersionId& version_id) const {
        return sync.open->content_of(document, document.graph.at(version_id)).body;
    }
    /// Each step names the version on screen, so that the relay refuses it if the text has changed since.
    [[nodiscard]] GateCommand as_shown() const {
        return {.artifact_id = document.id, .version_id = shown_version(sync, document)};
    }

    /// A button that sends a command, and so is disabled while one is on its way.
    [[nodiscard]] bool press(std::string_view label, ui::ButtonOptions options = {}) const {
        options.disabled = options.disabled || sync.awaits_relay();
        return ui::button(ui, label, options);
    }
};

/// Its title, its path and the state of its gate, with `controls` beside them.
void document_heading(const ReviewContext& ctx, const ui::BodyRef& controls = {}, const ui::BodyRef& beside_badge = {});

/// In the reader's language: what code finds is stored in English, for models and records.
[[nodiscard]] std::string description_of(const Document& document, const Issue& issue);

struct FindingsOptions {
    std::size_t first_part = 0;  ///< They take the row's text parts from here on.
    /// What stands under a finding, given its index in the gate's issues.
    std::function<void(std::size_t)> controls;
    std::span<const std::size_t> left_out;  ///< Indexes of those that are shown elsewhere.
    std::optional<std::size_t> only;        ///< Shows this one and nothing else.
};
/// The reviewer's summary and issues, the gravest first; then what was fixed since the review before.
void findings(const ReviewContext& ctx, markdown::Reader& reader, const Gate& gate, const FindingsOptions& options);
[[nodiscard]] bool has_findings(const Gate& gate);
/// "2 blockers · 1 note"
[[nodiscard]] std::string count_findings(const Gate& gate);

/// Warns that the review was skipped or gave no verdict, if so. Returns whether the person asked to try it again.
[[nodiscard]] bool review_warning(const ReviewContext& ctx, markdown::Reader& reader, std::size_t part);

/// Why a document that has been through the gate is unreviewed again.
[[nodiscard]] std::string why_unreviewed(const ReviewContext& ctx);

/// What the reviewer is reading, with a button that stops it and then any `controls`.
void running_review(const ReviewContext& ctx, const ui::BodyRef& controls = {});

/// False while another AI edit of it runs, or a hand edit has been refused.
[[nodiscard]] bool takes_ai_edit(const ReviewContext& ctx);
/// Has the model make a version without these faults, and shows the document while it does.
void fix_button(const ReviewContext& ctx, std::string_view label, const std::vector<Issue>& issues,
                ui::ButtonKind kind = {});
/// The same for all of the gate's blockers. Draws nothing if it has none.
void fix_blockers_button(const ReviewContext& ctx, const Gate& gate);

/// The save in another editor that made the head, if one did.
[[nodiscard]] const Version* edit_on_disk(const Document& document);
/// Beside a verdict it would read as a change that came after it.
[[nodiscard]] const Version* unreviewed_edit_on_disk(const ReviewContext& ctx);

/// For a column: why the file is not being written, and the person's choices. Nothing if all is well.
/// With a `comparison`, it also offers to show the two texts.
void file_sync_warnings(const ReviewContext& ctx, Comparison* comparison = nullptr);

struct ReviewPanelState {
    markdown::Reader reader;
    markdown::Reader margin_reader;
    ReviewId review_id;           ///< Whose findings the rest is about.
    std::optional<bool> is_open;  ///< Missing until the person has opened or closed it.
    bool hides_blockers = false;  ///< It is closed and some are not in the margin, or a thread has its place.
    std::optional<std::size_t> dismissing;
    std::string reason;
    Submission dismissal;
};

/// Whose findings the Document tab shows. They stay while they are being fixed, until a verdict replaces them.
[[nodiscard]] Gate listed_findings(const ReviewContext& ctx);

/// Those of the listed findings that stand in the margin.
struct FindingsElsewhere {
    std::vector<std::size_t> indexes;
    std::function<void()> show_next;
};

/// What the review found, and what can be done about it. Takes the foot of `box`, and nothing of it when there is
/// nothing to say. `before` fills what is left, and comes first for Tab.
void review_panel(const ReviewContext& ctx, ui::Rect& box, ReviewPanelState& state, Comparison& comparison,
                  const ui::BodyRef& before, const FindingsElsewhere& elsewhere);
/// One of the listed findings, with what can be done about it, for the margin.
void finding_note(const ReviewContext& ctx, ReviewPanelState& state, Comparison& comparison, std::size_t index);

}  // namespace stemma::app
