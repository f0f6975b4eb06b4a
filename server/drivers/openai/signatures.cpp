#include "drivers/openai/signatures.hpp"

#include <fmt/format.h>

#include "base/id.hpp"

namespace stemma::openai {
namespace {

constexpr const char* details_key = "reasoning_details";
constexpr const char* extra_key = "extra_content";

}  // namespace

void SignatureCollector::add_delta(const Json& delta) {
    for (const Json& detail : member(delta, details_key)) {
        if (detail.is_object()) add_detail(detail);
    }
    if (const Json& extra = member(delta, extra_key); extra.is_object()) kept_[extra_key].update(extra, true);
}

// A text arrives in pieces, and its signature, which is of the whole, in the last.
void SignatureCollector::add_detail(const Json& detail) {
    Json& details = kept_[details_key];
    const char* words = member(detail, "type") == "reasoning.summary" ? "summary" : "text";
    const bool goes_on = !details.empty() && member(detail, "type") != "reasoning.encrypted" &&
                         member(details.back(), "type") == member(detail, "type") &&
                         member(details.back(), "index") == member(detail, "index") &&
                         (detail.contains("index") || text_member(details.back(), "signature").empty());
    if (!goes_on) return details.push_back(detail);
    for (const auto& [key, value] : detail.items()) {
        Json& held = details.back()[key];
        if (key == words && held.is_string()) {
            held.get_ref<std::string&>() += text_member(detail, key);
        } else if (held.is_null() || (held.is_string() && held.get_ref<std::string&>().empty())) {
            held = value;
        }
    }
}

void SignatureCollector::add_call(std::size_t position, const Json& call_delta) {
    if (const Json& extra = member(call_delta, extra_key); extra.is_object())
        kept_["calls"][std::to_string(position)].update(extra, true);
}

std::string signature_format(std::string_view base_url, std::string_view model) {
    return "openai-chat " + derive_id(fmt::format("{} {}", base_url, model), "signer");
}

void sign(Json& message, const Json& kept, Signing signing) {
    if (signing == Signing::none) return;
    const bool replays = signing != Signing::placeholder;
    for (const char* key : {details_key, extra_key}) {
        if (replays && kept.contains(key)) message[key] = member(kept, key);
    }
    if (!message.contains("tool_calls")) return;
    Json& calls = message["tool_calls"];
    for (std::size_t position = 0; replays && position < calls.size(); ++position) {
        const Json& extra = member(member(kept, "calls"), std::to_string(position));
        if (!extra.is_null()) calls[position][extra_key] = extra;
    }
    // Of parallel calls, only the first is signed.
    if (signing != Signing::as_given && !calls.front().contains(extra_key))
        calls.front()[extra_key]["google"]["thought_signature"] = "skip_thought_signature_validator";
}

}  // namespace stemma::openai
