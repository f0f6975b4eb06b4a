// Comparing options in a table, and choosing one.

#include <algorithm>

#include <fmt/format.h>

#include "base/find.hpp"
#include "rules/rules.hpp"
#include "session/comparison_cells.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

constexpr std::size_t suggested_criteria = 5;
constexpr std::size_t max_cells = max_compared_options * max_criteria;

std::unexpected<Error> too_large_a_table() {
    return refuse(ErrorCode::too_large,
                  fmt::format("A comparison takes at most {} options and {} criteria. A criterion can have {} bytes, "
                              "and a cell {}.",
                              max_compared_options, max_criteria, max_criterion_bytes, max_cell_bytes));
}

Result<const IdeaComparison*> require_comparison(const SessionState& state, const ComparisonId& id) {
    if (const auto open = require_active_session(state); !open) return propagate(open);
    const IdeaComparison* comparison = state.find_comparison(id);
    if (comparison == nullptr) return refuse(ErrorCode::comparison_not_found);
    return comparison;
}

void add_options(IdeaComparison& comparison, const std::vector<ArtifactId>& ids) {
    for (const ArtifactId& id : ids) {
        if (comparison.options.size() > max_compared_options) return;
        if (!std::ranges::contains(comparison.options, id)) comparison.options.push_back(id);
    }
}

void set_criterion(IdeaComparison& comparison, Criterion criterion) {
    criterion.name = one_line(criterion.name);
    if (criterion.name.empty()) {
        std::erase_if(comparison.criteria, [&](const Criterion& each) { return each.id == criterion.id; });
        return;
    }
    Criterion* known = find_by(comparison.criteria, criterion.id, &Criterion::id);
    (known != nullptr ? *known : comparison.criteria.emplace_back()) = std::move(criterion);
}

void set_cell(IdeaComparison& change, const IdeaComparison& old, ComparisonCell cell) {
    cell.text = normalize_text(trim(cell.text));
    const ComparisonCell* held = old.find_cell(cell.artifact_id, cell.criterion_id);
    const bool stays = held == nullptr ? cell.text.empty() : *held == cell || (cell.by_model && !held->by_model);
    if (!stays && change.find_cell(cell.artifact_id, cell.criterion_id) == nullptr)
        change.cells.push_back(std::move(cell));
}

IdeaComparison without_cells(const IdeaComparison& comparison) {
    return {comparison.id, comparison.question, comparison.options, comparison.criteria};
}

Result<EventPayloads> change_comparison(const DecideContext& ctx, const IdeaComparison& old, IdeaComparison change) {
    if (const auto fits = check_comparison(ctx.state, ctx.context.limits, change); !fits) return propagate(fits);
    return change == without_cells(old) ? EventPayloads{} : EventPayloads{ComparisonChanged{std::move(change)}};
}

/// It has no words of Stemma's, so it is in the language of those who chose.
std::string choice_text(const DecideContext& ctx, const IdeaComparison& comparison, const Idea& option,
                        std::string_view reason) {
    constexpr std::size_t name_bytes = 300;
    const std::string name = excerpt(
        is_blank(option.title()) ? read_content(option, option.graph.head(), ctx.context.log).body : option.title(),
        name_bytes);
    return one_line((comparison.question.empty() ? "" : excerpt(comparison.question, name_bytes) + " → ") + name +
                    (is_blank(reason) ? "" : std::string(reason_separator).append(trim(reason))));
}

}  // namespace

Result<> check_comparison(const SessionState& state, const Limits& limits, const IdeaComparison& comparison) {
    if (state.comparisons.size() >= max_comparison_tables && state.find_comparison(comparison.id) == nullptr) {
        return refuse(ErrorCode::too_large,
                      fmt::format("A session takes at most {} comparisons. Delete one first.", max_comparison_tables));
    }
    if (comparison.options.size() < 2) return refuse(ErrorCode::invalid_field, "Compare at least two different ideas.");
    if (comparison.options.size() > max_compared_options || comparison.criteria.size() > max_criteria ||
        comparison.cells.size() > max_cells)
        return too_large_a_table();
    for (const ArtifactId& id : comparison.options) {
        if (state.find_idea(id) == nullptr) return refuse(ErrorCode::artifact_not_found);
    }
    for (const Criterion& criterion : comparison.criteria) {
        if (std::max(criterion.name.size(), criterion.id.size()) > max_criterion_bytes) return too_large_a_table();
    }
    for (const ComparisonCell& cell : comparison.cells) {
        if (cell.text.size() > max_cell_bytes) return too_large_a_table();
        if (!std::ranges::contains(comparison.options, cell.artifact_id) ||
            !std::ranges::contains(comparison.criteria, cell.criterion_id, &Criterion::id))
            return refuse(ErrorCode::criterion_not_found);
    }
    return limits.check_title(comparison.question, Limits::Blank::allowed);
}

Result<EventPayloads> decide(const DecideContext& ctx, const CompareIdeas& compare) {
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    IdeaComparison made{ComparisonId(ctx.command_id), one_line(compare.question)};
    if (ctx.state.find_comparison(made.id) != nullptr) return EventPayloads{};
    add_options(made, compare.artifact_ids);
    return change_comparison(ctx, {}, std::move(made));
}

Result<EventPayloads> decide(const DecideContext& ctx, const EditComparison& edit) {
    const auto old = require_comparison(ctx.state, edit.comparison_id);
    if (!old) return propagate(old);
    IdeaComparison change = without_cells(**old);
    if (edit.remove) return EventPayloads{ComparisonChanged{std::move(change), true}};
    if (edit.criteria.size() > 2 * max_criteria || edit.cells.size() > max_cells) return too_large_a_table();

    if (edit.question) change.question = one_line(*edit.question);
    std::erase_if(change.options, [&](const ArtifactId& id) { return std::ranges::contains(edit.remove_options, id); });
    add_options(change, edit.add_options);
    for (std::size_t i = 0; i < edit.criteria.size(); ++i) {
        Criterion criterion = edit.criteria[i];
        if (criterion.id.empty()) criterion.id = derive_id(ctx.command_id, fmt::format("criterion {}", i));
        set_criterion(change, std::move(criterion));
    }
    for (const ComparisonCell& cell : edit.cells) set_cell(change, **old, cell);
    return change_comparison(ctx, **old, std::move(change));
}

Result<EventPayloads> decide(const DecideContext& ctx, const FillComparison& fill) {
    const auto comparison = require_comparison(ctx.state, fill.comparison_id);
    if (!comparison) return propagate(comparison);
    const auto fills_it = [&](const TaskState& each) { return each.task.comparison_id == fill.comparison_id; };
    if (std::ranges::any_of(ctx.state.tasks, fills_it)) return EventPayloads{};
    if (!leaves_cells_to_model(**comparison)) return EventPayloads{};
    Task task{.kind = TaskKind::compare,
              .requirements = (*comparison)->question,
              .count = (*comparison)->criteria.empty() ? suggested_criteria : 0,
              .comparison_id = fill.comparison_id};
    task.inputs.reserve((*comparison)->options.size());
    for (const ArtifactId& id : (*comparison)->options)
        task.inputs.push_back({id, ctx.state.find_idea(id)->graph.head().id});
    return start_tasks(ctx, {std::move(task)});
}

// People may have changed the table since the model was asked, so each cell is placed by what it names.
Result<EventPayloads> fill_comparison(const DecideContext& ctx, const Task& task,
                                      const std::vector<WrittenCell>& cells) {
    const auto old = require_comparison(ctx.state, task.comparison_id);
    if (!old) return propagate(old);
    IdeaComparison change = without_cells(**old);
    const std::size_t most_criteria = std::min(max_criteria, change.criteria.size() + task.count);
    bool has_placed = false;
    for (const WrittenCell& cell : cells) {
        const std::string name = excerpt(one_line(cell.criterion), max_criterion_bytes - 3);
        if (cell.option >= task.inputs.size() || name.empty() || is_blank(cell.text)) continue;
        const ArtifactId& option = task.inputs[cell.option].artifact_id;
        const auto is_named = [&](const Criterion& each) {
            return label_key(each.name) == label_key(cell.criterion) || label_key(each.name) == label_key(name);
        };
        if (std::ranges::none_of(change.criteria, is_named) && change.criteria.size() < most_criteria)
            change.criteria.push_back({derive_id(task.id, name), name});
        const auto criterion = std::ranges::find_if(change.criteria, is_named);
        if (criterion == change.criteria.end() || !std::ranges::contains(change.options, option)) continue;
        has_placed = true;
        set_cell(change, **old,
                 {option, criterion->id, std::string(whole_characters(cell.text, max_cell_bytes)), true});
    }
    if (!has_placed) return refuse(ErrorCode::unreadable_reply);
    return change_comparison(ctx, **old, std::move(change));
}

Result<EventPayloads> decide(const DecideContext& ctx, const ChooseOption& choose) {
    const auto found = require_comparison(ctx.state, choose.comparison_id);
    if (!found) return propagate(found);
    const IdeaComparison& comparison = **found;
    const bool takes_back = choose.artifact_id.empty();
    if (!takes_back && !std::ranges::contains(comparison.options, choose.artifact_id))
        return refuse(ErrorCode::criterion_not_found);

    std::vector<Decision> made;
    const auto record = [&](const ArtifactId& option, DecisionKind kind, std::string_view reason) {
        made.push_back({derive_id(ctx.command_id, option), kind,
                        choice_text(ctx, comparison, *ctx.state.find_idea(option), reason),
                        ctx.state.messages.empty() ? MessageId() : ctx.state.messages.back().id, option,
                        comparison.id});
    };
    if (!takes_back) record(choose.artifact_id, DecisionKind::chosen, choose.reason);
    for (const ArtifactId& option : comparison.options) {
        if (takes_back || option == choose.artifact_id) continue;
        const auto* said = find_by(choose.rejections, option, &ChooseOption::Rejection::artifact_id);
        record(option, DecisionKind::rejected, said != nullptr ? std::string_view(said->reason) : "");
    }

    // One that says the same as before stays as it is, so nothing that rests on it is disturbed.
    std::vector<Decision> decisions;
    for (const Decision& old : ctx.state.decisions) {
        const auto is_same = [&](const Decision& each) {
            return each.card_id == old.card_id && each.kind == old.kind && each.text == old.text;
        };
        if (old.comparison_id != comparison.id || std::erase_if(made, is_same) > 0) decisions.push_back(old);
    }
    for (Decision& each : made) {
        if (const auto fits = ctx.context.limits.check_decision(each.text); !fits) return propagate(fits);
        decisions.push_back(std::move(each));
    }
    return change_decisions(ctx, std::move(decisions));
}

}  // namespace stemma::rules
