#include "drivers/openai/request.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "drivers/http/request_body.hpp"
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

void for_each_speech(std::span<const ChatMessage> history, const Dialect& dialect,
                     const std::function<void(const MergedMessage&)>& take) {
    std::optional<MergedMessage> speech;
    // Reasoning waits for the words or the call that it led to. Alone, it would make an empty message.
    std::string reasoning;
    const Json* signatures = nullptr;
    const auto speech_of = [&](Role role, bool joins_calls) -> MergedMessage& {
        if (!speech || speech->role != role || (!speech->tools.empty() && !joins_calls)) {
            if (speech) take(*speech);
            speech = MergedMessage{.role = role};
        }
        speech->reasoning += std::exchange(reasoning, {});
        if (role == Role::assistant) speech->signatures = signatures;
        return *speech;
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
    if (speech) take(*speech);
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

class MessageWriter {
public:
    MessageWriter(const Prompt& prompt, const Dialect& dialect)
        : dialect_(dialect), replays_(replays_reasoning(prompt, dialect)), body_("messages", prompt.history) {
        write(plain_message("system", prompt.system));
    }

    void add(const MergedMessage& speech) { speech.role == Role::user ? add_question(speech) : add_reply(speech); }
    [[nodiscard]] std::string finish(const Json& request) && { return std::move(body_).finish(request); }

private:
    void add_question(const MergedMessage& speech) {
        if (dialect_.is_strict && last_role_ == "tool") write(reply_of("(I am waiting for your answer.)", ""));
        Json message = plain_message("user", speech.text);
        if (!speech.pictures.empty())
            message["content"] = picture_blocks(speech.pictures, speech.text, PictureStyle::chat_completions);
        write(message);
    }

    void add_reply(const MergedMessage& speech) {
        if (dialect_.is_strict && last_role_ == "system") write(plain_message("user", "(Begin.)"));
        Json reply = reply_of(speech.text, speech.reasoning);
        std::vector<Json> results;
        for (const ToolPart* tool : speech.tools) {
            const std::size_t place = body_.size() + 1 + results.size();
            const std::string id = dialect_.is_strict ? fmt::format("{:09}", place) : tool->call.id;
            reply["tool_calls"].push_back(write_call(tool->call, id));
            results.emplace_back(plain_message("tool", output_as_text(*tool->output)))["tool_call_id"] = id;
        }
        sign(reply, speech.signatures == nullptr ? Json() : *speech.signatures, dialect_.signing);
        write(reply);
        for (const Json& result : results) write(result);
    }

    [[nodiscard]] Json reply_of(std::string_view text, std::string_view reasoning) const {
        Json reply = plain_message("assistant", text);
        if (replays_) reply["reasoning_content"] = reasoning;
        return reply;
    }

    void write(const Json& message) {
        last_role_ = text_member(message, "role");
        body_.add(message);
    }

    const Dialect& dialect_;
    bool replays_;
    RequestBody body_;
    std::string last_role_;
};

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

std::string write_request(const Prompt& prompt, const Dialect& dialect) {
    Json request{{"model", prompt.model}, {"stream", true}};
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
    MessageWriter messages(prompt, dialect);
    for_each_speech(prompt.history, dialect, [&](const MergedMessage& speech) { messages.add(speech); });
    return std::move(messages).finish(request);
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
