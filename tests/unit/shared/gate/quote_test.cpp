#include "gate/quote.hpp"

#include <string>

#include <gtest/gtest.h>

namespace stemma {
namespace {

std::string quoted_from(std::string_view text, std::string_view quote) {
    const auto found = find_quote(text, quote);
    return found ? std::string(text.substr(found->begin, found->end - found->begin)) : "nothing";
}

TEST(Quote, PunctuationMarkupCaseAndWidthMayDiffer) {
    EXPECT_EQ(quoted_from("So. “Row,” said\r\n**Bram**.", "\"row\" said Bram"), "Row,” said\r\n**Bram");
    EXPECT_EQ(quoted_from("他说：“下不了，桥都埋了。”", "下不了,桥都埋了"), "下不了，桥都埋了");
    EXPECT_EQ(quoted_from("她住在３号房间里。", "住在3号房间"), "住在３号房间");
}

TEST(Quote, EveryWordMustBeThereWholeAndInOrder) {
    for (const char* quote : {"Her eyes are blue", "grey are her eyes", "Her eyes are gre", "er eyes are", "", "…"})
        EXPECT_EQ(quoted_from("Her eyes are grey today.", quote), "nothing") << quote;
}

TEST(Quote, AnEllipsisLeavesOutOnlyWhatLiesCloseBy) {
    EXPECT_EQ(quoted_from("Bram drowned at dawn, and Ilse wept.", "Bram drowned ... Ilse wept"),
              "Bram drowned at dawn, and Ilse wept");
    EXPECT_EQ(quoted_from("Bram drowned " + std::string(900, 'x') + " Ilse wept.", "Bram drowned… Ilse wept"),
              "nothing");
}

TEST(Quote, ANameShowsNothingUnlessItIsAllThatTheSourceSays) {
    EXPECT_EQ(quoted_from("Bram drowned.", "Bram"), "nothing");
    EXPECT_EQ(quoted_from("老周咽了气。", "老周"), "nothing");
    EXPECT_EQ(quoted_from("Dead.", "dead"), "Dead");
}

}  // namespace
}  // namespace stemma
