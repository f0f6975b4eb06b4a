#include "drivers/http/http_driver.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <sodium.h>

#include "drivers/http/schema_steps.hpp"
#include "drivers/picture_blocks.hpp"
#include "system/jobs.hpp"

namespace stemma {
namespace {

using namespace std::chrono_literals;

/// Past this, a person would rather be told than kept waiting.
constexpr std::chrono::milliseconds longest_wait = 2min;

bool may_pass(const Error& error, const HttpReply& reply, const failure::ProviderError& provider_error) {
    if (reply.header("x-should-retry") == "false") return false;
    // A request that is too large by itself stays so, unless the provider says otherwise.
    if (reply.status == 413 && !reply.retry_after && !provider_error.retry_after) return false;
    return error.code == ErrorCode::rate_limited || error.code == ErrorCode::overloaded ||
           (error.code == ErrorCode::model_error && reply.status >= 500);
}

/// Whether asking in another form could help.
bool is_about_request(const Error& error, const failure::ProviderError& provider_error) {
    return provider_error.status >= 400 && error.code != ErrorCode::no_credit &&
           error.code != ErrorCode::reply_withheld;
}

/// llama.cpp and Ollama say so with a 500, which no wait would mend.
bool blames_pictures(const Error& error, const failure::ProviderError& provider_error) {
    constexpr int too_large = 413;
    if (error.code == ErrorCode::context_full) return provider_error.status == too_large;
    return failure::may_be_about_pictures(error) &&
           provider_error.mentions({"image", "vision", "multimodal", "multi-modal"});
}

/// Some servers only say that a message's content must be a string.
bool may_blame_pictures(const Error& error, const failure::ProviderError& provider_error) {
    return provider_error.status / 100 == 4 && failure::may_be_about_pictures(error);
}

const char* reason_for_wait(const Error& error) {
    return error.code == ErrorCode::rate_limited ? "rate_limited" : "overloaded";
}

std::unexpected<Error> asks_too_long_a_wait(Error error, std::chrono::milliseconds delay) {
    error.message +=
        fmt::format(" It asks for a wait of {} minutes.", std::chrono::ceil<std::chrono::minutes>(delay).count());
    return std::unexpected(std::move(error));
}

/// Doubles from a second. The jitter keeps a batch's calls from coming back together.
std::chrono::milliseconds back_off(std::size_t retries_so_far) {
    constexpr std::size_t most_doublings = 5;
    const std::uint32_t full = 1000U << std::min(retries_so_far, most_doublings);
    return std::chrono::milliseconds(full - randombytes_uniform(full / 4));
}

}  // namespace

HttpDriver::HttpDriver(ModelServer server, const DriverHost& host)
    : server_(std::move(server)),
      silence_limit_(host.silence_limit()),
      max_retries_(host.limits.model_retries),
      reply_limit_(host.limits.reply_bytes()) {}

Result<TurnEnd> HttpDriver::run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) {
    const Result<std::string> model = model_to_call(stop);
    if (stop.stop_requested()) return TurnEnd{};
    if (!model) return propagate(model);

    Receivers receivers{{.reasoning = [&](std::string_view text) { listener.add_reasoning(text); },
                         .text = [&](std::string_view text) { listener.add_text(text); },
                         .take_back = [&] { listener.discard_text(); }},
                        request.observer};
    const std::unique_ptr<Protocol> spoken = protocol();
    return run_tool_loop(request, listener, stop, [&](const std::vector<ChatMessage>& history) {
        receivers.may_blame_pictures = history.size() == request.history.size() && picture_bytes_in(history) > 0;
        Prompt prompt{*model, request.system, history, request.tools, nullptr, request.conversation_id};
        if (spoken->sends_tools()) {
            Result<Step> step = call_model(*spoken, prompt, receivers, stop);
            if (spoken->sends_tools()) return step;
        }

        if (request.needs_native_calls) return Result<Step>(refuse(ErrorCode::no_tool_calls));
        const StepPrompt steps = step_prompt(request, history);
        prompt = {*model, steps.system, steps.history, {}, steps.schema, request.conversation_id};
        StepReader reader;
        const auto add_text = [&](std::string_view text) {
            if (const std::string said = reader.add(text); !said.empty()) listener.add_text(said);
        };
        const auto take_back = [&] {
            reader = {};
            listener.discard_text();
        };
        const Result<Step> written = call_model(
            *spoken, prompt,
            {{receivers.sinks.reasoning, add_text, take_back}, request.observer, receivers.may_blame_pictures}, stop);
        if (written && !reader.has_step() && history.back().role == Role::user) listener.note_no_tools();
        Result<Step> step = written.and_then([&](const Step& whole) { return reader.finish(whole); });
        if (step && step->text != reader.said()) show_afresh(*step, listener);
        return step;
    });
}

Result<std::string> HttpDriver::complete(const CompletionRequest& request, std::stop_token stop) {
    const Result<std::string> model = model_to_call(stop);
    if (!model) return propagate(model);

    std::string reply;
    const auto add_text = [&](std::string_view text) {
        reply += text;
        if (request.on_progress) request.on_progress(reply);
    };
    const auto take_back = [&] {
        reply.clear();
        add_text("");
    };
    const std::vector<ChatMessage> history{{Role::user, {TextPart{request.prompt}}, {}, request.pictures}};
    const Prompt prompt{.model = *model, .system = request.system, .history = history, .schema = request.schema};
    return call_model(*protocol(), prompt,
                      {{.text = add_text, .take_back = take_back}, request.observer, !request.pictures.empty()}, stop)
        .transform([](Step step) { return std::move(step.text); });
}

Result<Step> HttpDriver::call_model(Protocol& protocol, const Prompt& prompt, const Receivers& receivers,
                                    const std::stop_token& stop) const {
    for (std::size_t retries = 0;;) {
        Result<HttpCall> call = protocol.write(prompt, stop);
        if (!call) return propagate(call);
        const std::unique_ptr<StreamReader> reader = protocol.reader(receivers.sinks, server_.key);
        reader->set_limit(reply_limit_);
        call->silence_limit = silence_limit_;
        call->on_stream = [&](std::string_view bytes, const HttpReply&) { return reader->add_stream(bytes); };
        const Result<HttpReply> reply = server_.send(std::move(*call), stop);

        Result<Step> step = read_step(reply, *reader, stop);
        receivers.observer.used(reader->usage());
        if (step) protocol.note(*step);
        if (step || !reply) return step;
        const failure::ProviderError provider_error =
            reader->provider_error().value_or(failure::read_provider_error(reply->status, reply->body));
        if (receivers.may_blame_pictures && blames_pictures(step.error(), provider_error))
            return refuse(ErrorCode::pictures_refused);
        if (step.error().code == ErrorCode::context_full) return step;
        if (is_about_request(step.error(), provider_error) && protocol.adapt(prompt, provider_error)) {
            receivers.sinks.take_back();
            if (!prompt.tools.empty() && !protocol.sends_tools()) return step;  // The caller has another way to ask.
            continue;
        }

        if (receivers.may_blame_pictures && may_blame_pictures(step.error(), provider_error))
            return refuse(ErrorCode::pictures_refused);
        if (!may_pass(step.error(), *reply, provider_error) || retries == max_retries_) return step;
        const std::chrono::milliseconds delay =
            reply->retry_after.value_or(provider_error.retry_after.value_or(back_off(retries)));
        if (delay > longest_wait) return asks_too_long_a_wait(step.error(), delay);
        ++retries;
        receivers.sinks.take_back();
        receivers.observer.waits({reason_for_wait(step.error()), delay.count()});
        if (!sleep_for(delay, stop)) return failure::stopped();
    }
}

Result<Step> HttpDriver::read_step(const Result<HttpReply>& reply, StreamReader& reader,
                                   const std::stop_token& stop) const {
    if (stop.stop_requested()) return failure::stopped();
    if (!reply) return reader.has_ended() ? reader.finish() : propagate(reply);
    if (reply->status != 200) return server_.explain(*reply);
    if (!reply->was_streamed && !reader.add_document(reply->body)) return std::unexpected<Error>(server_.wrong_api);
    return reader.finish();
}

}  // namespace stemma
