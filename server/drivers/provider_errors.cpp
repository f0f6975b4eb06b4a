#include "drivers/provider_errors.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "drivers/stream/key_mask.hpp"
#include "drivers/stream/split_text.hpp"
#include "text/plain.hpp"

namespace stemma::failure {
namespace {

constexpr std::size_t max_quote_bytes = 400;

Error over_token_rate() {
    return Error{ErrorCode::rate_limited,
                 "This passes the provider's rate limit on tokens in a minute. If waiting does not help, send less at "
                 "once, or move to a larger plan."};
}

/// A provider's error means this if it has one of the statuses, or holds one of the phrases.
struct ErrorPattern {
    std::vector<int> statuses;
    std::vector<std::string_view> phrases;
    Error error;
};

/// The first that fits counts, so a provider's own words come before the status that it has borrowed for them.
const std::vector<ErrorPattern>& error_patterns() {
    static const std::vector<ErrorPattern> all{
        {{402},
         {"insufficient_quota", "credit balance", "insufficient balance", "spend_limit", "spend limit",
          "spending limit", "billing_hard_limit", "specified api usage limits", "payment_required"},
         {ErrorCode::no_credit,
          "The account has no credit left, or has reached its spending limit. Add credit or raise the limit "
          "with the provider, then retry."}},
        {{}, {"content_filter", "content_policy_violation", "input was flagged"}, Error{ErrorCode::reply_withheld}},
        {{401, 403},
         {"api key not valid", "valid api key", "incorrect api key", "api_key_invalid"},
         {ErrorCode::bad_key}},
        {{407}, {}, proxy_failed("wants a name and a password").error()},
        {{}, {"tokens per min"}, over_token_rate()},
        {{429}, {"rate_limit", "resource_exhausted"}, {ErrorCode::rate_limited}},
        {{413},
         {"context_length",
          "context_size",
          "context length",
          "context size",
          "context window",
          "context_window",
          "context limit",
          "maximum context",
          "prompt is too long",
          "prompt too long",
          "prompt_too_long",
          "input token count",
          "maximum prompt length",
          "range of input length",
          "exceeded model token limit",
          "input is too long",
          "prompt exceeds max length",
          "reduce the length of the messages",
          "longer than the maximum model length",
          "exceeds the maximum allowed input length"},
         Error{ErrorCode::context_full}},
        {{408, 502, 503, 504, 529}, {"overloaded", "provider_unavailable"}, {ErrorCode::overloaded}},
        {{},
         {"model_not_found", "model not found", "deploymentnotfound", "not a valid model", "invalid_model",
          "invalid model", "model not exist", "unknown model"},
         {ErrorCode::unknown_model}},
    };
    return all;
}

Error advise(const ProviderError& provider_error) {
    const auto is_said = [&](std::string_view phrase) { return provider_error.mentions({phrase}); };
    for (const auto& [statuses, phrases, error] : error_patterns()) {
        if (std::ranges::contains(statuses, provider_error.status) || std::ranges::any_of(phrases, is_said))
            return error;
    }
    if (provider_error.status == 404 && provider_error.mentions({"model"})) return {ErrorCode::unknown_model};
    if (provider_error.status >= 400 && provider_error.status < 500) {
        return Error{ErrorCode::model_error,
                     fmt::format("The model's server refused the request (HTTP {}). Check the model "
                                 "and the address in Settings.",
                                 provider_error.status)};
    }
    const std::string status = provider_error.status == 0 ? "" : fmt::format(" (HTTP {})", provider_error.status);
    return Error{ErrorCode::model_error, fmt::format("The model's server failed{}. Retry in a moment.", status)};
}

/// Gemini's `retryDelay`, or the sentence in which others give the same.
std::optional<std::chrono::milliseconds> wait_asked_in(std::string_view body) {
    static const RE2 field(R"(retryDelay\\*"\s*:\s*\\*"(\d{1,6}(?:\.\d+)?)s)");
    static const RE2 sentence(R"((?i)(?:try again|retry) (?:in|after) (?:(\d{1,3})h)?(?:(\d{1,4})m)?)"
                              R"((\d{1,6}(?:\.\d+)?) ?(ms|s))");
    std::optional<int> hours;
    std::optional<int> minutes;
    double amount = 0;
    std::string unit;
    if (!RE2::PartialMatch(body, field, &amount) &&
        !RE2::PartialMatch(body, sentence, &hours, &minutes, &amount, &unit))
        return std::nullopt;
    const std::chrono::duration<double, std::milli> rest(unit == "ms" ? amount : amount * 1000);
    return std::chrono::hours(hours.value_or(0)) + std::chrono::minutes(minutes.value_or(0)) +
           std::chrono::round<std::chrono::milliseconds>(rest);
}

/// `gateways` is how many more errors may be wrapped in this one.
ProviderError read_error(int status, std::string_view body, int gateways) {
    const Json parsed = parse_split_json(body);
    // A gateway's HTML page says nothing that its status does not.
    if (parsed.is_null()) return {.status = status, .message = trim(body).starts_with('<') ? "" : std::string(body)};

    const Json& outer = parsed.is_array() && !parsed.empty() ? parsed.front() : parsed;
    const Json& error = member(outer, "error").is_null() ? outer : member(outer, "error");
    ProviderError provider_error{status, error.is_string() ? error.get<std::string>() : text_member(error, "message")};
    if (provider_error.message.empty()) provider_error.message = dump_json(error);
    // In mid-stream the status has long been sent, and the one that was meant is the code.
    if (const std::uint64_t code = count_member(error, "code"); status == 0 && code >= 400 && code < 600)
        provider_error.status = static_cast<int>(code);

    const Json& metadata = member(error, "metadata");
    for (const Json* holder : {&outer, &error, &metadata, &member(error, "details")}) {
        for (const char* key : {"type", "code", "param", "status", "error_type", "error_code", "provider_code"})
            provider_error.labels += text_member(*holder, key) + ' ';
    }
    if (const Json& raw = member(metadata, "raw"); gateways > 0 && !raw.is_null()) {
        const ProviderError upstream =
            read_error(0, raw.is_string() ? raw.get<std::string>() : dump_json(raw), gateways - 1);
        if (!upstream.message.empty()) provider_error.message += ": " + upstream.message;
        provider_error.labels += upstream.labels;
    }
    return provider_error;
}

}  // namespace

bool asks_for_less(const Error& error) {
    return error.code == ErrorCode::context_full || error.message.starts_with(over_token_rate().message);
}

bool may_be_about_pictures(const Error& error) {
    return error.code == ErrorCode::model_error || error.code == ErrorCode::unknown_model ||
           error.code == ErrorCode::reply_withheld;
}

std::unexpected<Error> too_many_rounds(std::size_t max_tool_rounds) {
    return refuse(ErrorCode::too_many_tool_rounds,
                  fmt::format("The model reached the limit of {} tool rounds in one turn (tool_rounds). Retry to let "
                              "it go on, or ask for less at once.",
                              max_tool_rounds));
}

std::unexpected<Error> too_large(std::size_t reply_bytes) {
    return refuse(ErrorCode::reply_too_large,
                  fmt::format("The reply reached the limit of {} bytes (limits.document_bytes, and 1 MiB more). Retry, "
                              "or use another model.",
                              reply_bytes));
}

Result<> check_finish_reason(std::string_view reason) {
    const std::string word = ascii_lower(reason);
    const auto is_any = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::contains(words, word);
    };
    if (is_any({"", "stop", "tool_calls", "function_call", "end_turn", "stop_sequence", "tool_use", "eos", "eos_token",
                "completed"}))
        return {};
    if (is_any({"length", "max_tokens", "max_output_tokens", "model_length"})) return refuse(ErrorCode::reply_cut_off);
    if (is_any({"model_context_window_exceeded"})) return refuse(ErrorCode::context_full);
    if (is_any({"content_filter", "content_filtered", "refusal", "sensitive", "safety", "recitation", "blocklist",
                "prohibited_content", "guardrail_intervened"}))
        return refuse(ErrorCode::reply_withheld);
    if (is_any({"insufficient_system_resource", "network_error"})) return refuse(ErrorCode::overloaded);
    // A word of this form cannot be a key.
    static const RE2 plain(R"([a-z_: ]{1,60})");
    return refuse(ErrorCode::model_error, "The model's server ended the reply before it was complete. Retry." +
                                              (RE2::FullMatch(word, plain) ? " It said: " + std::string(reason) : ""));
}

bool ProviderError::mentions(std::initializer_list<std::string_view> phrases) const {
    return contains_any(ascii_lower(message + ' ' + labels), phrases);
}

ProviderError read_provider_error(int status, std::string_view body) {
    constexpr std::size_t most_read = 1U << 20U;
    body = body.substr(0, most_read);
    ProviderError provider_error = read_error(status, body, 2);
    provider_error.retry_after = wait_asked_in(body);
    return provider_error;
}

std::unexpected<Error> explain(const ProviderError& provider_error, std::span<const std::string> keys) {
    Error error = advise(provider_error);
    if (!is_blank(provider_error.message)) error.message += " It said: " + quote(provider_error.message, keys);
    return std::unexpected<Error>(std::move(error));
}

std::string quote(std::string text, std::span<const std::string> keys) {
    for (const std::string& key : keys) text = mask_key(text, key);
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return excerpt(repair_split_text(text), max_quote_bytes);
}

}  // namespace stemma::failure
