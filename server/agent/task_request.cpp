#include "agent/task_request.hpp"

#include <ranges>

#include <fmt/format.h>

#include "agent/board_answers.hpp"
#include "agent/given.hpp"
#include "base/fields.hpp"
#include "base/names.hpp"
#include "comments/thread.hpp"
#include "lineage/context.hpp"
#include "lineage/model_answer.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// Up to this size, writing a text again costs no more than naming the changes, and small models do it better.
constexpr std::size_t max_rewritten_bytes = 600;

std::string describe(std::string_view name, const Content& content) {
    return tagged(name, tagged("title", content.title) + tagged("body", content.body));
}

template <typename T>
Json schema_of() {
    if constexpr (std::same_as<T, std::string>) {
        return {{"type", "string"}};
    } else if constexpr (std::ranges::range<T>) {
        return {{"type", "array"}, {"items", schema_of<typename T::value_type>()}};
    } else {
        SchemaProperties properties;
        auto add = [&]<typename Field>(const char* key, const Field& /*value*/) {
            properties.emplace_back(key, schema_of<Field>());
        };
        const T record;
        record.fields(add);
        return object_schema(properties);
    }
}

class RequestWriter {
public:
    RequestWriter(const AgentLog& log, const Task& task, const Playbook& playbook, Names names,
                  const CallContext& context)
        : log_(log),
          state_(log.state()),
          task_(task),
          playbook_(playbook),
          names_(names),
          background_(as_background(context, {ContextSection::locks})),
          locks_(context[ContextSection::locks]) {}

    [[nodiscard]] CompletionRequest request() const {
        switch (task_.kind) {
            case TaskKind::generate: return ask(playbook_.ideas, "generate_ideas.md", wanted_kind(), ideas_schema());
            case TaskKind::combine: return ask(playbook_.ideas, "combine_ideas.md", inputs("idea"), content_schema());
            case TaskKind::expand: return ask(playbook_.ideas, "expand_idea.md", inputs("idea"), nullptr);
            case TaskKind::propose_merge: return ask(playbook_.edit, "propose_merge.md", sides(), content_schema());
            case TaskKind::draft_spec:
                return {std::string(prompt("draft_spec.md")), background_ + inputs("document") + locks_,
                        schema_of<Spec>()};
            case TaskKind::compare: return ask(prompt("compare.md"), "compare_cells.md", table(), cells_schema());
            case TaskKind::check_implementation:
            case TaskKind::propose_cards: throw std::logic_error("this kind of task writes its own requests");
            case TaskKind::edit: break;
        }
        const Content content = content_of(task_.inputs.front());
        if (task_.passage) return ask(playbook_.edit, "edit_passage.md", text_to_edit(content), content_schema());
        return content.body.size() <= max_rewritten_bytes
                   ? ask(playbook_.edit, "edit_text.md", text_to_edit(content), content_schema())
                   : ask(playbook_.edit, "edit_by_replacement.md", text_to_edit(content), edit_schema());
    }

private:
    [[nodiscard]] CompletionRequest ask(std::string_view system, std::string_view file, const std::string& material,
                                        Json schema) const {
        const std::string wanted =
            tagged("requirements", task_.requirements) + tagged("instructions", task_.instructions);
        return {std::string(system),
                background_ + material + locks_ + wanted + "\n" +
                    format_prompt(prompt(file), {{"count", std::to_string(task_.count)}}),
                std::move(schema)};
    }

    [[nodiscard]] Content content_of(const VersionRef& version) const {
        return read_content(state_, version, log_.reader());
    }
    [[nodiscard]] const Artifact& artifact() const { return *state_.find_artifact(task_.inputs.front().artifact_id); }

    [[nodiscard]] std::string inputs(std::string_view name) const {
        std::string described;
        for (const VersionRef& input : task_.inputs) described += describe(name, content_of(input));
        return described;
    }

    [[nodiscard]] std::string wanted_kind() const {
        if (task_.card_kind == CardKind::idea) return "";
        return format_prompt(prompt("generate_cards.md"), {{"kind", std::string(name_of(task_.card_kind))}});
    }

    /// While some cells are empty the model's own stand too, so that a second call finishes a table that was cut off.
    [[nodiscard]] std::string table() const {
        const IdeaComparison* comparison = state_.find_comparison(task_.comparison_id);
        const IdeaComparison now = comparison != nullptr ? *comparison : IdeaComparison{};
        const bool is_full = now.cells.size() == now.options.size() * now.criteria.size();
        std::string options;
        std::string criteria;
        std::string written;
        for (std::size_t number = 1; number <= task_.inputs.size(); ++number) {
            const VersionRef& input = task_.inputs[number - 1];
            options += describe(fmt::format("option_{}", number), content_of(input));
            for (const Criterion& criterion : now.criteria) {
                const ComparisonCell* cell = now.find_cell(input.artifact_id, criterion.id);
                if (cell != nullptr && !(cell->by_model && is_full))
                    written += fmt::format("Option {}, {}: {}\n", number, criterion.name, one_line(cell->text));
            }
        }
        for (const Criterion& criterion : now.criteria) criteria.append(criterion.name) += '\n';
        if (task_.count > 0)
            options += format_prompt(prompt("compare_criteria.md"), {{"count", std::to_string(task_.count)}});
        return options + tagged("criteria", criteria) + tagged("already_written", written);
    }

    [[nodiscard]] std::string sides() const {
        const Version& base = artifact().graph.common_ancestor(task_.inputs[0].version_id, task_.inputs[1].version_id);
        return describe("original", log_.content_of(artifact(), base.id)) + inputs("version");
    }

    [[nodiscard]] std::string comments() const {
        if (task_.comment_ids.empty()) return "";
        const Version& version = artifact().graph.at(task_.inputs.front().version_id);
        return tagged("comments", describe_comments(artifact(), comments_named(state_, task_.comment_ids), version,
                                                    log_.reader(), names_)) +
               std::string(prompt("edit_comments.md"));
    }

    [[nodiscard]] std::string text_to_edit(const Content& content) const {
        std::string described =
            describe("text", content) + tagged("history", translate_context(artifact().graph)) + comments();
        if (!task_.passage) return described;
        return described + tagged("passage", task_.passage->of(content.body));
    }

    const AgentLog& log_;
    const SessionState& state_;
    const Task& task_;
    const Playbook& playbook_;
    Names names_;
    std::string background_;
    std::string locks_;
};

}  // namespace

ContextRequest context_request(const SessionState& state, const Task& task, const EventReader& log) {
    ContextRequest asked{.request = task.requirements + '\n' + task.instructions,
                         .subjects = task.inputs,
                         .other_cards = task.kind == TaskKind::generate ? OtherCards::titles : OtherCards::none,
                         .with_remarks = task.kind == TaskKind::edit && task.comment_ids.empty() && !task.passage};
    if (const IdeaComparison* comparison = state.find_comparison(task.comparison_id)) {
        for (const Criterion& criterion : comparison->criteria) asked.request.append("\n").append(criterion.name);
    }
    if (task.comment_ids.empty()) return asked;
    // The comments that were sent are the request.
    for (const Comment* comment : comments_named(state, task.comment_ids)) {
        const CommentThread thread = read_thread(*comment, log);
        for (const CommentThread::Message& message : thread.messages) asked.request.append("\n").append(message.text);
    }
    asked.quoted.push_back({GivenKind::comment, task.id, task.inputs.front().version_id,
                            std::to_string(task.comment_ids.size()), GivenWhy::named});
    return asked;
}

CompletionRequest task_request(const AgentLog& log, const Task& task, const Playbook& playbook, Names names,
                               const CallContext& context) {
    return RequestWriter(log, task, playbook, names, context).request();
}

std::string describe_chosen_ideas(const AgentLog& log, const std::vector<VersionRef>& chosen) {
    std::string ideas;
    for (const VersionRef& idea : chosen) ideas += describe("idea", read_content(log.state(), idea, log.reader()));
    return tagged("chosen_ideas", ideas);
}

std::optional<Spec> read_spec(std::string_view reply) {
    const auto answer = find_json_answer(reply, [](const Json& json) { return json.contains("requirements"); });
    const auto spec = read_fields<Spec>(answer.value_or(Json()));
    return spec ? std::optional(*spec) : std::nullopt;
}

}  // namespace stemma
