#include "import/json_item.hpp"

#include <fmt/format.h>

#include "export/session_file.hpp"
#include "import/chat.hpp"
#include "import/exported_session.hpp"
#include "import/script_writer.hpp"

namespace stemma {
namespace {

// Its links hold a token, so only the files' names are repeated.
FoundSession read_download_list(const std::vector<JsonView>& files) {
    std::string names;
    for (const JsonView listed : files) {
        const ObjectView file(listed);
        const std::string name = fit_title(file["filename"].text());
        if (name.starts_with("conversations") || (file["category"].text() == "conversations" && !name.empty()))
            names.append(names.empty() ? "" : " and ").append(name);
    }
    return {"Claude.ai's list of downloads",
            unusable(fmt::format("It holds only links. Open it in a text editor, download {} from the `export_url` "
                                 "beside that name, and import that.",
                                 names.empty() ? "the zip of the category \"conversations\"" : names))};
}

FoundSession read_one(const ObjectView& item, Timestamp now, const ReplaceMatches& replace) {
    if (const auto files = item["data_files"].elements(); !files.empty()) return read_download_list(files);
    if (item["format"].text() == session_file_format) return read_exported_session(item);
    if (item.contains("mapping") || item.contains("current_node"))
        return chat_to_session(read_chatgpt(item, replace), now);
    if (item.contains("chat_messages")) return chat_to_session(read_claude(item), now);
    return {fit_title(item["title"].text() + item["name"].text()),
            unusable("It is no Stemma session, ChatGPT or Claude.ai conversation, or script-writer graph.")};
}

}  // namespace

std::vector<FoundSession> read_json_item(JsonView item, Timestamp now, const ReplaceMatches& replace) {
    const ObjectView members(item);
    if (is_script_writer_graph(members)) return read_script_writer(item.parse(), now);
    std::vector<FoundSession> found;
    for (const JsonView wrapped : members["conversations"].elements())
        found.push_back(read_one(ObjectView(wrapped), now, replace));
    if (found.empty()) found.push_back(read_one(members, now, replace));
    return found;
}

}  // namespace stemma
