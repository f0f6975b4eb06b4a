#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/foreign.hpp"
#include "import/json_view.hpp"
#include "import/left_out.hpp"

// Conversations from chat services' exports. Neither service documents its format, so any field may be missing.
namespace stemma {

/// A conversation's current branch, as its owner saw it.
struct Chat {
    struct Message {
        Role role = Role::user;
        std::string text;
        std::string reasoning;
        std::optional<Timestamp> at;
        std::string model;
    };

    std::string service;
    std::string id;
    std::string title;
    std::optional<Timestamp> created_at;
    std::vector<Message> messages;
    LeftOut left_out;
    bool start_is_missing = false;
    std::string problem;  ///< Why it cannot be read at all.
};

inline constexpr std::string_view left_out_files = "Images and attached files";
inline constexpr std::string_view left_out_tools = "Calls and results of tools";
inline constexpr std::string_view left_out_branches = "Edited-away and regenerated messages";
inline constexpr std::string_view left_out_other = "Parts of another kind";
inline constexpr std::string_view left_out_reasoning = "Thoughts that led to no reply";

[[nodiscard]] Chat read_chatgpt(const ObjectView& conversation, const ReplaceMatches& replace);
[[nodiscard]] Chat read_claude(const ObjectView& conversation);

/// The log of a longer export of the same branch begins with that of a shorter one.
[[nodiscard]] FoundSession chat_to_session(Chat chat, Timestamp now);

/// Nothing for a sender whose messages are not shown. One that is unknown is counted in `chat`.
[[nodiscard]] std::optional<Role> role_of(std::string_view sender, Chat& chat);

/// Adds a paragraph to `text`, unless it is blank.
void add_paragraph(std::string& text, std::string_view paragraph);

/// `body` under a bold title, if there is one.
[[nodiscard]] std::string titled(std::string_view title, std::string_view body);

/// The value of `name="..."` in a tag.
[[nodiscard]] std::string tag_attribute(std::string_view tag, std::string_view name);

/// An edit that is shown by itself: both texts, with an arrow between them.
[[nodiscard]] std::string shown_edit(std::string_view before, std::string_view after);

/// `code` in a markdown fence that nothing in it can close.
[[nodiscard]] std::string code_block(std::string_view language, std::string_view code);

}  // namespace stemma
