#include "drivers/http/prompt.hpp"

#include <algorithm>
#include <utility>

#include "text/plain.hpp"

namespace stemma {
namespace {

// A turn that was stopped between two calls of one step has blocks that ask for more than was answered.
bool has_same_calls(const FlatMessage& flat_message, const BlockFormat& format) {
    std::vector<std::string> asked;
    for (const Json& block : *flat_message.blocks) {
        if (text_member(block, "type") == format.call_type) asked.push_back(text_member(block, format.call_id_key));
    }
    return std::ranges::equal(asked, flat_message.tools, {}, {}, [](const ToolPart* tool) { return tool->call.id; });
}

void add_part(FlatMessage& flat_message, const Part& part) {
    if (const auto* tool = std::get_if<ToolPart>(&part)) flat_message.tools.push_back(tool);
    if (const auto* said = std::get_if<TextPart>(&part); said != nullptr && !is_blank(said->text))
        flat_message.paragraphs.emplace_back(said->text);
}

void drop_blocks(std::span<FlatMessage> flat_messages) {
    for (FlatMessage& flat_message : flat_messages) flat_message.blocks = nullptr;
}

/// The history without empty messages. It points into `history`.
std::vector<FlatMessage> flatten_history(std::span<const ChatMessage> history, const BlockFormat& format) {
    std::vector<FlatMessage> flat_messages;
    std::size_t first_with_blocks = 0;
    for (const ChatMessage& message : history) {
        flat_messages.push_back({.role = message.role, .pictures = message.pictures});
        for (std::size_t index = 0; index < message.parts.size(); ++index) {
            const Part& part = message.parts[index];
            add_part(flat_messages.back(), part);
            if (!std::holds_alternative<StepStart>(part)) continue;
            flat_messages.push_back({message.role});
            const auto own = std::ranges::find(message.provider_blocks, index, &ProviderBlocks::step);
            if (own == message.provider_blocks.end() || own->format != format.name) continue;
            if (own->follows_none) first_with_blocks = flat_messages.size() - 1;
            if (own->blocks.is_array()) flat_messages.back().blocks = &own->blocks;
        }
    }
    drop_blocks(std::span(flat_messages).first(first_with_blocks));
    std::erase_if(flat_messages, [](const FlatMessage& each) { return each.paragraphs.empty() && each.tools.empty(); });
    for (FlatMessage& flat_message : flat_messages) {
        if (flat_message.blocks != nullptr && !has_same_calls(flat_message, format)) flat_message.blocks = nullptr;
    }
    return flat_messages;
}

}  // namespace

std::string FlatMessage::text() const {
    std::string all;
    for (const std::string_view paragraph : paragraphs) all.append(all.empty() ? "" : "\n\n").append(paragraph);
    return all;
}

std::vector<FlatMessage> BlockReplay::flat_messages(const Prompt& prompt) const {
    std::vector<FlatMessage> all = flatten_history(prompt.history, format_);
    if (is_refused_) drop_blocks(all);
    return all;
}

bool BlockReplay::give_up(const Prompt& prompt) {
    const bool sent_any = std::ranges::any_of(flat_messages(prompt), &FlatMessage::blocks);
    is_refused_ = is_refused_ || sent_any;
    return sent_any;
}

void BlockReplay::note(std::optional<ProviderBlocks>& blocks) {
    if (!std::exchange(is_refused_, false)) return;
    if (!blocks) blocks = ProviderBlocks{.format = std::string(format_.name)};
    blocks->follows_none = true;
}

}  // namespace stemma
