#include "drivers/openai/ollama_chat.hpp"

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <utility>

#include <re2/re2.h>

#include "drivers/openai/chat.hpp"
#include "pictures/pasted.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma::openai {
namespace {

/// A model writes a schema's properties in the order in which they are given.
using JsonInOrder = nlohmann::ordered_json;

constexpr std::string_view compatible_path = "/v1";

BaseUrl ollama_root(const BaseUrl& base) {
    return {base.origin, base.path.substr(0, base.path.size() - compatible_path.size())};
}

/// Ollama takes one text, and the pictures as bare base64 beside it.
void set_pictures_apart(JsonInOrder& message) {
    std::string text;
    for (JsonInOrder& block : std::exchange(message["content"], {})) {
        if (block.contains("text")) text.append(text.empty() ? "" : "\n").append(block.value("text", ""));
        if (block.contains("image_url")) message["images"].push_back(data_in(block["image_url"].value("url", "")));
    }
    message["content"] = std::move(text);
}

JsonInOrder ollama_messages(JsonInOrder& messages) {
    JsonInOrder written = JsonInOrder::array();
    std::map<JsonInOrder, JsonInOrder> tool_of_call;
    for (JsonInOrder& message : messages) {
        JsonInOrder own{{"role", message["role"]}, {"content", std::move(message["content"])}};
        if (own["content"].is_array()) set_pictures_apart(own);
        if (message.contains("reasoning_content")) own["thinking"] = std::move(message["reasoning_content"]);
        if (message.contains("tool_call_id")) own["tool_name"] = tool_of_call[message["tool_call_id"]];
        for (JsonInOrder& call : message["tool_calls"]) {
            const JsonInOrder& name = tool_of_call[call["id"]] = call["function"]["name"];
            JsonInOrder arguments = JsonInOrder::parse(call["function"].value("arguments", ""), nullptr, false);
            if (!arguments.is_object()) arguments = JsonInOrder::object();
            own["tool_calls"].push_back({{"function", {{"name", name}, {"arguments", std::move(arguments)}}}});
        }
        written.push_back(std::move(own));
    }
    return written;
}

std::string ollama_request(std::string_view chat_request, std::optional<bool> thinks) {
    JsonInOrder chat = JsonInOrder::parse(chat_request);
    JsonInOrder request{{"model", chat["model"]},
                        {"messages", ollama_messages(chat["messages"])},
                        {"truncate", false},
                        {"shift", false}};
    if (chat.contains("tools")) request["tools"] = std::move(chat["tools"]);
    if (chat.contains("max_tokens")) request["options"]["num_predict"] = chat["max_tokens"];
    if (chat.contains("response_format")) {
        JsonInOrder& format = chat["response_format"];
        request["format"] = format.contains("json_schema") ? std::move(format["json_schema"]["schema"]) : "json";
    }
    if (thinks) request["think"] = *thinks;
    return request.dump();
}

/// An older one ignores `truncate` and `shift`.
bool can_refuse_long_prompts(const BaseUrl& base, const HttpCall& chat, const std::stop_token& stop) {
    constexpr std::array first_able{0, 12, 6};
    const HttpCall call{.route = "/api/version", .headers = chat.headers, .silence_limit = ModelServer::lookup_limit};
    const std::string answer = send_http(ollama_root(base), call, stop).value_or(HttpReply{}).body;
    std::array<int, 3> version{};
    return RE2::PartialMatch(text_member(parse_json(answer).value_or(Json()), "version"), R"(^(\d+)\.(\d+)\.(\d+))",
                             version.data(), &version[1], &version[2]) &&
           version >= first_able;
}

using namespace std::chrono_literals;

/// Null if the server is not Ollama.
Json loaded_models(const ModelServer& server, const std::stop_token& stop) {
    const HttpCall call{.route = "/api/ps", .headers = server.headers, .silence_limit = 2s};
    const std::string answer = send_http({server.base.origin}, call, stop).value_or(HttpReply{}).body;
    return member(parse_json(answer).value_or(Json()), "models");
}

std::uint64_t context_among(const Json& loaded, std::string_view model) {
    for (const Json& each : loaded) {
        const std::string name = text_member(each, "name");
        if (name == model || name == std::string(model) + ":latest") return count_member(each, "context_length");
    }
    return 0;
}

}  // namespace

std::string OllamaStream::add(std::string_view bytes) {
    std::string events;
    for (const std::string& text : lines_.add(bytes)) {
        if (is_blank(text)) continue;
        const Json line = parse_json(text).value_or(Json());
        // An error, or a line that cannot be read, is for the reader to report.
        const bool is_reply = line.is_object() && !line.contains("error");
        events.append("data: ").append(is_reply ? dump_json(as_chunk(line)) : text).append("\n\n");
        if (member(line, "done") == true) events += "data: [DONE]\n\n";
    }
    return events;
}

Json OllamaStream::as_chunk(const Json& line) {
    const Json& message = member(line, "message");
    Json choice{
        {"delta", {{"content", text_member(message, "content")}, {"reasoning", text_member(message, "thinking")}}}};
    for (const Json& call : member(message, "tool_calls")) {
        const Json& function = member(call, "function");
        choice["delta"]["tool_calls"].push_back(
            {{"index", calls_++},
             {"id", "call_" + random_token().substr(0, 12)},
             {"function",
              {{"name", text_member(function, "name")}, {"arguments", dump_json(member(function, "arguments"))}}}});
    }
    Json chunk;
    if (member(line, "done") == true) {
        choice["finish_reason"] = text_member(line, "done_reason");
        chunk["usage"] = {{"prompt_tokens", count_member(line, "prompt_eval_count")},
                          {"completion_tokens", count_member(line, "eval_count")}};
    }
    chunk["choices"].push_back(std::move(choice));
    return chunk;
}

bool is_chat(const HttpCall& call) { return call.route == chat_route && call.on_stream; }

Result<HttpReply> chat_with_ollama(const BaseUrl& base, const HttpCall& call, std::optional<bool> thinks,
                                   const std::stop_token& stop) {
    OllamaStream stream;
    const HttpCall own{.route = "/api/chat",
                       .headers = call.headers,
                       .json = ollama_request(call.json, thinks),
                       .silence_limit = call.silence_limit,
                       .on_stream = [&](std::string_view bytes, const HttpReply& head) {
                           return call.on_stream(stream.add(bytes), head);
                       }};
    return send_http(ollama_root(base), own, stop);
}

Transport watch_for_ollama() {
    return [is_ollama = std::make_shared<std::atomic<bool>>(false)](const BaseUrl& base, HttpCall call,
                                                                    const std::stop_token& stop) {
        if (!is_chat(call) || !base.path.ends_with(compatible_path)) return send_http(base, call, stop);
        if (*is_ollama) {
            Result<HttpReply> reply = chat_with_ollama(base, call, std::nullopt, stop);
            if (!reply || reply->status != 404) return reply;
            *is_ollama = false;  // Another server may have taken over the address.
        }
        bool is_first = true;
        bool is_found = false;
        auto pass_on = std::move(call.on_stream);
        call.on_stream = [&](std::string_view bytes, const HttpReply& head) {
            is_found = std::exchange(is_first, false) && bytes.contains(R"("system_fingerprint":"fp_ollama")") &&
                       can_refuse_long_prompts(base, call, stop);
            return !is_found && pass_on(bytes, head);
        };
        Result<HttpReply> reply = send_http(base, call, stop);
        if (!is_found) return reply;
        *is_ollama = true;
        call.on_stream = std::move(pass_on);
        return chat_with_ollama(base, call, std::nullopt, stop);
    };
}

std::uint64_t ollama_context_tokens(const ModelServer& server, std::string_view model, const std::stop_token& stop) {
    if (!server.base.origin.starts_with("http://") || server.base.path != "/v1") return 0;
    const Json loaded = loaded_models(server, stop);
    if (!loaded.is_array()) return 0;
    if (const std::uint64_t tokens = context_among(loaded, model); tokens != 0) return tokens;

    // It unloads an idle model, and tells the context of a loaded one only. A request without a prompt loads it.
    const HttpCall load{.route = "/api/generate",
                        .headers = server.headers,
                        .json = dump_json({{"model", model}, {"stream", false}}),
                        .silence_limit = 5min};
    std::ignore = send_http({server.base.origin}, load, stop);
    return context_among(loaded_models(server, stop), model);
}

}  // namespace stemma::openai
