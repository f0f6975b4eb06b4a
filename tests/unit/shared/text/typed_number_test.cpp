#include "text/typed_number.hpp"

#include <gtest/gtest.h>

namespace stemma {
namespace {

TEST(TypedNumber, IsReadInEitherWidthAndWithSeparators) {
    for (const char* text : {"1209", " 1,209 ", "1 209", "１，２０９", "1２0９\u3000"})
        EXPECT_EQ(typed_number(text), 1209U) << text;
    EXPECT_EQ(typed_number("０"), 0U);
}

TEST(TypedNumber, IsNotTakenFromAPartOfTheText) {
    for (const char* text : {"", ",", "-3", "3.5", "3rd", "十", "：", "1\xEF\xBC", "99999999999999999999"})
        EXPECT_EQ(typed_number(text), std::nullopt) << text;
}

}  // namespace
}  // namespace stemma
