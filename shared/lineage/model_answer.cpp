#include "lineage/model_answer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lineage/model_edit.hpp"
#include "markdown/outline.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

bool is_one_answer(const Json& json) { return member(json, "body").is_string() || member(json, "edits").is_array(); }
bool is_answer(const Json& json) { return member(json, "ideas").is_array() || is_one_answer(json); }

/// A reply that cannot be read as it is gets a second reading, with its strings mended.
auto read_leniently(std::string_view reply, const auto& read) {
    auto found = read(reply);
    return found.empty() ? read(mend_json_strings(reply)) : found;
}

std::vector<Content> ideas_in(const Json& answer) {
    std::vector<Content> ideas;
    for (const Json& idea : member(answer, "ideas").is_array() ? answer["ideas"] : Json::array({answer})) {
        ideas.push_back({text_member(idea, "title"), text_member(idea, "body")});
    }
    return ideas;
}

std::vector<Content> read_sound_ideas(std::string_view reply) {
    std::vector<Content> loose;
    const auto last = find_json_answer(reply, [&](const Json& json) {
        if (is_one_answer(json)) loose.push_back(ideas_in(json).front());
        return is_answer(json);
    });
    if (!last) return {};
    return last->contains("ideas") ? ideas_in(*last) : loose;
}

std::vector<Replacement> read_sound_replacements(std::string_view reply) {
    const Json answer = find_json_answer(reply, is_answer).value_or(Json());
    return read_fields<std::vector<Replacement>>(member(answer, "edits")).value_or(std::vector<Replacement>());
}

}  // namespace

Json content_schema() { return object_schema({{"title", {{"type", "string"}}}, {"body", {{"type", "string"}}}}); }

Json ideas_schema() { return object_schema({{"ideas", {{"type", "array"}, {"items", content_schema()}}}}); }

Json edit_schema() {
    const Json text{{"type", "string"}};
    const Json edits{{"type", "array"}, {"items", object_schema({{"old", text}, {"new", text}})}};
    return object_schema({{"title", text}, {"edits", edits}, {"body", text}});
}

std::vector<Content> read_ideas(std::string_view reply) {
    const std::vector<Content> sound = read_sound_ideas(reply);
    // In a bare list, one idea with a slip would otherwise be passed over.
    const std::vector<Content> mended = read_sound_ideas(mend_json_strings(reply));
    return mended.size() > sound.size() ? mended : sound;
}

std::vector<Content> read_unfinished_ideas(std::string_view reply_so_far) {
    return read_leniently(reply_so_far, [](std::string_view reply) {
        return parse_unfinished_json(reply).transform(ideas_in).value_or(std::vector<Content>());
    });
}

std::vector<Replacement> read_replacements(std::string_view reply) {
    return read_leniently(reply, read_sound_replacements);
}

std::string read_document(std::string_view reply) {
    std::string markdown = check_new_document(std::string(without_thinking(reply)) + '\n');
    const std::vector<Content> objects = markdown.starts_with('{') ? read_ideas(markdown) : std::vector<Content>();
    if (objects.size() != 1 || is_blank(objects.front().body)) return markdown;
    const auto& [title, body] = objects.front();
    const bool needs_heading =
        !is_blank(title) && !std::ranges::contains(outline_of(body).sections, 1U, &Section::level);
    return needs_heading ? fmt::format("# {}\n\n{}", title, body) : body;
}

}  // namespace stemma
