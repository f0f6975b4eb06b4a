#include "drivers/openai/request.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "drivers/picture_blocks.hpp"
#include "drivers/tool_calls.hpp"
#include "text/plain.hpp"

namespace stemma::openai {
namespace {

/// Everything one side says before the other speaks or a tool answers. Chat templates refuse two in a row.
struct MergedMessage {
    Role role;
    std::string reasoning;
    std::string text;
    std::vector<const ToolPart*> tools;
    const Json* signatures = nullptr;
    std::vector<ShownPicture> pictures;
};

void add_paragraph(std::string& text, std::string_view paragraph) {
    text.append(text.empty() ? "" : "\n\n").append(paragraph);
}

const Json* signatures_at(const ChatMessage& message, const Part& step_start, const Dialect& dialect) {
    const auto index = static_cast<std::size_t>(&step_start - message.parts.data());
    const auto own = std::ranges::find(message.provider_blocks, index, &ProviderBlocks::step);
    return own != message.provider_blocks.end() && own->format == dialect.signature_format ? &own->blocks : nullptr;
}

std::vector<MergedMessage> gather(std::span<const ChatMessage> history, const Dialect& dialect) {
    std::vector<MergedMessage> speeches;
    // Reasoning waits for the words or the call that it led to. Alone, it would make an empty message.
    std::string reasoning;
    const Json* signatures = nullptr;
    const auto speech_of = [&](Role role, bool joins_calls) -> MergedMessage& {
        if (speeches.empty() || speeches.back().role != role || (!speeches.back().tools.empty() && !joins_calls)) {
            speeches.push_back({.role = role});
        }
        speeches.back().reasoning += std::exchange(reasoning, {});
        if (role == Role::assistant) speeches.back().signatures = signatures;
        return speeches.back();
    };
    for (const ChatMessage& message : history) {
        bool step_has_calls = false;
        reasoning.clear();
        signatures = nullptr;
        const Overloaded add{[&](const StepStart&) { step_has_calls = false; },
                             [&](const ReasoningPart& part) { reasoning += part.text; },
                             [&](const TextPart& part) {
                                 if (!is_blank(part.text))
                                     add_paragraph(speech_of(message.role, false).text, part.text);
                             },
                             [&](const ToolPart& part) {
                                 speech_of(Role::assistant, std::exchange(step_has_calls, true)).tools.push_back(&part);
                             }};
        for (const Part& part : message.parts) {
            if (std::holds_alternative<StepStart>(part)) signatures = signatures_at(message, part, dialect);
            std::visit(add, part);
        }
        if (!message.pictures.empty())
            std::ranges::copy(message.pictures, std::back_inserter(speech_of(message.role, false).pictures));
    }
    return speeches;
}

bool has_reasoning(std::span<const ChatMessage> history) {
    return std::ranges::any_of(history, [](const ChatMessage& message) {
        return std::ranges::any_of(message.parts, [](const Part& part) {
            const auto* reasoning = std::get_if<ReasoningPart>(&part);
            return reasoning && !reasoning->text.empty();
        });
    });
}

// DeepSeek wants the field on every earlier reply, even an empty one; other servers refuse a field they do not know.
bool replays_reasoning(const Prompt& prompt, const Dialect& dialect) {
    return dialect.reasoning == Dialect::Replay::always ||
           (dialect.reasoning == Dialect::Replay::if_any && has_reasoning(prompt.history));
}

Json plain_message(std::string_view role, std::string_view content) { return {{"role", role}, {"content", content}}; }

Json write_call(const ToolCall& call, std::string_view id) {
    const std::string arguments = dump_json(replayed_input(call));
    return {{"id", id}, {"type", "function"}, {"function", {{"name", call.name}, {"arguments", arguments}}}};
}

Json write_messages(const Prompt& prompt, const Dialect& dialect) {
    const bool replays = replays_reasoning(prompt, dialect);
    Json messages = Json::array({plain_message("system", prompt.system)});
    const auto add_reply = [&](std::string_view text, std::string_view reasoning) {
        messages.push_back(plain_message("assistant", text));
        if (replays) messages.back()["reasoning_content"] = reasoning;
    };
    for (const MergedMessage& speech : gather(prompt.history, dialect)) {
        const std::string previous = text_member(messages.back(), "role");
        if (speech.role == Role::user) {
            if (dialect.is_strict && previous == "tool") add_reply("(I am waiting for your answer.)", "");
            messages.push_back(plain_message("user", speech.text));
            if (!speech.pictures.empty())
                messages.back()["content"] =
                    picture_blocks(speech.pictures, speech.text, PictureStyle::chat_completions);
            continue;
        }
        if (dialect.is_strict && previous == "system") messages.push_back(plain_message("user", "(Begin.)"));
        add_reply(speech.text, speech.reasoning);
        const std::size_t reply = messages.size() - 1;
        for (const ToolPart* tool : speech.tools) {
            const std::string id = dialect.is_strict ? fmt::format("{:09}", messages.size()) : tool->call.id;
            messages[reply]["tool_calls"].push_back(write_call(tool->call, id));
            messages.push_back(plain_message("tool", output_as_text(*tool->output)));
            messages.back()["tool_call_id"] = id;
        }
        sign(messages[reply], speech.signatures == nullptr ? Json() : *speech.signatures, dialect.signing);
    }
    return messages;
}

bool refuses_tools(const failure::ProviderError& refusal) {
    return refusal.mentions({"tool", "function call"}) &&
           refusal.mentions({"support", "requires --", "unrecognized", "unknown field", "unknown param", "not allowed",
                             "not permitted", "not enabled"});
}

void ask_for_cache(Json& request, const Prompt& prompt, const Provider& provider) {
    // Writing to a cache may cost extra, and only a conversation is ever read from it.
    if (prompt.conversation_id.empty()) return;
    if (!provider.conversation_field.empty()) request[provider.conversation_field] = prompt.conversation_id;
    if (provider.needs_cache_control) request["cache_control"] = {{"type", "ephemeral"}};
}

bool adapt_signing(Signing& signing, const failure::ProviderError& refusal) {
    if (signing == Signing::none) return false;
    const bool is_gemini = refusal.mentions({"thought_signature", "thought signature"}) &&
                           !refusal.mentions({"reasoning_details", "reasoning details"});
    signing = is_gemini ? static_cast<Signing>(std::to_underlying(signing) + 1) : Signing::none;
    return true;
}

}  // namespace

void Dialect::assume(const Provider& known) {
    provider = known;
    if (known.reasoning != Replay::if_any) reasoning = known.reasoning;
    is_strict = is_strict || known.is_strict;
    if (known.needs_signatures) signing = Signing::filled;
}

Json write_request(const Prompt& prompt, const Dialect& dialect) {
    Json request{{"model", prompt.model}, {"stream", true}, {"messages", write_messages(prompt, dialect)}};
    for (const ToolSpec& tool : prompt.tools) {
        request["tools"].push_back(
            {{"type", "function"},
             {"function",
              {{"name", tool.name}, {"description", tool.description}, {"parameters", tool.input_schema}}}});
    }
    if (dialect.asks_for_cache) ask_for_cache(request, prompt, dialect.provider);
    if (dialect.tells_usage) request["stream_options"] = {{"include_usage", true}};
    if (!dialect.reasons_with_tools) request["reasoning_effort"] = "none";
    if (dialect.takes_schema && !prompt.schema.is_null()) {
        request["response_format"] = {{"type", "json_schema"},
                                      {"json_schema", {{"name", "reply"}, {"schema", prompt.schema}}}};
    }
    return request;
}

bool adapt(Dialect& dialect, const Prompt& prompt, const failure::ProviderError& refusal) {
    // llama.cpp reports a template's objection as 500, and OpenRouter a model without tools as 404.
    if (!std::ranges::contains(std::array{400, 404, 422, 500, 501}, refusal.status)) return false;

    if (refusal.mentions({"cache_control", "session_id", "prompt_cache_key"}) &&
        std::exchange(dialect.asks_for_cache, false))
        return true;
    if (refusal.mentions({"signature", "reasoning_details", "extra_content", "encrypted"}) &&
        adapt_signing(dialect.signing, refusal))
        return true;
    if (refusal.mentions({"stream_options"})) return std::exchange(dialect.tells_usage, false);
    if (refusal.mentions({"reasoning_content"})) {
        if (dialect.reasoning != Dialect::Replay::if_any) return false;
        dialect.reasoning = replays_reasoning(prompt, dialect) ? Dialect::Replay::never : Dialect::Replay::always;
        return true;
    }
    if (refusal.mentions({"reasoning_effort"})) return std::exchange(dialect.reasons_with_tools, false);

    const bool minds_order = refusal.mentions({"alternate", "after role", "tool call id"});
    if (minds_order && !std::exchange(dialect.is_strict, true)) return true;
    if (!prompt.tools.empty() && (minds_order || refuses_tools(refusal)))
        return std::exchange(dialect.takes_tools, false);

    // Servers word a dislike of schemas in too many ways to list.
    const bool may_be_schema =
        refusal.status == 400 || refusal.status == 422 || refusal.mentions({"schema", "response_format", "grammar"});
    return may_be_schema && !prompt.schema.is_null() && std::exchange(dialect.takes_schema, false);
}

}  // namespace stemma::openai
