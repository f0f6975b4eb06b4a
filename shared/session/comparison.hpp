#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"

namespace stemma {

using ComparisonId = TypedId<struct ComparisonTag>;
using CriterionId = TypedId<struct CriterionTag>;

inline constexpr std::size_t max_comparison_tables = 200;
inline constexpr std::size_t max_compared_options = 12;
inline constexpr std::size_t max_criteria = 20;
inline constexpr std::size_t max_criterion_bytes = 200;
inline constexpr std::size_t max_cell_bytes = 2000;
/// In the text of a choice's decision, between the option's name and the reason.
inline constexpr std::string_view reason_separator = " — ";

struct Criterion {
    CriterionId id;
    std::string name;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("name", self.name);
    }
    bool operator==(const Criterion&) const = default;
};

/// How one option does against one criterion.
struct ComparisonCell {
    ArtifactId artifact_id;
    CriterionId criterion_id;
    std::string text;
    bool by_model = false;  ///< Such a cell never replaces a person's.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("criterion_id", self.criterion_id);
        field("text", self.text);
        field("by_model", self.by_model);
    }
    bool operator==(const ComparisonCell&) const = default;
};

/// Cards in a table against criteria. Which of them was chosen is said by the decisions that name it.
struct IdeaComparison {
    ComparisonId id;
    std::string question;
    std::vector<ArtifactId> options;
    std::vector<Criterion> criteria;
    std::vector<ComparisonCell> cells;  ///< Only those that hold something.

    [[nodiscard]] const ComparisonCell* find_cell(const ArtifactId& option, const CriterionId& criterion) const;
    /// Becomes `change`, but keeps each cell that still has its place and that `change` does not name.
    void apply(const IdeaComparison& change);

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("question", self.question);
        field("artifact_ids", self.options);
        field("criteria", self.criteria);
        field("cells", self.cells);
    }
    bool operator==(const IdeaComparison&) const = default;
};

/// A cell as a model wrote it.
struct WrittenCell {
    std::size_t option = 0;  ///< Its place in the task's inputs.
    std::string criterion;
    std::string text;
};

}  // namespace stemma
