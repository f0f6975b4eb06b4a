#include "agent/task_request.hpp"

#include <format>
#include <ranges>

#include "base/fields.hpp"
#include "comments/thread.hpp"
#include "lineage/context.hpp"
#include "lineage/model_answer.hpp"
#include "rules/briefing.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// Up to this size, writing a text again costs no more than naming the changes, and small models do it better.
constexpr std::size_t max_rewritten_bytes = 600;

std::string describe(std::string_view name, const Content& content) {
    return tagged(name, tagged("title", content.title) + tagged("body", content.body));
}

class RequestWriter {
public:
    RequestWriter(const AgentLog& log, const Task& task, const Playbook& playbook, Names names)
        : log_(log), state_(log.state()), task_(task), playbook_(playbook), names_(names) {}

    [[nodiscard]] CompletionRequest request() const {
        switch (task_.kind) {
            case TaskKind::generate:
                return ask(playbook_.ideas, "generate_ideas.md", existing_titles(), ideas_schema());
            case TaskKind::combine: return ask(playbook_.ideas, "combine_ideas.md", inputs("idea"), content_schema());
            case TaskKind::expand: return ask(playbook_.ideas, "expand_idea.md", inputs("idea"), nullptr);
            case TaskKind::propose_merge: return ask(playbook_.edit, "propose_merge.md", sides(), content_schema());
            case TaskKind::draft_spec:
                return {std::string(prompt("draft_spec.md")),
                        inputs("document") + tagged("decisions", list_decisions(state_.decisions)), spec_schema()};
            case TaskKind::check_implementation: throw std::logic_error("the reviewer writes its own requests");
            case TaskKind::compare:
            case TaskKind::propose_cards:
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
                tagged("project_notes", state_.notes) + tagged("decisions", list_decisions(state_.decisions)) +
                    material + wanted + "\n" + format_prompt(prompt(file), {{"count", std::to_string(task_.count)}}),
                std::move(schema)};
    }

    [[nodiscard]] Content content_of(const VersionRef& version) const {
        return read_content(state_, version, log_.reader());
    }
    [[nodiscard]] const Artifact& artifact() const { return *state_.find_artifact(task_.inputs.front().artifact_id); }

    [[nodiscard]] std::string existing_titles() const {
        std::string titles;
        for (const Idea& idea : state_.ideas) titles += std::format("- {}\n", idea.title());
        return tagged("earlier_ideas", titles);
    }

    [[nodiscard]] std::string inputs(std::string_view name) const {
        std::string described;
        for (const VersionRef& input : task_.inputs) {
            const Content content = content_of(input);
            described += describe(name, content) + describe_locks(*state_.find_artifact(input.artifact_id), content);
        }
        return described;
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
        std::string described = describe("text", content) + tagged("history", translate_context(artifact().graph)) +
                                describe_locks(artifact(), content) + comments();
        if (!task_.passage) return described;
        return described + tagged("passage", task_.passage->of(content.body));
    }

    const AgentLog& log_;
    const SessionState& state_;
    const Task& task_;
    const Playbook& playbook_;
    Names names_;
};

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

}  // namespace

CompletionRequest task_request(const AgentLog& log, const Task& task, const Playbook& playbook, Names names) {
    return RequestWriter(log, task, playbook, names).request();
}

std::string describe_locks(const Artifact& artifact, const Content& shown) {
    std::string described;
    for (const TextLock& lock : artifact.locks) {
        if (holds(shown, lock.text)) described += tagged("locked", lock.text);
    }
    return described;
}

std::string describe_material(const AgentLog& log, const std::vector<VersionRef>& chosen) {
    const SessionState& state = log.state();
    std::string ideas;
    for (const VersionRef& idea : chosen) {
        const Content content = read_content(state, idea, log.reader());
        ideas += describe("idea", content) + describe_locks(*state.find_artifact(idea.artifact_id), content);
    }
    for (const auto& [idea, number] : std::views::zip(state.ideas, state.idea_numbers())) {
        if (!chosen.empty() || idea.hidden) continue;
        ideas += describe_idea(idea, number, log.reader());
        if (!idea.locks.empty()) ideas += describe_locks(idea, log.head_of(idea));
    }
    return tagged("project_guide", state.guidance) + describe_map(state) + tagged("project_notes", state.notes) +
           tagged("decisions", list_decisions(state.decisions)) +
           tagged(chosen.empty() ? "ideas" : "chosen_ideas", ideas);
}

Json spec_schema() { return schema_of<Spec>(); }

std::optional<Spec> read_spec(std::string_view reply) {
    const auto answer = find_json_answer(reply, [](const Json& json) { return json.contains("requirements"); });
    const auto spec = read_fields<Spec>(answer.value_or(Json()));
    return spec ? std::optional(*spec) : std::nullopt;
}

}  // namespace stemma
