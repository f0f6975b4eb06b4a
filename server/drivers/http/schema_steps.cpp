#include "drivers/http/schema_steps.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "drivers/tool_calls.hpp"
#include "session/question.hpp"
#include "text/comma_list.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// Such models have small contexts, run on CPUs, and do not know when to stop.
constexpr std::size_t max_result_bytes = 3000;
constexpr std::size_t max_looks = 3;
constexpr std::ptrdiff_t max_tries = 2;
constexpr std::size_t max_steps = 6;

const ToolSpec& reply_step() {
    static const ToolSpec spec{"reply", "Say something to the person. This ends your turn.",
                               object_schema({{"text", {{"type", "string"}}}})};
    return spec;
}

Json step_schema(const ToolSpec& tool) {
    return object_schema(
        {{"tool", {{"type", "string"}, {"enum", Json::array({tool.name})}}}, {"input", tool.input_schema}});
}

std::string describe_step(const ToolSpec& tool) {
    const std::string inputs =
        comma_list(member(tool.input_schema, "required"), [](const Json& name) { return name.get<std::string>(); });
    return fmt::format("- {}({}): {}\n", tool.name, inputs, tool.description);
}

std::string spell_step(std::string_view tool, const Json& input) {
    return fmt::format(R"({{"tool": {}, "input": {}}})", dump_json(tool), dump_json(input));
}

std::string spell_result(const ToolPart& part) {
    const std::string whole = output_as_text(*part.output);
    std::string shown(whole_characters(whole, max_result_bytes));
    if (shown.size() < whole.size()) shown += "\n[The rest is not shown. Ask for later lines, or for less, to see it.]";
    return tagged("tool_result", shown);
}

/// Steps and results take turns, as every chat template allows.
std::vector<ChatMessage> as_steps(std::span<const ChatMessage> history) {
    std::vector<ChatMessage> steps;
    const auto add = [&](Role role, std::string text) {
        if (steps.empty() || steps.back().role != role) steps.push_back({role});
        steps.back().parts.emplace_back(TextPart{std::move(text)});
    };
    for (const ChatMessage& message : history) {
        for (const Part& part : message.parts) {
            if (const auto* tool = std::get_if<ToolPart>(&part)) {
                add(Role::assistant, spell_step(tool->call.name, replayed_input(tool->call)));
                if (!question_in(*tool)) add(Role::user, spell_result(*tool));
            } else if (const auto* said = std::get_if<TextPart>(&part); said != nullptr && !is_blank(said->text)) {
                const bool is_own = message.role == Role::assistant;
                add(message.role, is_own ? spell_step(reply_step().name, {{"text", said->text}}) : said->text);
            }
        }
        if (!message.pictures.empty()) std::ranges::copy(message.pictures, std::back_inserter(steps.back().pictures));
    }
    return steps;
}

/// The calls since the person last spoke.
std::vector<const ToolPart*> calls_of_this_turn(std::span<const ChatMessage> history) {
    std::vector<const ToolPart*> calls;
    for (const ChatMessage& message : history) {
        if (message.role == Role::user) calls.clear();
        for (const Part& part : message.parts) {
            if (const auto* tool = std::get_if<ToolPart>(&part)) calls.push_back(tool);
        }
    }
    return calls;
}

/// Where a stronger model would judge, the choice is narrowed: it opens by reading and asking, and never dawdles.
std::vector<ToolSpec> steps_on_offer(const TurnRequest& request, std::span<const ChatMessage> history) {
    const std::vector<const ToolPart*> calls = calls_of_this_turn(history);
    const auto tool_named = [&](std::string_view name) {
        return std::ranges::find(request.tools, name, &ToolSpec::name);
    };
    const auto read_only = [&](const ToolPart* call) {
        const auto tool = tool_named(call->call.name);
        return tool != request.tools.end() && tool->read_only;
    };
    const auto is_spent = [&](std::string_view name) {
        auto tries = calls | std::views::filter([&](const ToolPart* call) { return call->call.name == name; });
        return std::ranges::contains(request.unusable_tools, name) || std::ranges::distance(tries) >= max_tries ||
               std::ranges::any_of(tries, [](const ToolPart* call) { return !call->output->is_error; });
    };
    const bool is_opening = !request.first_reads.empty() && calls.size() < max_steps &&
                            tool_named(Question::tool_name) != request.tools.end();
    if (is_opening && calls.empty())
        return {{"read_file", "", object_schema({{"path", {{"type", "string"}, {"enum", request.first_reads}}}})}};

    const auto is_same = [](const ToolPart* one, const ToolPart* next) {
        return one->call.name == next->call.name && one->call.input == next->call.input;
    };
    const bool may_look = static_cast<std::size_t>(std::ranges::count_if(calls, read_only)) < max_looks &&
                          std::ranges::adjacent_find(calls, is_same) == calls.end();
    const bool may_change = !is_opening && calls.size() < max_steps;
    std::vector<ToolSpec> offered;
    if (!is_opening) offered.push_back(reply_step());
    for (const ToolSpec& tool : request.tools) {
        const bool may_use = tool.read_only ? may_look : may_change && !is_spent(tool.name);
        if (may_use || tool.name == Question::tool_name) offered.push_back(tool);
    }
    return offered;
}

bool is_step(const Json& json) { return member(json, "tool").is_string(); }

}  // namespace

StepPrompt step_prompt(const TurnRequest& request, std::span<const ChatMessage> history) {
    std::string tools;
    for (const ToolSpec& tool : request.tools) tools += describe_step(tool);
    Json choices = Json::array();
    for (const ToolSpec& tool : steps_on_offer(request, history)) choices.push_back(step_schema(tool));
    return {request.system_for_steps + tools + describe_step(reply_step()), as_steps(history),
            choices.size() == 1 ? choices.front() : Json{{"anyOf", std::move(choices)}}};
}

bool StepReader::may_be_step() const { return starts_with_any(trim(text_), {"{", "```json", "```\n{"}); }

bool StepReader::has_step() const { return may_be_step() && text_.contains("\"tool\""); }

std::string StepReader::add(std::string_view text) {
    text_ += text;
    if (calls_a_tool_ || std::string_view("```json").starts_with(trim(text_))) return "";
    if (!may_be_step()) return say(text_);

    const Json step = parse_unfinished_json(text_).value_or(Json());
    const std::string name = text_member(step, "tool");
    calls_a_tool_ = !reply_step().name.starts_with(name);
    return name == reply_step().name ? say(text_member(member(step, "input"), "text")) : "";
}

std::string StepReader::say(std::string_view so_far) {
    if (!so_far.starts_with(said_)) return "";
    std::string more(so_far.substr(said_.size()));
    said_ += more;
    return more;
}

Result<Step> StepReader::finish(Step written) const {
    if (!has_step() || !written.calls.empty()) return written;
    const auto step = find_mended_json_answer(text_, is_step);
    if (!step) return refuse(ErrorCode::unreadable_reply, "The model's reply was neither words nor a step. Try again.");
    const std::string name = text_member(*step, "tool");
    const Json& input = member(*step, "input");
    if (name == reply_step().name) return Step{.reasoning = written.reasoning, .text = text_member(input, "text")};
    return Step{.reasoning = written.reasoning,
                .calls = {{.name = name, .input = input.is_null() ? Json::object() : input}}};
}

}  // namespace stemma
