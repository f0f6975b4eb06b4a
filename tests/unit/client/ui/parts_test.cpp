#include <imgui.h>

#include "client/ui/test_page.hpp"
#include "markdown/characters.hpp"
#include "support/dice.hpp"
#include "ui/virtual_list.hpp"
#include "ui/widgets.hpp"

namespace stemma::ui {
namespace {

/// A sidebar that scrolls, and beside it a list that is a part.
class Parts : public testing::Test {
protected:
    Parts() { settle(); }

    void show(Ui& ui) {
        ++whole_passes;
        scroll_area(ui, "side", {0, 0, 200, 100}, {}, [&] { (void)button(ui, "New"); });
        ui.part("list", [this, &ui] {
            const ListRows rows{.count = 500,
                                .key = [](std::size_t row) { return std::to_string(row); },
                                .show = [&](std::size_t row) { show_row(ui, row); }};
            list.show(ui, {.node = {.name = "List", .box = {200, 0, 600, 400}}}, rows);
            beside_list();
        });
        if (has_dialog) (void)dialog(ui, "Dialog", {}, [] {});
    }

    void show_row(Ui& ui, std::size_t row) const {
        text(ui, "Row " + std::to_string(row) + ending);
        if (row == live_row) ui.node("live", live);
    }

    void settle() {
        page.draw();
        (void)page.ui.take_requests();
    }

    [[nodiscard]] Events scroll(float pixels) const { return {.scrolled = {{page.find("List"), {0, pixels}}}}; }

    /// Returns whether that was enough.
    [[nodiscard]] bool move(Events events = {}) {
        Input input = page.input;
        input.events = std::move(events);
        return page.ui.allows_partial_pass(input.events) && page.ui.partial_pass(input);
    }

    [[nodiscard]] static std::string drawn_page() {
        std::string bytes;
        for (const ImDrawList* drawn : ImGui::GetDrawData()->CmdLists)
            bytes.append(reinterpret_cast<const char*>(drawn->VtxBuffer.Data), drawn->VtxBuffer.size_in_bytes());
        return bytes;
    }

    int whole_passes = 0;
    VirtualList list;
    std::string ending;
    std::size_t live_row = 500;
    Node live;
    Body beside_list = [] {};
    bool has_dialog = false;
    TestPage page{[this](Ui& ui) { show(ui); }};
};

TEST_F(Parts, APartAloneDrawsWhatAWholePassWould) {
    // Both edges stay within a row, since a whole pass also draws one that is just out of sight.
    list.go_to("250", 10);
    settle();
    for (unsigned seed = 0; seed < 50; ++seed) {
        Dice dice(seed);
        const int passes = whole_passes;
        const Tree tree = page.ui.tree();
        ASSERT_TRUE(move(scroll(20 * static_cast<float>(dice.below(61)) - 600)));
        ending += dice.one_in(2) ? " more" : "";
        page.ui.mark_changed("list");
        ASSERT_TRUE(move());
        EXPECT_EQ(whole_passes, passes);
        EXPECT_EQ(page.ui.tree(), tree);

        const std::string alone = drawn_page();
        settle();
        ASSERT_FALSE(alone.empty());
        ASSERT_EQ(alone, drawn_page());
    }
}

TEST_F(Parts, OnlyAWholePassServesADialogOrAnotherScroller) {
    EXPECT_FALSE(move({.scrolled = {{page.ui.tree().at(page.ui.tree().at(0).children[0]).children[0], {0, 5}}}}));
    has_dialog = true;
    settle();
    EXPECT_FALSE(move(scroll(10)));
}

TEST_F(Parts, WhatTheBrowserDrawsIsNotLeftBehind) {
    live_row = 60;
    for (const Node& drawn : {Node{.editor = Editor{}}, Node{.autofocus = true}}) {
        live = drawn;
        list.go_to("0", 0);
        settle();
        EXPECT_TRUE(move(scroll(500)));
        EXPECT_FALSE(move(scroll(500)));  // It has come into sight.
        settle();
        EXPECT_FALSE(move(scroll(1)));
    }
}

TEST_F(Parts, NorIsTheFocusRing) {
    live_row = 2;
    live = {.editor = Editor{.drawn = true}};
    page.input.focused = {page.find("List")};
    settle();
    EXPECT_TRUE(move(scroll(1)));
    page.input.focused = {page.find("Row 3"), page.find("List")};
    settle();
    EXPECT_FALSE(move(scroll(1)));
}

TEST_F(Parts, WhatAppearsBesideTheListOrAsksForSomethingNeedsAWholePass) {
    const std::vector<Body> news{[&] { page.ui.node("jump", {}); }, [&] { page.ui.announce("Done"); },
                                 [&] { page.ui.request_frame(); }};
    for (const Body& each : news) {
        beside_list = each;
        EXPECT_FALSE(move(scroll(10)));
        beside_list = [] {};
        settle();
    }
}

TEST_F(Parts, TheRestOfThePageIsDrawnAgainOnceItsGlyphsHaveMoved) {
    int frames = 0;
    for (char32_t next = 0x4E00; frames < 1000 && move(); ++frames) {
        ending.clear();
        for (int count = 0; count < 30; ++count) ending += markdown::to_utf8(next++);
        page.ui.mark_changed("list");
    }
    EXPECT_GT(frames, 10);
    EXPECT_LT(frames, 1000);
}

}  // namespace
}  // namespace stemma::ui
