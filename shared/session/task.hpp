#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "lineage/model_edit.hpp"
#include "session/card.hpp"
#include "session/comparison.hpp"
#include "session/document_path.hpp"

namespace stemma {

enum class TaskKind {
    generate,
    edit,
    combine,
    expand,
    propose_merge,
    draft_spec,
    check_implementation,
    compare,
    propose_cards
};
constexpr auto names_of(TaskKind /*unused*/) {
    return std::array{
        "generate", "edit",         "combine", "expand", "propose_merge", "draft_spec", "check_implementation",
        "compare",  "propose_cards"};
}

/// One model call on ideas or a document, outside the conversation. Several may run at once.
struct Task {
    TaskId id;
    TaskKind kind = TaskKind::generate;
    /// What the model is given: none to generate, the head to edit or expand, several to combine or merge.
    std::vector<VersionRef> inputs;
    std::string requirements;        ///< What the person wants; for `generate`, the brief.
    std::string instructions;        ///< What the conversation's model adds to that.
    std::optional<Passage> passage;  ///< The only part of the body that an edit may change.
    std::size_t count = 0;           ///< Of ideas to generate, or of criteria to think of.
    DocType doc_type = DocType::design;
    MessageId message_id;                 ///< The reply whose tool runs it; empty when a button started it.
    std::vector<CommentId> comment_ids;   ///< Those that an edit is to answer.
    CardKind card_kind = CardKind::idea;  ///< Of the ideas that it makes.
    ComparisonId comparison_id;           ///< The table that it fills.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("inputs", self.inputs);
        field("requirements", self.requirements);
        field("instructions", self.instructions);
        field("passage", self.passage);
        field("count", self.count);
        field("doc_type", self.doc_type);
        field("message_id", self.message_id);
        field("comment_ids", self.comment_ids);
        field("card_kind", self.card_kind);
        field("comparison_id", self.comparison_id);
    }
};

/// The collection that a `generate` or `combine` task makes.
[[nodiscard]] inline CollectionId collection_id_of(const AnyId& maker_id) { return derive_id(maker_id, "collection"); }

inline constexpr std::size_t max_ideas_at_once = 50;

}  // namespace stemma
