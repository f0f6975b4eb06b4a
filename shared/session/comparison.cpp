#include "session/comparison.hpp"

#include <algorithm>

namespace stemma {

const ComparisonCell* IdeaComparison::find_cell(const ArtifactId& option, const CriterionId& criterion) const {
    for (const ComparisonCell& cell : cells) {
        if (cell.artifact_id == option && cell.criterion_id == criterion) return &cell;
    }
    return nullptr;
}

void IdeaComparison::apply(const IdeaComparison& change) {
    id = change.id;
    question = change.question;
    options = change.options;
    criteria = change.criteria;
    std::erase_if(cells, [&](const ComparisonCell& cell) {
        return change.find_cell(cell.artifact_id, cell.criterion_id) != nullptr ||
               !std::ranges::contains(options, cell.artifact_id) ||
               !std::ranges::contains(criteria, cell.criterion_id, &Criterion::id);
    });
    for (const ComparisonCell& cell : change.cells) {
        if (!cell.text.empty()) cells.push_back(cell);
    }
}

}  // namespace stemma
