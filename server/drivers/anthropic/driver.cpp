#include "drivers/anthropic/driver.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/names.hpp"
#include "drivers/anthropic/reply.hpp"
#include "drivers/http/http_driver.hpp"
#include "drivers/http/request_body.hpp"
#include "drivers/picture_blocks.hpp"
#include "drivers/tool_calls.hpp"
#include "text/plain.hpp"

namespace stemma::anthropic {
namespace {

constexpr const char* api_version = "2026-10-21";

/// Thinking counts against it.
constexpr int usual_max_tokens = 32'000;
constexpr int smallest_max_tokens = 4000;

Json text_block(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

/// The API refuses a schema that bounds a list.
Json without_bounds(Json schema) {
    if (schema.is_object()) schema.erase("maxItems");
    if (!schema.is_structured()) return schema;
    for (Json& part : schema) part = without_bounds(std::move(part));
    return schema;
}

void write_messages(RequestBody& body, const std::vector<FlatMessage>& flat_messages) {
    Json message;  // It is written once the other side speaks.
    const auto add = [&](Role role, Json block) {
        if (!message.is_null() && text_member(message, "role") != name_of(role)) body.add(std::exchange(message, {}));
        message["role"] = name_of(role);
        message["content"].push_back(std::move(block));
    };
    // An imported conversation may open with a reply.
    if (flat_messages.empty() || flat_messages.front().role != Role::user) add(Role::user, text_block("(Begin.)"));
    for (const FlatMessage& flat_message : flat_messages) {
        if (flat_message.blocks != nullptr) {
            for (const Json& block : *flat_message.blocks) add(Role::assistant, block);
        } else {
            for (Json& block : picture_blocks(flat_message.pictures, flat_message.text(), PictureStyle::anthropic))
                add(flat_message.role, std::move(block));
            for (const ToolPart* tool : flat_message.tools) {
                add(Role::assistant, {{"type", block_format.call_type},
                                      {"id", portable_name(tool->call.id)},
                                      {"name", portable_name(tool->call.name)},
                                      {"input", replayed_input(tool->call)}});
            }
        }
        for (const ToolPart* tool : flat_message.tools) {
            add(Role::user, {{"type", "tool_result"},
                             {"tool_use_id", portable_name(tool->call.id)},
                             {"content", tool->output->text},
                             {"is_error", tool->output->is_error}});
        }
    }
    body.add(message);
}

class Messages final : public Protocol {
public:
    Result<HttpCall> write(const Prompt& prompt, const std::stop_token& /*stop*/) override {
        Json request{{"model", prompt.model}, {"max_tokens", max_tokens_}, {"stream", true}, {"system", prompt.system}};
        for (const ToolSpec& tool : prompt.tools) {
            request["tools"].push_back(
                {{"name", tool.name}, {"description", tool.description}, {"input_schema", tool.input_schema}});
        }
        // Writing to the cache costs extra, and only a conversation is ever read from it.
        if (!prompt.conversation_id.empty()) request["cache_control"] = {{"type", "ephemeral"}};
        if (thinks_) request["thinking"] = {{"type", "adaptive"}, {"display", "summarized"}};
        if (takes_schema_ && !prompt.schema.is_null())
            request["output_config"]["format"] = {{"type", "json_schema"}, {"schema", without_bounds(prompt.schema)}};
        RequestBody body("messages", prompt.history);
        write_messages(body, replay_.flat_messages(prompt));
        return HttpCall{.route = "/v1/messages", .json = std::move(body).finish(request)};
    }

    [[nodiscard]] std::unique_ptr<StreamReader> reader(StreamReader::Sinks sinks, std::string key) const override {
        return std::make_unique<ReplyReader>(std::move(sinks), std::move(key));
    }

    bool adapt(const Prompt& prompt, const failure::ProviderError& refusal) override {
        if (refusal.status != 400) return false;
        if (refusal.mentions({"adaptive"}) && std::exchange(thinks_, false)) return true;
        if (refusal.mentions({"max_tokens"}) && max_tokens_ > smallest_max_tokens) {
            max_tokens_ /= 2;
            return true;
        }
        return replay_.give_up(prompt) || (!prompt.schema.is_null() && std::exchange(takes_schema_, false));
    }

    void note(Step& step) override { replay_.note(step.blocks); }

private:
    BlockReplay replay_{block_format};
    int max_tokens_ = usual_max_tokens;
    bool thinks_ = true;
    bool takes_schema_ = true;
};

class AnthropicDriver final : public HttpDriver {
public:
    AnthropicDriver(ModelServer server, const DriverHost& host, std::string model)
        : HttpDriver(std::move(server), host), model_(std::move(model)) {}

    Result<> check(std::stop_token stop) override {
        const auto offered = list_models(stop);
        if (!offered) return propagate(offered);
        // An alias is the start of a dated id.
        const auto is_it = [&](const std::string& id) { return id == model_ || id.starts_with(model_ + "-20"); };
        if (std::ranges::none_of(*offered, is_it)) return server().lacks_model(model_, *offered);
        return {};
    }

    Result<std::vector<std::string>> list_models(std::stop_token stop) override {
        return server().list_models("/v1/models?limit=1000", stop);
    }

private:
    Result<std::string> model_to_call(const std::stop_token& /*stop*/) override { return model_; }
    [[nodiscard]] std::unique_ptr<Protocol> protocol() const override { return std::make_unique<Messages>(); }

    std::string model_;
};

}  // namespace

Result<std::shared_ptr<Driver>> make_driver(const DriverSettings& settings, const DriverHost& host) {
    Result<BaseUrl> base = parse_base_url(is_blank(settings.base_url) ? provider.base_url : settings.base_url);
    if (!base) return propagate(base);
    for (const std::string_view pasted_too : {"/messages", "/v1"}) {
        if (base->path.ends_with(pasted_too)) base->path.resize(base->path.size() - pasted_too.size());
    }
    const Result<std::string> key = read_api_key(settings.api_key);
    if (!key) return propagate(key);

    ModelServer server{
        .base = *base,
        .key = *key,
        .headers = {{"x-api-key", *key}, {"anthropic-version", api_version}},
        .wrong_api = {ErrorCode::not_anthropic,
                      fmt::format("{} answers, but not as Anthropic's API. Check the address.", base->text())}};
    return std::make_shared<AnthropicDriver>(
        std::move(server), host, std::string(is_blank(settings.model) ? provider.usual_model : trim(settings.model)));
}

}  // namespace stemma::anthropic
