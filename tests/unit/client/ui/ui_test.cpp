#include "ui/ui.hpp"

#include <set>
#include <stdexcept>

#include <gmock/gmock.h>
#include <imgui.h>

#include "client/ui/test_page.hpp"
#include "markdown/characters.hpp"
#include "ui/widgets.hpp"
#include "ui/words.hpp"

namespace stemma::ui {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Ui, AStretchTakesTheRoomThatARowLeaves) {
    TestPage page([](Ui& ui) {
        ui.column_at({0, 0, 400, 100}, {}, [&] {
            ui.row({}, [&] {
                ui.stretch([&] { text(ui, "left"); });
                (void)button(ui, "Go");
            });
        });
    });
    page.draw();
    EXPECT_EQ(page.node("Go").box, (Rect{360, 0, 40, 32}));
    EXPECT_EQ(page.node("left").box, (Rect{0, 6, 32, 20}));
}

TEST(Ui, AClickFiresOnceHoweverOftenItsButtonIsMeasured) {
    int clicks = 0;
    TestPage page([&](Ui& ui) {
        scroll_area(ui, "area", ui.page(), {},
                    [&] { card(ui, {}, [&] { dialog_buttons(ui, [&] { clicks += button(ui, "Go") ? 1 : 0; }); }); });
    });
    page.draw();
    page.click("Go");
    EXPECT_EQ(clicks, 1);
}

TEST(Ui, SiblingsWithOneKeyStayApart) {
    std::vector<int> clicked;
    TestPage page([&](Ui& ui) {
        for (const int index : {0, 1, 2}) {
            if (button(ui, "Same")) clicked.push_back(index);
        }
    });
    page.draw();
    const Tree& tree = page.ui.tree();
    page.draw({.clicked = tree.at(tree.at(0).children.front()).children.at(1)});
    EXPECT_THAT(clicked, ElementsAre(1));
}

TEST(Ui, NodesWhoseKeysHashAlikeStayApart) {
    std::set<NodeId> ids;
    TestPage page([&](Ui& ui) {
        ids.clear();
        ui.node("1", {}, [&] { ids.insert(ui.node("2", {})); });
        // The third is the very bytes that were hashed above. In the last two, ImGui drops what is before the marks.
        for (const auto key : {"12"sv, ""sv, "1\0\0\0\0002"sv, "a###b"sv, "c###b"sv}) ids.insert(ui.node(key, {}));
    });
    page.draw();
    EXPECT_THAT(ids, testing::SizeIs(6));
}

/// A card with a button in it, a note over the button's right half, and perhaps dialogs over all that.
class Items : public testing::Test {
protected:
    void show(Ui& ui) {
        ui.node("card", {.name = "Card", .box = {0, 0, 200, 100}}, [&] {
            const NodeId id = ui.node("go", {.name = "Go", .box = {10, 10, 100, 30}, .disabled = is_disabled});
            clicks += ui.clicked(id) ? 1 : 0;
            held = ui.held(id);
            ui.node("note", {.role = "note", .box = {60, 10, 50, 30}});
        });
        covered = {ui.covered()};
        for (const std::string& title : dialogs) {
            bool is_covered = false;
            (void)dialog(ui, title, {.close_button = false}, [&] { is_covered = ui.covered(); });
            covered.push_back(is_covered);
        }
    }

    std::vector<std::string> hovered_at(Point position) {
        page.input.pointer = {.position = position, .hovers = true};
        page.draw();
        std::vector<std::string> names;
        for (const char* name : {"Card", "Go"}) {
            if (page.ui.hovered(page.find(name))) names.emplace_back(name);
        }
        return names;
    }

    int clicks = 0;
    bool is_disabled = false;
    std::optional<Point> held;
    std::vector<std::string> dialogs;
    std::vector<bool> covered;
    TestPage page{[this](Ui& ui) { show(ui); }};
};

TEST_F(Items, TheTopmostItemAndItsAncestorsAreHovered) {
    EXPECT_THAT(hovered_at({20, 20}), ElementsAre("Card", "Go"));
    EXPECT_THAT(hovered_at({150, 80}), ElementsAre("Card"));
    EXPECT_THAT(hovered_at({80, 20}), ElementsAre("Card", "Go"));
    EXPECT_THAT(hovered_at({500, 20}), IsEmpty());
    dialogs = {"Ask"};
    EXPECT_THAT(hovered_at({20, 20}), IsEmpty());
}

TEST_F(Items, APressHoldsAnItemAndOnlyTheBrowsersClickFiresIt) {
    page.draw();
    page.input.pointer = {.position = {25, 20}, .down = true, .hovers = true};
    page.draw({.presses = 1});
    EXPECT_EQ(held, (Point{15, 10}));
    page.input.pointer.down = false;
    page.draw();
    EXPECT_EQ(held, std::nullopt);
    page.click("Go");
    EXPECT_EQ(clicks, 1);
    is_disabled = true;
    page.click("Go");
    EXPECT_EQ(clicks, 1);
}

TEST_F(Items, DialogsSideBySideStackUpAndAreAllDrawn) {
    const std::vector<std::vector<std::string>> steps{{"B"}, {"A", "B"}, {"A", "B", "C"}, {"A", "C"}, {"A"}, {}};
    for (const auto& step : steps) {
        dialogs = step;
        page.draw();
        std::vector<bool> all_but_the_last(step.size(), true);
        all_but_the_last.push_back(false);
        EXPECT_EQ(covered, all_but_the_last);
        EXPECT_TRUE(page.ui.is_settled());
        EXPECT_EQ(ImGui::GetDrawData()->CmdLists.Size, std::ssize(step));
    }
}

TEST(Ui, AMenuStaysOpenUntilAnItemIsPickedEvenIfThatOpensADialog) {
    bool asks = false;
    TestPage page([&](Ui& ui) {
        asks |= menu_button(ui, "More", {{.label = "Remove"}}).has_value();
        if (asks && dialog(ui, "Sure?", {}, [] {})) asks = false;
    });
    page.draw();
    page.click("More");
    page.draw();
    page.click("Remove");
    EXPECT_EQ(page.find("Remove"), 0U);
    page.click("Close");
    EXPECT_THAT(page.ui.tree().at(0).children, testing::SizeIs(1));
}

TEST(Ui, ThePageIsDrawnAgainAfterAViewHasThrown) {
    bool throws = true;
    TestPage page([&](Ui& ui) {
        (void)dialog(ui, "Ask", {}, [&] {
            if (std::exchange(throws, false)) throw std::logic_error("a bug");
        });
    });
    EXPECT_THROW(page.draw(), std::logic_error);
    page.draw();
    page.draw();
    EXPECT_NE(page.find("Close"), 0U);
    EXPECT_EQ(ImGui::GetDrawData()->CmdLists.Size, 1);
}

TEST(Ui, ScrollingChangesOnlyTheScrollerInTheMirror) {
    NodeId area = 0;
    TestPage page([&](Ui& ui) {
        area = ui.id("area");
        scroll_area(ui, "area", {0, 0, 300, 100}, {.padding = 0, .gap = 0}, [&] {
            for (int line = 0; line < 20; ++line) text(ui, std::to_string(line));
        });
    });
    page.draw();
    Tree before = page.ui.tree();
    page.draw();
    EXPECT_THAT(catch_up(before, page.ui.tree()).updated, IsEmpty());

    page.draw({.scrolled = {{area, {0, 1000}}}});
    EXPECT_THAT(catch_up(before, page.ui.tree()).updated, ElementsAre(area));
    EXPECT_EQ(before, page.ui.tree());
    EXPECT_EQ(page.ui.tree().at(area).node.scroll->offset.y, 300);
}

TEST(Ui, AJoinedEmojiIsRasterisedWholeOnceForEachPixelRatio) {
    TestPage page([](Ui& ui) { text(ui, "👨‍👩‍👧"); });
    page.draw();
    page.input.pixel_ratio = 1.5;
    page.draw();
    EXPECT_THAT(page.glyphs.drawn, ElementsAre("👨‍👩‍👧", "👨‍👩‍👧"));
}

TEST(Ui, TheAtlasStaysBoundedWhileNewCharactersKeepComing) {
    char32_t next = 0x4E00;
    TestPage page([&](Ui& ui) {
        std::string fresh;
        for (int count = 0; count < 1000; ++count) fresh += markdown::to_utf8(next++);
        text(ui, fresh);
    });
    for (int frame = 0; frame < 10; ++frame) {
        page.draw();
        const ImTextureData& texture = *ImGui::GetDrawData()->Textures->back();
        EXPECT_LE(texture.Width * texture.Height, 2048 * 2048);
    }
    EXPECT_EQ(page.glyphs.drawn.size(), 20'000U);
}

TEST(Words, AValueThatLooksLikeASlotStaysText) { EXPECT_EQ(format("{1} of {0} {2}", {"{1}", "b"}), "b of {1} {2}"); }

}  // namespace
}  // namespace stemma::ui
