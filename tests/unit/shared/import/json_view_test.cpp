#include "import/json_view.hpp"

#include <gtest/gtest.h>

namespace stemma {
namespace {

TEST(JsonView, FindsWhatTheParserWould) {
    const ObjectView object(
        JsonView::of(R"( { "a" : 1, "t,:" : "x\",]\\" , "\u0061" : [ {"b": [1, 2]} , "]" , [ ] ], "n": 2 } )").value());
    EXPECT_EQ(object["t,:"].text(), "x\",]\\");
    EXPECT_EQ(object["n"].text(), "");
    EXPECT_TRUE(object["missing"].parse().is_null());
    const std::vector<JsonView> list = object["a"].elements();
    ASSERT_EQ(list.size(), 3U);
    EXPECT_EQ(ObjectView(list[0])["b"].parse(), Json::array({1, 2}));
    EXPECT_FALSE(ObjectView(list[1]).contains("]"));
    EXPECT_TRUE(list[2].is_array() && list[2].elements().empty());
    EXPECT_TRUE(JsonView::of("\uFEFF {}").value().is_object());
}

TEST(JsonView, RefusesWhatTheParserWould) {
    using namespace std::string_view_literals;
    for (const std::string_view text : {""sv, "[1,]"sv, "{\"a\"}"sv, "[1e999]"sv, "[\"\xFF\"]"sv, "{}\0{"sv})
        EXPECT_FALSE(JsonView::of(text)) << text;
}

}  // namespace
}  // namespace stemma
