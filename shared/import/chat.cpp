#include "import/chat.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

/// Messages that nothing answers stay in the queue, held. Replies that follow each other share a turn.
class ChatLog {
public:
    /// `created` is the log's first event.
    ChatLog(Event created, Chat chat) : created_(std::move(created)), chat_(std::move(chat)) {
        Timestamp at = created_.at;
        for (std::size_t i = 0; i < chat_.messages.size(); ++i) {
            const Chat::Message& message = chat_.messages[i];
            at = std::max(message.at.value_or(0), at);
            if (message.role == Role::assistant && (i == 0 || is_question(i - 1))) entries_.push_back({i, at, true});
            entries_.push_back({i, at, false});
        }
    }

    [[nodiscard]] Seq length() const { return std::ssize(entries_) + 1; }

    [[nodiscard]] Event read(Seq seq) const {
        if (seq == 1) return created_;
        const Entry& entry = entries_.at(static_cast<std::size_t>(seq - 2));
        return {.session_id = created_.session_id,
                .seq = seq,
                .at = entry.at,
                .actor = actor_of(chat_.messages[entry.message]),
                .payload = payload_of(entry)};
    }

private:
    /// One for each event after the first.
    struct Entry {
        std::size_t message;
        Timestamp at;
        bool starts_turn;
    };

    [[nodiscard]] bool is_question(std::size_t index) const { return chat_.messages[index].role == Role::user; }

    [[nodiscard]] MessageId id_of(std::size_t index) const {
        return derive_id(created_.session_id, fmt::format("message {}", index));
    }

    [[nodiscard]] Actor actor_of(const Chat::Message& message) const {
        if (message.role == Role::user) return {};
        return {ActorKind::model, message.model.empty() ? chat_.service : fit_title(message.model)};
    }

    [[nodiscard]] EventPayload payload_of(const Entry& entry) const {
        const Chat::Message& message = chat_.messages[entry.message];
        if (message.role == Role::user) return MessageSent{id_of(entry.message), message.text};
        if (entry.starts_turn) {
            TurnStarted started{.message_id = id_of(entry.message)};
            for (std::size_t i = entry.message; i > 0 && is_question(i - 1); --i) started.taken.push_back(id_of(i - 1));
            std::ranges::reverse(started.taken);
            return started;
        }
        std::vector<Part> parts{StepStart{}};
        if (!message.reasoning.empty()) parts.emplace_back(ReasoningPart{message.reasoning});
        parts.emplace_back(TextPart{message.text});
        return ReplyEnded{id_of(entry.message), std::move(parts)};
    }

    Event created_;
    Chat chat_;
    std::vector<Entry> entries_;
};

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
    LogWriter start(derive_id(key, chat.service), found.title, "brainstorm",
                    chat.created_at.value_or(first.at.value_or(now)));
    if (chat.start_is_missing) found.warnings.emplace_back("The export lacks its first messages.");
    std::ranges::move(chat.left_out.sentences(), std::back_inserter(found.warnings));

    const auto log = std::make_shared<const ChatLog>(std::move(start).finish().read(1), std::move(chat));
    found.log = FoundLog{log->length(), [log](Seq seq) { return log->read(seq); }};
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

std::string shown_edit(std::string_view before, std::string_view after) {
    return fmt::format("{}\n\n→\n\n{}", code_block("", before), code_block("", after));
}

std::string code_block(std::string_view language, std::string_view code) {
    const std::size_t longest = std::max<std::size_t>(2, longest_run(code, '`'));
    return fmt::format("{0}{1}\n{2}{3}{0}", std::string(longest + 1, '`'),
                       language.substr(0, language.find_first_of("` \r\n")), code, code.ends_with('\n') ? "" : "\n");
}

}  // namespace stemma
