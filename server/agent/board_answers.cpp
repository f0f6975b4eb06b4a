#include "agent/board_answers.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "text/model_json.hpp"
#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// The list under `key`, or its items if they stand bare. Each of those has `item_key`.
ListAnswer<Json> read_sound_list(std::string_view reply, std::string_view key, std::string_view item_key) {
    std::vector<Json> bare;
    const auto last = find_json_answer(reply, [&](const Json& json) {
        if (json.contains(item_key)) bare.push_back(json);
        return member(json, key).is_array() || json.contains(item_key);
    });
    if (last && member(*last, key).is_array()) return {member(*last, key).get<std::vector<Json>>(), true};
    if (!bare.empty()) return {std::move(bare), last.has_value()};
    const Json begun = parse_unfinished_json(reply).value_or(Json());
    const Json& items = member(begun, key);
    if (!items.is_array() || items.empty()) return {{}, without_thinking(reply) == "[]"};
    // What was being written may have been cut anywhere.
    return {std::vector<Json>(items.begin(), items.end() - 1), false};
}

ListAnswer<Json> read_answer_list(std::string_view reply, std::string_view key, std::string_view item_key) {
    ListAnswer<Json> sound = read_sound_list(reply, key, item_key);
    ListAnswer<Json> mended = read_sound_list(mend_json_strings(reply), key, item_key);
    return mended.items.size() > sound.items.size() ? std::move(mended) : std::move(sound);
}

Json list_schema(const std::string& key, const SchemaProperties& item) {
    return object_schema({{key, {{"type", "array"}, {"items", object_schema(item)}}}});
}

/// From 1, or 0 for none. A title comes first, as it may itself be a number.
std::size_t option_number(const Json& cell, const std::vector<std::string>& titles) {
    const std::string named = label_key(text_member(cell, "option"));
    if (named.empty()) return count_member(cell, "option");
    if (std::ranges::count(titles, named, label_key) == 1)
        return static_cast<std::size_t>(std::ranges::find(titles, named, label_key) - titles.begin()) + 1;
    std::string_view digits = named;
    skip_prefix(digits, {"option ", "#"});
    return whole_number(digits);
}

std::optional<CardKind> bible_kind(std::string_view written) {
    using enum CardKind;
    const std::string name = label_key(written);
    if (starts_with_any(name, {"character", "person", "人物", "角色"})) return character;
    if (starts_with_any(name, {"place", "location", "地点"})) return place;
    if (starts_with_any(name, {"rule", "规则"})) return rule;
    if (starts_with_any(name, {"event", "事件"})) return event;
    return std::nullopt;
}

std::vector<std::string> aliases_used(const Json& card, std::string_view lower_text) {
    constexpr auto pronouns =
        std::to_array<std::string_view>({"i", "me", "you", "he", "him", "she", "her", "it", "we", "they", "them", "我",
                                         "你", "他", "她", "它", "他们", "她们"});
    std::vector<std::string> aliases = split_labels(text_member(card, "aliases"));
    if (const Json& listed = member(card, "aliases"); listed.is_array()) {
        for (const Json& alias : listed) {
            if (alias.is_string() && aliases.size() < 2 * max_card_labels) aliases.push_back(alias.get<std::string>());
        }
    }
    std::erase_if(aliases, [&](const std::string& alias) {
        const std::string key = label_key(alias);
        return std::ranges::contains(pronouns, key) || !lower_text.contains(key);
    });
    return aliases;
}

}  // namespace

Json cells_schema() {
    const Json text{{"type", "string"}};
    return list_schema("cells", {{"criterion", text}, {"option", {{"type", "integer"}}}, {"text", text}});
}

ListAnswer<WrittenCell> read_cells(std::string_view reply, const std::vector<std::string>& titles) {
    const ListAnswer<Json> list = read_answer_list(reply, "cells", "criterion");
    ListAnswer<WrittenCell> cells{.is_whole = list.is_whole};
    for (const Json& cell : list.items) {
        const std::size_t number = option_number(cell, titles);
        const Json& text = member(cell, "text");
        if (number == 0 || number > titles.size()) continue;
        cells.items.push_back({number - 1, text_member(cell, "criterion"),
                               text.is_number() ? dump_json(text) : text_member(cell, "text")});
    }
    return cells;
}

Json proposed_cards_schema() {
    const Json text{{"type", "string"}};
    const Json kind{{"type", "string"}, {"enum", {"character", "place", "rule", "event"}}};
    return list_schema(
        "cards", {{"kind", kind}, {"title", text}, {"aliases", {{"type", "array"}, {"items", text}}}, {"body", text}});
}

ListAnswer<CardProposal> read_proposed_cards(std::string_view reply, std::string_view text) {
    const ListAnswer<Json> list = read_answer_list(reply, "cards", "title");
    const std::string lower_text = label_key(text);
    ListAnswer<CardProposal> cards;
    for (const Json& card : list.items) {
        const auto kind = bible_kind(text_member(card, "kind"));
        const std::string title = text_member(card, "title");
        // The last is the prompt's own example.
        if (!kind || is_blank(title) || title == "..." || cards.items.size() == max_proposals) continue;
        cards.items.push_back({.kind = *kind,
                               .title = title,
                               .aliases = aliases_used(card, lower_text),
                               .body = text_member(card, "body")});
    }
    cards.is_whole = list.is_whole && (list.items.empty() || !cards.items.empty());
    return cards;
}

}  // namespace stemma
