#include "text/line_diff.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace stemma {
namespace {

TEST(LineDiff, DistantChangesEachHaveTheirPlaceAndContext) {
    std::string middle;
    for (int line = 1; line <= 8; ++line) middle += fmt::format("{}\n", line);
    EXPECT_EQ(line_diff("old\n" + middle + "last", "new\nmore\n" + middle),
              "@@ line 1\n-old\n+new\n+more\n 1\n 2\n 3\n@@ line 8\n 6\n 7\n 8\n-last\n");
    EXPECT_EQ(line_diff(middle, middle), "");
    EXPECT_EQ(line_diff("", "a\n"), "@@ line 1\n+a\n");
}

}  // namespace
}  // namespace stemma
