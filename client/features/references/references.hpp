#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "features/navigation/pane_context.hpp"
#include "features/references/code_lines.hpp"
#include "references/reference.hpp"

// What the relay has found for the open session's documents, and the reference that the person has opened.
namespace stemma::app {

/// An answer is kept by what each reference claims and not by its place, so it holds for an edited text too.
struct KnownReferences {
    std::map<std::string, ResolvedReference> by_claim;
    std::optional<std::string> base;
    std::uint64_t revision = 0;  ///< Grows with each answer.

    std::set<std::string> asked;
    std::uint64_t asked_in = 0;  ///< `ReferencesState::epoch`.
    std::string request_id;      ///< Of the one in flight.
};

/// What the code pane asks the relay for.
struct CodeQuery {
    ReferenceTarget target;
    std::string commit;  ///< Empty for the working tree.
    std::string since;

    bool operator==(const CodeQuery&) const = default;
};

struct OpenedReference {
    SessionId session_id;
    ArtifactId artifact_id;
    ResolvedReference reference;
    std::string base;
    bool is_revealed = true;  ///< If not, the document has yet to scroll to it.
    ui::NodeId opener = 0;    ///< Focus goes back there.

    std::size_t wrong_count = 0;  ///< In its document.
    std::size_t target = 0;
    std::vector<std::string> trail;  ///< What has been opened from a folder's list.
    std::optional<CodeQuery> asked;
    std::uint64_t asked_in = 0;
    std::optional<Result<CodePage>> page;
    CodeLines lines;

    /// Nothing if it has no code to show.
    [[nodiscard]] std::optional<CodeQuery> query() const;
};

struct ReferencesState {
    std::uint64_t epoch = 1;  ///< Grows whenever the code or a base may have changed.
    std::map<ArtifactId, KnownReferences> documents;
    std::optional<OpenedReference> opened;
};

/// Without a `body`, of the head as the relay has it.
struct AskReferences {
    ArtifactId artifact_id;
    std::set<std::string> claims;
    std::optional<std::string> body;
};

/// Also opens its session and its document, if they are not shown.
struct OpenReference {
    SessionId session_id;
    ArtifactId artifact_id;
    ResolvedReference reference;
    std::string base;
    bool reveals = false;
    ui::NodeId opener = 0;
};

struct CloseReference {};

/// The next one after that which is open, or else the first.
struct OpenWrongReference {
    ArtifactId artifact_id;
    ui::NodeId opener = 0;
};

/// Takes the open reference's suggestion, as an edit by hand.
struct MendReference {};

struct LoadCode {};

/// Asks which designs and decisions name a file or a symbol. Without a name, the person types one.
struct ExplainCode {
    std::string name;
};

void update(ReferencesState& state, UpdateContext& ctx, const Action& action);

/// Those of `written` that the relay has an answer for, and that are worth showing.
[[nodiscard]] std::vector<ResolvedReference> with_answers(const std::vector<Reference>& written,
                                                          const KnownReferences& known);
/// Of those that make the same claim as `wanted`, the nearest to it. Null if there is none.
[[nodiscard]] const ResolvedReference* nearest_like(const std::vector<ResolvedReference>& references,
                                                    const Reference& wanted);

/// Whether the open reference has code that this person may see.
[[nodiscard]] bool shows_code(const SyncState& sync, const ReferencesState& state);
void code_pane(const PaneContext& ctx, ui::Rect box, ReferencesState& state);
/// The same over the whole page, where there is no room beside the document.
void code_sheet(const PaneContext& ctx, ReferencesState& state);

}  // namespace stemma::app
