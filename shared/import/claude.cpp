// A Claude.ai conversation is a list, `chat_messages`, in any order. Later exports link each message to its parent.

#include <algorithm>
#include <map>
#include <set>

#include "import/chat.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

struct ListedMessage {
    JsonView json;
    Timestamp at = 0;
    std::string id;
    std::string parent;
    bool names_parent = false;
};
using Messages = std::vector<ListedMessage>;

// A question and its reply can share a time, and then keep the order that they have in the file.
Messages in_order_of_time(JsonView list) {
    constexpr std::string_view parent_key = "parent_message_uuid";
    Messages messages;
    for (const JsonView json : list.elements()) {
        const ObjectView message(json);
        const Timestamp before = messages.empty() ? 0 : messages.back().at;
        messages.push_back({json, read_time(message["created_at"].parse()).value_or(before), message["uuid"].text(),
                            message[parent_key].text(), message.contains(parent_key)});
    }
    std::ranges::stable_sort(messages, {}, &ListedMessage::at);
    return messages;
}

std::vector<JsonView> current_branch(const Messages& messages, const std::string& leaf_id, Chat& chat) {
    std::map<std::string_view, std::size_t> indices;
    for (std::size_t i = 0; i < messages.size(); ++i) indices.emplace(messages[i].id, i);
    indices.erase("");
    std::set<std::size_t> parents;
    for (const ListedMessage& message : messages) {
        if (const auto parent = indices.find(message.parent); parent != indices.end()) parents.insert(parent->second);
    }
    std::vector<JsonView> branch;
    if (parents.empty()) {
        std::ranges::transform(messages, std::back_inserter(branch), &ListedMessage::json);
        return branch;
    }

    std::size_t at = messages.size() - 1;
    while (at > 0 && parents.contains(at)) --at;
    if (indices.contains(leaf_id)) at = indices.at(leaf_id);
    while (branch.size() < messages.size()) {
        const ListedMessage& message = messages[at];
        branch.push_back(message.json);
        if (indices.contains(message.parent)) {
            at = indices.at(message.parent);
        } else if (at > 0 && !message.names_parent) {
            --at;
        } else {
            chat.start_is_missing = !message.parent.empty() && !message.parent.starts_with("00000000-");
            return {branch.rbegin(), branch.rend()};
        }
    }
    chat.problem = "Its messages follow each other in a circle.";
    return {};
}

/// Those of the current branch. The others are counted.
std::vector<JsonView> branch_in(const ObjectView& conversation, Chat& chat) {
    const Messages all = in_order_of_time(conversation["chat_messages"]);
    std::vector<JsonView> branch = current_branch(all, conversation["current_leaf_message_uuid"].text(), chat);
    chat.left_out.add(left_out_branches, "", all.size() - branch.size());
    return branch;
}

std::string artifact_text(std::string_view title, std::string_view type, std::string language, std::string_view body) {
    if (type == "text/markdown") return titled(title, body);
    if (type == "text/html") language = "html";
    if (type == "image/svg+xml") language = "svg";
    if (type == "application/vnd.ant.mermaid") language = "mermaid";
    if (type == "application/vnd.ant.react") language = "jsx";
    return titled(title, code_block(language, body));
}

// The words between a citation's tags are the reply's own.
std::string without_citation_tags(std::string_view text, LeftOut& left_out) {
    constexpr std::size_t max_tag_bytes = 300;
    std::string plain;
    std::size_t open = 0;
    for (std::size_t at = 0; (at = text.find('<')) != std::string_view::npos;) {
        plain += text.substr(0, at);
        text.remove_prefix(at);
        const std::string_view tag = text.substr(0, text.substr(0, max_tag_bytes).find('>') + 1);
        const std::string_view name = tag.substr(std::min(tag.find_first_not_of("</"), tag.size()));
        const std::string_view local = name.substr(name.starts_with("antml:") ? name.find(':') + 1 : 0);
        const bool opens = local.starts_with("cite index=");
        const bool closes = open > 0 && tag.starts_with("</") && local == "cite>";
        if (opens) left_out.add("Citations without an address");
        open = open + (opens ? 1 : 0) - (closes ? 1 : 0);
        if (!opens && !closes) plain += '<';
        text.remove_prefix(opens || closes ? tag.size() : 1);
    }
    return plain.append(text);
}

// It stands for each block that is no text, in a message's `text`.
std::string without_block_notices(std::string_view text, LeftOut& left_out) {
    constexpr std::string_view notice = "```\nThis block is not supported on your current device yet.\n```";
    std::string plain;
    while (text.contains(notice)) {
        add_paragraph(plain, trim(take_until(text, notice)));
        left_out.add(left_out_tools);
    }
    add_paragraph(plain, trim(text));
    return plain;
}

// Older replies hold their thoughts and artifacts inline, as tags.
void add_reply_text(Chat::Message& reply, std::string_view text) {
    for (std::size_t at = 0; (at = text.find("<ant", at)) != std::string_view::npos;) {
        const bool is_thought = text.substr(at).starts_with("<antThinking>");
        if (!is_thought && !text.substr(at).starts_with("<antArtifact ")) {
            ++at;
            continue;
        }
        add_paragraph(reply.text, trim(text.substr(0, at)));
        text.remove_prefix(std::exchange(at, 0));
        const std::string_view tag = take_until(text, ">");
        std::string_view body = take_until(text, is_thought ? "</antThinking>" : "</antArtifact>");
        skip_prefix(body, {"\n"});
        if (is_thought) {
            add_paragraph(reply.reasoning, trim(body));
        } else {
            add_paragraph(reply.text, artifact_text(tag_attribute(tag, "title"), tag_attribute(tag, "type"),
                                                    tag_attribute(tag, "language"), body));
        }
    }
    add_paragraph(reply.text, trim(text));
}

// Of all that a tool is given, only what the model wrote for the person to read.
std::string written_with_tool(const Json& use) {
    const Json& input = member(use, "input");
    const auto field = [&](std::string_view key) { return text_member(input, key); };
    if (input.contains("file_text")) return titled(field("path"), code_block("", field("file_text")));
    if (input.contains("old_str"))
        return titled(field("id") + field("path"), shown_edit(field("old_str"), field("new_str")));
    if (text_member(use, "name") != "artifacts" || is_blank(field("content"))) return {};
    return artifact_text(field("title"), field("type"), field("language"), field("content"));
}

void add_block_text(Chat::Message& message, const Json& holder, LeftOut& left_out) {
    const std::string text = text_member(holder, "text");
    if (message.role == Role::user) return add_paragraph(message.text, text);
    add_reply_text(message, without_citation_tags(without_block_notices(text, left_out), left_out));
    for (const Json& citation : array_member(holder, "citations"))
        left_out.add("Sources of citations",
                     text_member(member(citation, "details"), "url") + text_member(citation, "url"));
}

void add_block(Chat::Message& message, const Json& block, LeftOut& left_out) {
    const std::string type = text_member(block, "type");
    if (type == "text" || type == "voice_note") return add_block_text(message, block, left_out);
    if (type == "thinking") return add_paragraph(message.reasoning, text_member(block, "thinking"));
    if (type == "token_budget") return;
    if (!type.starts_with("tool_")) return left_out.add(left_out_other, type);
    const std::string written = type == "tool_use" ? written_with_tool(block) : "";
    if (written.empty()) return left_out.add(left_out_tools, text_member(block, "name"));
    add_paragraph(message.text, without_citation_tags(written, left_out));
}

void add_files(Chat::Message& message, const Json& json, LeftOut& left_out) {
    std::set<std::string> met;
    for (const Json& attachment : array_member(json, "attachments")) {
        const std::string& name = *met.insert(text_member(attachment, "file_name")).first;
        const std::string content = text_member(attachment, "extracted_content");
        is_blank(content) ? left_out.add(left_out_files, name)
                          : add_paragraph(message.text, titled(name, code_block("", content)));
    }
    // The later list repeats the earlier one.
    for (const Json& file : array_member(json, array_member(json, "files_v2").empty() ? "files" : "files_v2")) {
        if (const std::string name = text_member(file, "file_name"); !met.contains(name))
            left_out.add(left_out_files, name);
    }
}

Chat::Message read_message(const Json& json, Role role, LeftOut& left_out) {
    Chat::Message message{.role = role, .at = read_time(member(json, "created_at"))};
    for (const Json& block : array_member(json, "content")) add_block(message, block, left_out);
    // Beside blocks, `text` repeats them, thoughts included.
    if (LeftOut counted; message.text.empty() && message.reasoning.empty())
        add_block_text(message, json, array_member(json, "content").empty() ? left_out : counted);
    add_files(message, json, left_out);
    return message;
}

}  // namespace

Chat read_claude(const ObjectView& conversation) {
    Chat chat{"Claude", conversation["uuid"].text(), conversation["name"].text(),
              read_time(conversation["created_at"].parse())};
    for (const JsonView text : branch_in(conversation, chat)) {
        const Json json = text.parse();
        const std::string sender = ascii_lower(trim(text_member(json, "sender")));
        if (sender == "system" || sender == "tool") chat.left_out.add(left_out_other, sender);
        const auto role = role_of(sender, chat);
        if (!role) continue;
        Chat::Message message = read_message(json, *role, chat.left_out);
        if (message.text.empty() && !message.reasoning.empty()) chat.left_out.add(left_out_reasoning);
        if (!message.text.empty()) chat.messages.push_back(std::move(message));
    }
    return chat;
}

}  // namespace stemma
