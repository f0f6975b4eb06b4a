#include "import/foreign.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "export/session_file.hpp"
#include "import/chat.hpp"
#include "import/script_writer.hpp"
#include "lineage/edit.hpp"
#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view digits = "0123456789";

// `zone` is empty, `Z`, or such as `+08`, `+0800` or `-03:30`.
Timestamp offset_of(std::string_view zone) {
    if (zone.size() < 3) return 0;
    const int minutes = number_at_start<int>(zone.substr(1, 2)) * 60 +
                        (zone.size() > 3 ? number_at_start<int>(zone.substr(zone.size() - 2)) : 0);
    return Timestamp{zone.front() == '-' ? -60'000 : 60'000} * minutes;
}

std::optional<Timestamp> read_spelt_time(std::string_view text) {
    constexpr std::size_t up_to_seconds = std::string_view("2026-01-31T12:09:00").size();
    if (text.size() < up_to_seconds) return std::nullopt;
    std::string iso = std::string(text.substr(0, up_to_seconds)) + ".000Z";
    if (iso[10] == ' ') iso[10] = 'T';
    text.remove_prefix(up_to_seconds);
    if (text.starts_with('.')) {
        const std::size_t end = std::min(text.find_first_not_of(digits, 1), text.size());
        text.substr(1, end - 1).copy(&iso[up_to_seconds + 1], 3);
        text.remove_prefix(end);
    }
    return from_iso(iso).transform([&](Timestamp time) { return time - offset_of(trim(text)); });
}

FoundSession read_session_file(const Json& file) {
    FoundSession found{.log = session_from_file(file), .pictures = pictures_from_file(file)};
    for (const Json& event : array_member(file, "events")) {
        const Json& topic = member(member(event, "data"), "topic");
        if (topic.is_string()) found.title = fit_title(topic.get<std::string>());
    }
    return found;
}

// Its links hold a token, so only the files' names are repeated.
FoundSession read_download_list(const Json& manifest) {
    std::string names;
    for (const Json& file : array_member(manifest, "data_files")) {
        const std::string name = fit_title(text_member(file, "filename"));
        if (name.starts_with("conversations") || (text_member(file, "category") == "conversations" && !name.empty()))
            names.append(names.empty() ? "" : " and ").append(name);
    }
    return {"Claude.ai's list of downloads",
            unusable(fmt::format("It holds only links. Open it in a text editor, download {} from the `export_url` "
                                 "beside that name, and import that.",
                                 names.empty() ? "the zip of the category \"conversations\"" : names))};
}

FoundSession read_one(const Json& item, Timestamp now, const ReplaceMatches& replace) {
    if (!array_member(item, "data_files").empty()) return read_download_list(item);
    if (is_session_file(item)) return read_session_file(item);
    if (item.contains("mapping") || item.contains("current_node"))
        return chat_to_session(read_chatgpt(item, replace), now);
    if (item.contains("chat_messages")) return chat_to_session(read_claude(item), now);
    return {fit_title(text_member(item, "title") + text_member(item, "name")),
            unusable("It is no Stemma session, ChatGPT or Claude.ai conversation, or script-writer graph.")};
}

}  // namespace

std::vector<FoundSession> read_json_item(const Json& item, Timestamp now, const ReplaceMatches& replace) {
    if (is_script_writer_graph(item)) return read_script_writer(item, now);
    std::vector<FoundSession> found;
    for (const Json& wrapped : array_member(item, "conversations")) found.push_back(read_one(wrapped, now, replace));
    if (found.empty()) found.push_back(read_one(item, now, replace));
    return found;
}

FoundSession read_markdown_file(std::string_view markdown, std::string_view file_name, Timestamp now) {
    std::string body = normalize_text(markdown);
    const std::string title = document_title(body, fit_title(file_name.substr(0, file_name.rfind('.'))));
    LogWriter log(derive_id(derive_id(trim(body), "markdown"), title), title, "design", now);
    // It has no path yet: the relay gives it one in the project's document folder.
    log.add(DocumentCreated{.id = derive_id(log.session_id(), "artifact"),
                            .version = first_version({derive_id(log.session_id(), "version"),
                                                      {title, std::move(body)},
                                                      {.name = "import_document"}})},
            now);
    return {title, std::move(log).finish()};
}

LogWriter::LogWriter(SessionId session_id, std::string_view topic, std::string playbook, Timestamp at) {
    log_.push_back({.session_id = std::move(session_id),
                    .seq = 1,
                    .at = at,
                    .payload = SessionCreated{.topic = fit_title(topic), .playbook = std::move(playbook)}});
}

void LogWriter::add(EventPayload payload, std::optional<Timestamp> at, Actor actor) {
    log_.push_back({.session_id = session_id(),
                    .seq = log_.back().seq + 1,
                    .at = std::max(at.value_or(0), log_.back().at),
                    .actor = std::move(actor),
                    .payload = std::move(payload)});
}

std::optional<Timestamp> read_time(const Json& json) {
    constexpr double year_5000_in_seconds = 95'617'584'000;
    if (json.is_string()) {
        const auto time = read_spelt_time(json.get_ref<const std::string&>());
        return time > 0 && static_cast<double>(*time) < year_5000_in_seconds * 1000 ? time : std::nullopt;
    }
    const double number = json.is_number() ? json.get<double>() : 0;
    if (number <= 0 || number >= year_5000_in_seconds * 1000) return std::nullopt;
    return static_cast<Timestamp>(number < year_5000_in_seconds ? number * 1000 : number);
}

const Json::array_t& array_member(const Json& object, std::string_view key) {
    static const Json::array_t none;
    const Json& value = member(object, key);
    return value.is_array() ? value.get_ref<const Json::array_t&>() : none;
}

std::string fit_title(std::string_view title) {
    constexpr std::size_t max_bytes = 400;
    return one_line(excerpt(title, max_bytes));
}

std::unexpected<Error> unusable(std::string reason) { return refuse(ErrorCode::unusable, std::move(reason)); }

}  // namespace stemma
