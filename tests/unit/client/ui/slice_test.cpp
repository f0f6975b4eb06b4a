#include "ui/slice.hpp"

#include <gmock/gmock.h>

#include "client/ui/test_page.hpp"

namespace stemma::ui {
namespace {

double now_ms = 0;

TEST(Slice, EachFrameTakesLongStepsUntilItsTimeIsUpAndShortOnesAlways) {
    Slice::set_clock([] { return now_ms; });
    std::vector<bool> taken;
    bool counts_frame = false;
    TestPage page([&](Ui& ui) {
        now_ms += 30;  // The rest of a slow page.
        if (counts_frame) count_whole_frame(ui);
        for (const std::size_t bytes : {100'000, 100'000, 100'000, 1000}) {
            taken.push_back(may_take_step(ui, bytes));
            now_ms += 6;
        }
    });
    const auto frame = [&] {
        taken.clear();
        page.input.time_ms = now_ms;
        page.draw();
        return taken;
    };
    // A frame has two passes here.
    EXPECT_THAT(frame(), testing::ElementsAre(true, true, false, true, false, false, false, true));
    EXPECT_TRUE(frame().front());
    counts_frame = true;
    EXPECT_FALSE(frame().front());
    Slice::set_clock([] { return 0.0; });
}

}  // namespace
}  // namespace stemma::ui
