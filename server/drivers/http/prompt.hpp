#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drivers/driver.hpp"

namespace stemma {

/// All that goes into one model call.
struct Prompt {
    std::string_view model;
    std::string_view system;
    std::span<const ChatMessage> history;
    std::span<const ToolSpec> tools;
    Json schema;
    std::string_view conversation_id;  ///< Empty for a call that no later one will build on.
};

/// How to tell a provider's own blocks, and the tool calls among them.
struct BlockFormat {
    std::string_view name;
    std::string_view call_type;
    std::string_view call_id_key;
};

/// A person's message, or what one model call gave.
struct FlatMessage {
    Role role = Role::user;
    std::vector<std::string_view> paragraphs;
    std::vector<const ToolPart*> tools;
    const Json* blocks = nullptr;  ///< If there are any, they say all of the above in the provider's own form.
    std::span<const ShownPicture> pictures;

    [[nodiscard]] std::string text() const;
};

/// Sends a provider's signed blocks back to it until it refuses them, as it does once anything before them has changed.
class BlockReplay {
public:
    explicit BlockReplay(BlockFormat format) : format_(format) {}

    [[nodiscard]] std::vector<FlatMessage> flat_messages(const Prompt& prompt) const;
    /// Leaves the blocks out of the next call. False if that changes nothing.
    bool give_up(const Prompt& prompt);
    /// Of a call that succeeded.
    void note(std::optional<ProviderBlocks>& blocks);

private:
    BlockFormat format_;
    bool is_refused_ = false;
};

}  // namespace stemma
