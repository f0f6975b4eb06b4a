#include "drivers/http/request_body.hpp"

#include <utility>

#include "drivers/picture_blocks.hpp"
#include "text/model_json.hpp"

namespace stemma {
namespace {

std::size_t text_bytes_in(const Part& part) {
    if (const auto* said = std::get_if<TextPart>(&part)) return said->text.size();
    const auto* tool = std::get_if<ToolPart>(&part);
    return tool != nullptr && tool->output ? tool->output->text.size() : 0;
}

}  // namespace

RequestBody::RequestBody(std::string_view list, std::span<const ChatMessage> history) {
    std::size_t bytes = picture_bytes_in(history);
    for (const ChatMessage& message : history) {
        for (const Part& part : message.parts) bytes += text_bytes_in(part);
    }
    // Growing would leave copies behind, and room that is never written to costs nothing.
    text_.reserve(2 * bytes);
    text_.append("{").append(dump_json(list)).append(":[");
}

void RequestBody::add(const Json& message) {
    text_.append(size_++ == 0 ? "" : ",").append(dump_in_schema_order(message));
}

std::string RequestBody::finish(const Json& rest) && {
    text_.append("],").append(dump_in_schema_order(rest), 1);
    return std::move(text_);
}

}  // namespace stemma
