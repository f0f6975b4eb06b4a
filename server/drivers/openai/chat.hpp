#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "drivers/http/http_driver.hpp"
#include "drivers/openai/request.hpp"

namespace stemma::openai {

inline constexpr std::string_view chat_route = "/chat/completions";

/// Chat Completions, until the server says that the model needs the Responses API. It puts the size of
/// the context in `context_tokens` when it learns it. That and `server` outlive it.
[[nodiscard]] std::unique_ptr<Protocol> chat_protocol(const ModelServer& server, Dialect dialect,
                                                      std::atomic<std::uint64_t>& context_tokens);

/// OpenAI's Responses API, which its newer models need in order to reason and call tools at once.
[[nodiscard]] std::unique_ptr<Protocol> responses_protocol();

}  // namespace stemma::openai
