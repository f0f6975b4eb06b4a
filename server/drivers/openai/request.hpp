#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "drivers/http/prompt.hpp"
#include "drivers/openai/signatures.hpp"
#include "drivers/provider_errors.hpp"
#include "protocol/providers.hpp"

namespace stemma::openai {

/// Compatible servers disagree on what a request may hold, and tell only by refusing one.
struct Dialect {
    using Replay = Provider::Replay;

    Replay reasoning = Replay::if_any;
    bool takes_tools = true;
    bool takes_schema = true;
    bool tells_usage = true;
    bool reasons_with_tools = true;
    /// The chat template wants the person to speak first and never straight after a tool, and call ids of nine digits.
    bool is_strict = false;
    std::optional<std::uint64_t> context_tokens;  ///< 0 if the server would not tell.
    Provider provider;
    bool asks_for_cache = true;  ///< In the provider's way, if it has one.
    Signing signing = Signing::as_given;
    std::string signature_format;

    /// Starts from what is known of `known`, rather than from refusals.
    void assume(const Provider& known);
};

/// The body of a streaming Chat Completions request.
[[nodiscard]] std::string write_request(const Prompt& prompt, const Dialect& dialect);

/// Changes `dialect` to meet a refusal of `prompt`. False when nothing is left to try, which always comes to pass.
[[nodiscard]] bool adapt(Dialect& dialect, const Prompt& prompt, const failure::ProviderError& refusal);

}  // namespace stemma::openai
