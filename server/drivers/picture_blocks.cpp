#include "drivers/picture_blocks.hpp"

#include "pictures/pasted.hpp"

namespace stemma {
namespace {

Json picture_block(const ShownPicture& picture, PictureStyle style) {
    if (style == PictureStyle::anthropic) {
        return {{"type", "image"},
                {"source", {{"type", "base64"}, {"media_type", media_type_of(picture.file)}, {"data", picture.data}}}};
    }
    std::string address = data_address(picture.file, picture.data);
    if (style == PictureStyle::responses)
        return {{"type", "input_image"}, {"image_url", std::move(address)}, {"detail", "auto"}};
    return {{"type", "image_url"}, {"image_url", {{"url", std::move(address)}}}};
}

}  // namespace

Json picture_blocks(std::span<const ShownPicture> pictures, std::string_view text, PictureStyle style) {
    Json blocks = Json::array();
    const auto add_text = [&](std::string_view said) {
        blocks.push_back({{"type", style == PictureStyle::responses ? "input_text" : "text"}, {"text", said}});
    };
    for (const ShownPicture& picture : pictures) {
        add_text(picture_address(picture.file) + ':');
        blocks.push_back(picture_block(picture, style));
    }
    if (!text.empty()) add_text(text);
    return blocks;
}

std::size_t picture_bytes_in(std::span<const ChatMessage> history) {
    std::size_t bytes = 0;
    for (const ChatMessage& message : history) {
        for (const ShownPicture& picture : message.pictures) bytes += picture.data.size();
    }
    return bytes;
}

}  // namespace stemma
