#include "agent/board_answers.hpp"

#include <gtest/gtest.h>

namespace stemma {
namespace {

std::string cells_in(std::string_view reply) {
    const auto [cells, is_whole] = read_cells(reply, {"SQLite", "1"});
    std::string found;
    for (const WrittenCell& cell : cells) found += std::to_string(cell.option) + '=' + cell.text + ' ';
    return found + (is_whole ? "whole" : "broken");
}

TEST(BoardAnswers, ACellNamesItsOptionAsModelsDo) {
    EXPECT_EQ(cells_in(R"({"cells": [{"option": 2, "text": 5}, {"option": "sqlite", "text": "a"},
        {"option": "Option 2", "text": "b"}, {"option": 3, "text": "c"}, {"option": -1}, "d"]})"),
              "1=5 0=a 1=b whole");
}

TEST(BoardAnswers, AListMayBeBareOrHaveSlipsOrBreakOff) {
    EXPECT_EQ(cells_in(R"([{"criterion": "x", "option": 1, "text": "a"}])"), "0=a whole");
    EXPECT_EQ(cells_in(R"({"cells": [{"option": 1, "text": "a "b" c"}]})"), "0=a \"b\" c whole");
    EXPECT_EQ(cells_in(R"({"cells": [{"option": 1, "text": "a"}, {"option": 2, "text": "not)"), "0=a broken");
    EXPECT_EQ(cells_in("Both are good."), "broken");
}

TEST(BoardAnswers, FindingNoCardDiffersFromSayingNothingUsable) {
    EXPECT_TRUE(read_proposed_cards(R"({"cards": []})", "").is_whole);
    EXPECT_TRUE(read_proposed_cards("[]", "").is_whole);
    EXPECT_FALSE(read_proposed_cards(R"({"cards": [{"kind": "character", "title": "..."}]})", "").is_whole);
}

TEST(BoardAnswers, AnAliasIsANameThatTheTextUses) {
    const auto cards = read_proposed_cards(
        R"({"cards": [{"kind": "人物", "title": "林晚", "aliases": "小晚、她、晚儿"}]})", "她叫林晚，人称小晚。");
    EXPECT_EQ(cards.items.at(0).aliases, std::vector<std::string>{"小晚"});
}

}  // namespace
}  // namespace stemma
