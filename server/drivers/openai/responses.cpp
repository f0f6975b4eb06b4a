#include <utility>

#include "base/names.hpp"
#include "drivers/http/request_body.hpp"
#include "drivers/openai/chat.hpp"
#include "drivers/openai/reply.hpp"
#include "drivers/picture_blocks.hpp"
#include "drivers/tool_calls.hpp"

namespace stemma::openai {
namespace {

constexpr BlockFormat item_format{"openai-responses", "function_call", "call_id"};

class ResponseReader final : public StreamReader {
public:
    using StreamReader::StreamReader;

private:
    void add_event(const Json& event) override {
        const std::string type = text_member(event, "type");
        if (type == "response.output_text.delta" || type == "response.refusal.delta") {
            add_text(text_member(event, "delta"));
            has_streamed_text_ = true;
        } else if (type == "response.function_call_arguments.delta") {
            spend(text_member(event, "delta").size());
        } else if (type == "response.reasoning_summary_text.delta" || type == "response.reasoning_text.delta") {
            add_reasoning(text_member(event, "delta"));
        } else if (type == "response.reasoning_summary_part.added" && count_member(event, "summary_index") > 0) {
            add_reasoning("\n\n");
        } else if (type == "response.output_item.done") {
            // Only here is a reasoning item's encrypted content whole.
            add_item(member(event, "item"));
        } else if (type == "response.completed" || type == "response.incomplete" || type == "response.failed") {
            end(member(event, "response"), type);
        }
    }

    void add_item(const Json& item) {
        if (spend(item_bytes)) items_.push_back(cleaned(item));
        if (member(item, "type") != "message" || std::exchange(has_streamed_text_, false)) return;
        for (const Json& part : member(item, "content"))
            add_text(text_member(part, "text") + text_member(part, "refusal"));
    }

    void end(const Json& response, std::string_view type) {
        set_usage(read_usage(member(response, "usage")));
        ending_ = text_member(member(response, "incomplete_details"), "reason");
        if (ending_.empty()) ending_ = type == "response.completed" ? text_member(response, "status") : "incomplete";
        type == "response.failed" ? fail(dump_json(member(response, "error"))) : mark_done();
    }

    Result<> conclude(Step& step) override {
        if (Result<> ending = failure::check_finish_reason(ending_); !ending) return ending;
        bool has_reasoning = false;
        for (Json& item : items_) {
            has_reasoning = has_reasoning || member(item, "type") == "reasoning";
            if (text_member(item, "type") != item_format.call_type) continue;
            step.calls.push_back(read_tool_call(text_member(item, "call_id"), text_member(item, "name"),
                                                text_member(item, "arguments")));
            if (!step.calls.back().input.is_object()) item["arguments"] = "{}";
        }
        if (has_reasoning) step.blocks = {.format = std::string(item_format.name), .blocks = std::move(items_)};
        return {};
    }

    Json items_ = Json::array();
    std::string ending_ = "incomplete";
    bool has_streamed_text_ = false;  ///< Of the message that is now arriving.
};

void add_items(RequestBody& input, const FlatMessage& flat_message) {
    const auto call_id = [&](const ToolPart* tool) {
        return flat_message.blocks == nullptr ? portable_name(tool->call.id) : tool->call.id;
    };
    if (flat_message.blocks != nullptr) {
        for (const Json& item : *flat_message.blocks) input.add(item);
    } else {
        const std::string text = flat_message.text();
        const Json content = flat_message.pictures.empty()
                                 ? Json(text)
                                 : picture_blocks(flat_message.pictures, text, PictureStyle::responses);
        if (!text.empty()) input.add({{"role", name_of(flat_message.role)}, {"content", content}});
        for (const ToolPart* tool : flat_message.tools) {
            input.add({{"type", item_format.call_type},
                       {"call_id", call_id(tool)},
                       {"name", portable_name(tool->call.name)},
                       {"arguments", dump_json(replayed_input(tool->call))}});
        }
    }
    for (const ToolPart* tool : flat_message.tools) {
        input.add(
            {{"type", "function_call_output"}, {"call_id", call_id(tool)}, {"output", output_as_text(*tool->output)}});
    }
}

class Responses final : public Protocol {
public:
    Result<HttpCall> write(const Prompt& prompt, const std::stop_token& /*stop*/) override {
        // Nothing is stored with the provider, so the reasoning has to travel with the conversation.
        Json request{{"model", prompt.model},
                     {"stream", true},
                     {"store", false},
                     {"include", Json::array({"reasoning.encrypted_content"})},
                     {"instructions", prompt.system}};
        RequestBody input("input", prompt.history);
        for (const FlatMessage& flat_message : replay_.flat_messages(prompt)) add_items(input, flat_message);
        for (const ToolSpec& tool : prompt.tools) {
            request["tools"].push_back({{"type", "function"},
                                        {"name", tool.name},
                                        {"description", tool.description},
                                        {"parameters", tool.input_schema},
                                        {"strict", false}});
        }
        if (asks_for_cache_ && !prompt.conversation_id.empty()) request["prompt_cache_key"] = prompt.conversation_id;
        if (shows_reasoning_) request["reasoning"] = {{"summary", "auto"}};
        if (takes_schema_ && !prompt.schema.is_null()) {
            request["text"]["format"] = {
                {"type", "json_schema"}, {"name", "reply"}, {"schema", prompt.schema}, {"strict", false}};
        }
        return HttpCall{.route = "/responses", .json = std::move(input).finish(request)};
    }

    [[nodiscard]] std::unique_ptr<StreamReader> reader(StreamReader::Sinks sinks, std::string key) const override {
        return std::make_unique<ResponseReader>(std::move(sinks), std::move(key));
    }

    bool adapt(const Prompt& prompt, const failure::ProviderError& refusal) override {
        if (refusal.status != 400) return false;
        if (refusal.mentions({"prompt_cache_key"}) && std::exchange(asks_for_cache_, false)) return true;
        // Summaries of reasoning are for verified organisations only.
        if (refusal.mentions({"summar"}) && std::exchange(shows_reasoning_, false)) return true;
        return replay_.give_up(prompt) || (!prompt.schema.is_null() && std::exchange(takes_schema_, false));
    }

    void note(Step& step) override { replay_.note(step.blocks); }

private:
    BlockReplay replay_{item_format};
    bool asks_for_cache_ = true;
    bool shows_reasoning_ = true;
    bool takes_schema_ = true;
};

}  // namespace

std::unique_ptr<Protocol> responses_protocol() { return std::make_unique<Responses>(); }

}  // namespace stemma::openai
