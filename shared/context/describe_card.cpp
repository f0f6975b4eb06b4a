#include "context/describe_card.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "lineage/context.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string attribute(std::string_view name, std::string_view value) {
    std::string text = one_line(value);
    std::ranges::replace_if(text, [](char c) { return c == '"' || c == '<' || c == '>'; }, '\'');
    return text.empty() ? "" : ' ' + std::string(name) + "=\"" + text + '"';
}

std::string attributes_of(const CardMarks& marks) {
    return attribute("kind", marks.kind == CardKind::idea ? "" : name_of(marks.kind)) +
           attribute("pinned", marks.pinned ? "true" : "") + attribute("aliases", comma_list(marks.aliases)) +
           attribute("tags", comma_list(marks.tags));
}

}  // namespace

ContextPiece idea_piece(const ReadCard& card, std::size_t number) {
    const Idea& idea = *card.idea;
    return {.section = ContextSection::ideas,
            .before = "<idea" + attribute("number", std::to_string(number)) +
                      attribute("status", name_of(idea.graph.head().status)) +
                      attribute("starred", idea.starred ? "true" : "") + attributes_of(idea.marks) + ">\n<title>" +
                      card.content.title + "</title>\n<body>",
            .body = card.content.body,
            .after = "</body>\n</idea>\n",
            .whole_after = "</body>\n<history>" + translate_context(idea.graph) + "</history>\n</idea>\n",
            .place = number};
}

std::string describe_idea(const Idea& idea, std::size_t number, const EventReader& log) {
    const ContextPiece piece = idea_piece({&idea, read_content(idea, idea.graph.head(), log)}, number);
    return piece.before + piece.body + piece.whole_after;
}

ContextPiece background_piece(const ReadCard& card, std::size_t number) {
    return {.section = ContextSection::cards,
            .before = "<card" + attribute("number", std::to_string(number)) + attributes_of(card.idea->marks) + ">\n" +
                      card.content.title + '\n',
            .body = card.content.body,
            .after = "\n</card>\n",
            .place = number};
}

}  // namespace stemma
