#include "import/chat.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

std::vector<Part> parts_of(Chat::Message& reply) {
    std::vector<Part> parts{StepStart{}};
    if (!reply.reasoning.empty()) parts.emplace_back(ReasoningPart{std::move(reply.reasoning)});
    parts.emplace_back(TextPart{std::move(reply.text)});
    return parts;
}

// Messages that nothing answers stay in the queue, held. Replies that follow each other share a turn.
void write_messages(Chat& chat, LogWriter& log) {
    std::vector<MessageId> unanswered;
    for (std::size_t i = 0; i < chat.messages.size(); ++i) {
        Chat::Message& message = chat.messages[i];
        const MessageId id = derive_id(log.session_id(), fmt::format("message {}", i));
        if (message.role == Role::user) {
            log.add(MessageSent{id, std::move(message.text)}, message.at);
            unanswered.push_back(id);
            continue;
        }
        const Actor model{ActorKind::model, message.model.empty() ? chat.service : fit_title(message.model)};
        if (i == 0 || !unanswered.empty())
            log.add(TurnStarted{.message_id = id, .taken = std::exchange(unanswered, {})}, message.at, model);
        log.add(ReplyEnded{id, parts_of(message)}, message.at, model);
    }
}

}  // namespace

FoundSession chat_to_session(Chat chat, Timestamp now) {
    if (!chat.problem.empty()) return {fit_title(chat.title), unusable(chat.problem)};
    if (chat.messages.empty()) {
        std::string reason = "It has no messages with any text.";
        for (const std::string& sentence : chat.left_out.sentences()) reason.append(" ").append(sentence);
        return {fit_title(chat.title), unusable(std::move(reason))};
    }

    const Chat::Message& first = chat.messages.front();
    constexpr std::size_t topic_bytes = 72;
    FoundSession found{is_blank(chat.title) ? one_line(excerpt(first.text, topic_bytes)) : fit_title(chat.title)};
    const std::string key = chat.id.empty() ? fmt::format("{} {}", chat.created_at.value_or(0), first.text) : chat.id;
    LogWriter log(derive_id(key, chat.service), found.title, "brainstorm",
                  chat.created_at.value_or(first.at.value_or(now)));
    write_messages(chat, log);
    found.log = std::move(log).finish();

    if (chat.start_is_missing) found.warnings.emplace_back("The export lacks its first messages.");
    std::ranges::move(chat.left_out.sentences(), std::back_inserter(found.warnings));
    return found;
}

std::optional<Role> role_of(std::string_view sender, Chat& chat) {
    const std::string name = ascii_lower(trim(sender));
    if (name == "user" || name == "human") return Role::user;
    if (name == "assistant") return Role::assistant;
    if (name != "system" && name != "tool") chat.left_out.add("Messages from an unknown sender");
    return std::nullopt;
}

void add_paragraph(std::string& text, std::string_view paragraph) {
    if (!is_blank(paragraph)) text.append(text.empty() ? "" : "\n\n").append(paragraph);
}

std::string titled(std::string_view title, std::string_view body) {
    return is_blank(title) ? std::string(body) : fmt::format("**{}**\n\n{}", fit_title(title), body);
}

std::string tag_attribute(std::string_view tag, std::string_view name) {
    for (const char before : {' ', '{'}) {
        const std::string start = fmt::format("{}{}=\"", before, name);
        if (!tag.contains(start)) continue;
        take_until(tag, start);
        return std::string(take_until(tag, "\""));
    }
    return {};
}

std::string code_block(std::string_view language, std::string_view code) {
    const std::size_t longest = std::max<std::size_t>(2, longest_run(code, '`'));
    return fmt::format("{0}{1}\n{2}{3}{0}", std::string(longest + 1, '`'),
                       language.substr(0, language.find_first_of("` \r\n")), code, code.ends_with('\n') ? "" : "\n");
}

}  // namespace stemma
