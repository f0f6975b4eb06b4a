#pragma once

#include <span>
#include <string_view>

#include "drivers/driver.hpp"

namespace stemma {

enum class PictureStyle { anthropic, chat_completions, responses };

/// Content blocks: each picture after its address, by which the message's text knows it, and then that text, if any.
[[nodiscard]] Json picture_blocks(std::span<const ShownPicture> pictures, std::string_view text, PictureStyle style);

/// Of their base64.
[[nodiscard]] std::size_t picture_bytes_in(std::span<const ChatMessage> history);

}  // namespace stemma
