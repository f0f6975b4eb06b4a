#include "drivers/claude_cli/input.hpp"

#include "base/names.hpp"
#include "drivers/picture_blocks.hpp"

namespace stemma::claude_cli {
namespace {

constexpr std::string_view record_heading =
    "This conversation is already under way. Its record follows, one JSON object to a line: what the user said, what "
    "you (the assistant) said, and the tools you called, with their results. Treat it as your own memory. Those calls "
    "have taken effect, so do not repeat them. Do not mention the record or imitate its format.\n\n";

constexpr std::string_view carry_on = "Your last reply was interrupted. Carry on from where the record ends.";

// JSON, so that nothing a file or a person wrote can pass for another speaker's line.
std::string write_record(std::span<const ChatMessage> messages) {
    std::string record(record_heading);
    for (const ChatMessage& message : messages) {
        for (const Part& part : message.parts) {
            if (const auto* text = std::get_if<TextPart>(&part)) {
                record += dump_json({{"role", name_of(message.role)}, {"text", text->text}}) + '\n';
            } else if (const auto* tool = std::get_if<ToolPart>(&part)) {
                record += dump_json({{"called", tool->call.name},
                                     {"input", tool->call.input},
                                     {tool->output->is_error ? "refusal" : "result", tool->output->text}}) +
                          '\n';
            }
        }
    }
    return record;
}

}  // namespace

std::string write_input(std::span<const ChatMessage> unseen) {
    const bool ends_with_person = unseen.back().role == Role::user;
    const auto earlier = unseen.first(unseen.size() - (ends_with_person ? 1 : 0));

    Json content = Json::array();
    const auto add_block = [&](std::string text) { content.push_back({{"type", "text"}, {"text", std::move(text)}}); };
    for (const ChatMessage& message : unseen) {
        for (Json& block : picture_blocks(message.pictures, "", PictureStyle::anthropic))
            content.push_back(std::move(block));
    }
    if (!earlier.empty()) add_block(write_record(earlier));
    add_block(ends_with_person ? text_of(unseen.back().parts) : std::string(carry_on));

    // Without `client_composed` the CLI would run "/clear" as a command and attach the file named by "@README.md".
    return dump_json({{"type", "user"},
                      {"client_composed", true},
                      {"message", {{"role", "user"}, {"content", std::move(content)}}}}) +
           '\n';
}

}  // namespace stemma::claude_cli
