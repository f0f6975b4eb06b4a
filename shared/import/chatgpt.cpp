// A ChatGPT conversation is a tree: `mapping` holds its nodes by id, and `current_node` ends the current branch.

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "import/chat.hpp"
#include "import/chatgpt_canvas.hpp"
#include "import/chatgpt_markers.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

struct ChatNode {
    std::string parent;
    JsonView message;
    bool is_current = false;
};
using ChatTree = std::map<std::string, ChatNode>;

ChatTree read_tree(JsonView mapping) {
    ChatTree tree;
    mapping.for_each_member([&](std::string id, JsonView value) {
        const ObjectView node(value);
        tree[std::move(id)] = {node["parent"].text(), node["message"]};
    });
    return tree;
}

std::string newest_leaf(const ChatTree& tree) {
    std::set<std::string_view> parents;
    for (const ChatNode& node : tree | std::views::values) parents.insert(node.parent);
    std::pair<Timestamp, std::string> newest;
    for (const auto& [id, node] : tree) {
        if (parents.contains(id)) continue;
        newest = std::max(newest, {read_time(ObjectView(node.message)["create_time"].parse()).value_or(0), id});
    }
    return newest.second;
}

/// Its messages, the oldest first. Marks its nodes.
std::vector<JsonView> current_branch(ChatTree& tree, std::string id, Chat& chat) {
    if (!tree.contains(id)) id = newest_leaf(tree);
    std::vector<JsonView> branch;
    for (auto found = tree.find(id); found != tree.end(); found = tree.find(id)) {
        ChatNode& node = found->second;
        if (std::exchange(node.is_current, true)) {
            chat.problem = "Its messages follow each other in a circle.";
            return {};
        }
        if (node.message.is_object()) branch.push_back(node.message);
        id = node.parent;
    }
    chat.start_is_missing = !id.empty() && id != "client-created-root";
    std::ranges::reverse(branch);
    return branch;
}

std::string text_in(const Json& content) {
    std::string text;
    for (const Json& part : array_member(content, "parts"))
        add_paragraph(text, part.is_string() ? part.get<std::string>() : text_member(part, "text"));
    if (const std::string code = text_member(content, "text");
        text_member(content, "content_type") == "code" && !is_blank(code)) {
        add_paragraph(text, code_block(text_member(content, "language"), code));
    }
    return text;
}

// An uploaded image is both a part and an attachment.
void count_what_is_no_text(const Json& message, LeftOut& left_out) {
    const Json::array_t& attachments = array_member(member(message, "metadata"), "attachments");
    for (const Json& file : attachments) left_out.add(left_out_files, text_member(file, "name"));
    std::size_t images = 0;
    for (const Json& part : array_member(member(message, "content"), "parts")) {
        const std::string type = text_member(part, "content_type");
        if (type == "image_asset_pointer") {
            ++images;
        } else if (part.is_object() && !part.contains("text")) {
            left_out.add(left_out_other, type);
        }
    }
    left_out.add(left_out_files, "", images - std::min(images, attachments.size()));
}

/// Every conversation has empty messages that only hold it together, and nothing is lost with those.
bool holds_anything(const Json& message) {
    const Json& content = member(message, "content");
    if (!content.is_object() || text_member(content, "content_type") == "reasoning_recap") return false;
    const auto is_filled = [](const Json& value) {
        return value.is_string() ? !is_blank(value.get_ref<const std::string&>()) : !value.empty();
    };
    return std::ranges::any_of(content.get_ref<const Json::object_t&>(), [&](const auto& field) {
        return field.first != "content_type" && std::ranges::any_of(field.second, is_filled);
    });
}

/// The messages of the current branch. The others are counted.
std::vector<JsonView> shown_messages(const ObjectView& conversation, Chat& chat) {
    ChatTree tree = read_tree(conversation["mapping"]);
    std::vector<JsonView> branch = current_branch(tree, conversation["current_node"].text(), chat);
    for (const ChatNode& node : tree | std::views::values) {
        if (!node.is_current && holds_anything(node.message.parse())) chat.left_out.add(left_out_branches);
    }
    return branch;
}

/// Deep research leaves its report, which is a message, in the state of a widget. Null if this message has none.
Json report_in(const Json& message) {
    const Json& kit = member(member(message, "metadata"), "chatgpt_sdk");
    constexpr std::string_view lead = "The latest state of the widget is:";
    const std::string text = text_in(member(message, "content"));
    const Json told = text.starts_with(lead) ? text.substr(lead.size()) : "";
    for (const Json* state :
         {&member(kit, "widget_state"), &member(member(kit, "tool_response_metadata"), "venus_widget_state"), &told}) {
        const Json unpacked = state->is_string() ? parse_json(state->get<std::string>()).value_or(Json()) : *state;
        const Json& report = member(unpacked, "report_message");
        if (report.is_string()) return {{"content", {{"parts", Json::array({report})}}}};
        if (!text_in(member(report, "content")).empty()) return report;
    }
    return {};
}

class BranchReader {
public:
    BranchReader(Chat& chat, const ReplaceMatches& replace) : chat_(chat), canvases_(replace, chat.left_out) {}

    /// `next` is the message after it, which may be a tool's answer.
    void read(const Json& message, const Json& next) {
        const Json& metadata = member(message, "metadata");
        const std::string recipient = text_member(message, "recipient");
        const std::string sender = ascii_lower(trim(text_member(member(message, "author"), "role")));
        if (const Json report = sender == "user" ? Json() : report_in(message); !report.is_null()) {
            const std::string text = text_in(member(report, "content"));
            if (reports_.insert(text).second) add(Role::assistant, text, member(report, "metadata"), message);
            if (sender != "assistant") return;
        }
        if (recipient.starts_with("canmore")) return read_canvas(message, next);
        if (!recipient.empty() && recipient != "all") return chat_.left_out.add(left_out_tools, recipient);
        if (sender == "tool" && member(metadata, "is_async_task_result_message") != true) return count_result(message);
        if (sender == "system" || member(metadata, "is_visually_hidden_from_conversation") == true) {
            if (holds_anything(message)) chat_.left_out.add("Hidden messages, such as custom instructions,");
            return;
        }
        if (const auto role = sender == "tool" ? Role::assistant : role_of(sender, chat_)) read_shown(*role, message);
    }

    void drop_reasoning() {
        if (!std::exchange(reasoning_, {}).empty()) chat_.left_out.add(left_out_reasoning);
    }

private:
    void read_canvas(const Json& message, const Json& next) {
        const Json& content = member(message, "content");
        const std::string call = content.contains("text") ? text_member(content, "text") : text_in(content);
        const std::string id = text_member(member(member(next, "metadata"), "canvas"), "textdoc_id");
        add(Role::assistant, canvases_.read(text_member(message, "recipient"), call, id), member(message, "metadata"),
            message);
    }

    void count_result(const Json& message) {
        const std::string tool = text_member(member(message, "author"), "name");
        count_what_is_no_text(message, chat_.left_out);
        // The canvas only confirms what has come in.
        if (!tool.starts_with("canmore")) chat_.left_out.add(left_out_tools, tool);
    }

    void read_shown(Role role, const Json& message) {
        const Json& content = member(message, "content");
        const Json& metadata = member(message, "metadata");
        count_what_is_no_text(message, chat_.left_out);
        for (const Json& thought : array_member(content, "thoughts"))
            add_paragraph(reasoning_,
                          without_chatgpt_markers(text_member(thought, "content"), metadata, chat_.left_out));
        const std::string text = text_in(content);
        if (text.empty() && !content.contains("parts") && !content.contains("thoughts") && holds_anything(message))
            chat_.left_out.add(left_out_other, text_member(content, "content_type"));
        add(role, text, metadata, message);
    }

    void add(Role role, const std::string& marked, const Json& references, const Json& message) {
        std::string text = without_chatgpt_markers(marked, references, chat_.left_out);
        if (is_blank(text)) return;
        if (role == Role::user) drop_reasoning();
        chat_.messages.push_back({role, std::move(text), std::exchange(reasoning_, {}),
                                  read_time(member(message, "create_time")),
                                  text_member(member(message, "metadata"), "model_slug")});
    }

    Chat& chat_;
    Canvases canvases_;
    std::string reasoning_;
    std::set<std::string> reports_;  ///< Several messages can hold the same one.
};

}  // namespace

Chat read_chatgpt(const ObjectView& conversation, const ReplaceMatches& replace) {
    Chat chat{"ChatGPT", conversation["conversation_id"].text(), conversation["title"].text(),
              read_time(conversation["create_time"].parse())};
    if (chat.id.empty()) chat.id = conversation["id"].text();
    if (!conversation["mapping"].is_object()) {
        chat.problem = "Its messages are missing: `mapping` is not an object.";
        return chat;
    }

    BranchReader reader(chat, replace);
    Json message;
    for (const JsonView text : shown_messages(conversation, chat)) {
        Json next = text.parse();
        if (!message.is_null()) reader.read(message, next);
        message = std::move(next);
    }
    if (!message.is_null()) reader.read(message, message);
    reader.drop_reasoning();
    return chat;
}

}  // namespace stemma
