#include "ui/markdown/reader.hpp"

#include <gmock/gmock.h>
#include <imgui.h>

#include "client/ui/test_page.hpp"
#include "markdown/characters.hpp"

namespace stemma::markdown {
namespace {

/// Each picture is 600 by 300, and comes when it is asked for the second time.
class SlowDiagrams final : public Diagrams {
public:
    std::optional<Diagram> draw(const std::string& source, bool dark, bool again) override {
        if (asked.emplace(source, dark).second || again) return std::nullopt;
        return Diagram{outcome, "A B", dark ? 2 : 1, {600, 300}};
    }
    std::optional<Diagram> draw_inset(const std::string& /*key*/, const std::string& /*session_id*/) override {
        return {};
    }
    unsigned texture(int picture, int width, int height) override {
        last_texture = {picture, width, height};
        return 1;
    }
    std::string address(int /*picture*/) override { return {}; }
    std::string png(int /*picture*/) override { return {}; }

    Diagram::Outcome outcome = Diagram::Outcome::drawn;
    std::set<std::pair<std::string, bool>> asked;
    std::array<int, 3> last_texture{};
};

/// A conversation on a phone.
class ReaderTest : public testing::Test {
protected:
    ReaderTest() {
        page.input.page = {390, 700};
        page.input.diagrams = &diagrams;
    }

    void show(ui::Ui& ui) {
        const auto key = [](std::size_t row) { return std::to_string(row); };
        const auto row = [&](std::size_t index) {
            reader.prose(ui, {.key = key(index),
                              .source = {messages[index], Syntax::message, streams && index + 1 == messages.size()}});
        };
        reader.show(ui, {.node = {.role = "log", .name = "Log", .box = ui.page()}, .follows_end = true},
                    {messages.size(), key, row});
    }

    void gesture(std::string_view name, ui::NodeId target, ui::Point at) {
        page.input.pointer = {.position = at, .down = name == ui::gesture::grab};
        page.draw({.key_target = target, .key = std::string(name)});
    }

    /// Those that a finger can grab, from the top.
    [[nodiscard]] std::vector<ui::NodeId> handles() const {
        std::map<float, ui::NodeId> by_top;
        for (const auto& [id, placed] : page.ui.tree()) {
            if (std::ranges::contains(placed.node.keys, ui::gesture::grab)) by_top.emplace(placed.node.box.y, id);
        }
        std::vector<ui::NodeId> ids;
        ids.reserve(by_top.size());
        for (const auto& [top, id] : by_top) ids.push_back(id);
        return ids;
    }

    /// On the page.
    [[nodiscard]] float top_of(ui::NodeId id) const {
        for (const auto& [parent, placed] : page.ui.tree()) {
            if (!std::ranges::contains(placed.children, id)) continue;
            const float scrolled = placed.node.scroll ? placed.node.scroll->offset.y : 0;
            return top_of(parent) - scrolled + page.ui.tree().at(id).node.box.y;
        }
        return 0;
    }

    std::vector<std::string> messages;
    bool streams = false;
    Reader reader;
    SlowDiagrams diagrams;
    ui::TestPage page{[this](ui::Ui& ui) { show(ui); }};
};

TEST_F(ReaderTest, ALongPressTakesAWordWhichAGripExtendsAndTheBarCopies) {
    messages = {"Boats leave at **dawn** today"};
    page.draw();
    const float y = top_of(page.find("Boats leave at dawn today")) + 12;
    gesture(ui::gesture::long_press, page.find("Log"), {16 + 8 * 8, y});
    ASSERT_EQ(handles().size(), 2U);

    // The finger is below the line, where the knob is.
    gesture(ui::gesture::grab, handles()[1], {16 + 11 * 8, y + 30});
    page.input.pointer.position.x += 8 * 8;
    page.draw();
    EXPECT_EQ(page.find("Copy"), 0U);
    page.input.pointer.down = false;
    page.draw();

    // A tap is a press, and then a click.
    page.input.pointer.position = page.node("Selection").box.center();
    page.draw({.presses = 1});
    page.click("Copy");
    EXPECT_EQ(page.ui.take_requests().copy, "leave at **dawn**");
    EXPECT_THAT(handles(), testing::IsEmpty());
}

TEST_F(ReaderTest, MessagesAreCopiedAsWrittenUnlessThatWouldChangeTheirNeighbours) {
    messages = {"Start",
                "\n\n* _one_\r\n\r\n  ~~~js\r\n  a[b]: c\r\n  ~~~\r\n",
                "```js\nlet cut",
                "- a\n  ```\nb\n  ```",
                "[Tides][1]\n\n[1]: https://a.example/",
                "[Boats][1]\n\n[1]: https://b.example/",
                "  _End_"};
    page.draw();
    page.draw({.key_target = page.find("Log"), .key = "Mod+a"});
    page.draw({.copy = true});
    EXPECT_EQ(page.ui.take_requests().copy,
              "Start\n\n* _one_\n\n  ~~~js\n  a[b]: c\n  ~~~\n\n```js\nlet cut\n```\n\n"
              "- a\n\n  ```\n  \n  ```\n\nb\n\n```\n\n```\n\n"
              "[Tides](https://a.example/)\n\n[Boats](https://b.example/)\n\n*End*");
}

TEST_F(ReaderTest, ATapElsewhereEndsATouchSelection) {
    messages = {"Boats leave"};
    page.draw();
    gesture(ui::gesture::long_press, page.find("Log"), {30, top_of(page.find("Boats leave")) + 12});
    EXPECT_NE(page.find("Select all"), 0U);
    page.input.pointer.position = {380, 350};
    page.draw({.presses = 1});
    EXPECT_EQ(page.find("Select all"), 0U);
}

TEST_F(ReaderTest, ADiagramIsDrawnOnceWholeInEachThemeAndKeepsItsSource) {
    messages = {"```mermaid\ngraph LR\nA-->"};
    streams = true;
    page.draw();
    EXPECT_THAT(diagrams.asked, testing::IsEmpty());

    messages[0] += "B\n```\n\nAfter";
    page.draw();
    page.draw();
    // Too wide to shrink to a phone, so it scrolls.
    EXPECT_THAT(diagrams.last_texture, testing::ElementsAre(1, 420, 210));
    EXPECT_GE(top_of(page.find("After")), top_of(page.find("Diagram: A B")) + 210);
    page.input.dark = true;
    page.input.pixel_ratio = 2;
    page.draw();
    EXPECT_THAT(diagrams.last_texture, testing::ElementsAre(2, 840, 420));

    page.click("Show source");
    EXPECT_EQ(page.node("graph LR\nA-->B").role, "code");
    page.click("Show diagram");
    EXPECT_EQ(page.find("graph LR\nA-->B"), 0U);
}

TEST_F(ReaderTest, ADiagramThatCouldNotBeLoadedIsCodeUntilItIsDrawnAgain) {
    messages = {"```mermaid\ngraph LR\n```"};
    diagrams.outcome = Diagram::Outcome::not_loaded;
    page.draw();
    page.draw();
    EXPECT_EQ(page.node("graph LR").role, "code");
    diagrams.outcome = Diagram::Outcome::drawn;
    page.click("Draw again");
    page.draw();
    EXPECT_EQ(page.node("Diagram: A B").role, "img");
}

TEST_F(ReaderTest, AmongTwoThousandChineseMessagesAStreamMovesNothingAndTheAtlasStaysBounded) {
    for (char32_t next = 0; messages.size() < 2000;) {
        std::string& message = messages.emplace_back();
        for (int count = 0; count < 600; ++count) message += to_utf8(0x4E00 + next++ % 20'000);
    }
    messages.emplace_back();
    streams = true;
    page.draw();
    const ui::NodeId log = page.find("Log");
    int largest = 0;
    for (int screen = 0; screen < 40; ++screen) {
        page.draw({.scrolled = {{log, {0, -700}}}});
        for (const ImTextureData* texture : *ImGui::GetDrawData()->Textures)
            largest = std::max(largest, texture->Width * texture->Height);
    }
    EXPECT_GT(page.glyphs.drawn.size(), 20'000U);
    EXPECT_LE(largest, 2048 * 2048);

    const auto read =
        std::ranges::find_if(messages | std::views::drop(1900), [&](const auto& text) { return page.find(text) != 0; });
    const float top = top_of(page.find(*read));
    for (int chunk = 0; chunk < 5; ++chunk) {
        messages.back() += "潮声\n\n";
        page.draw();
        EXPECT_EQ(top_of(page.find(*read)), top);
    }
}

TEST_F(ReaderTest, AHugeWordAndListsNested500DeepAreWrappedAndOnlyWhatShowsIsPainted) {
    std::string lists;
    for (std::size_t depth = 0; depth < 500; ++depth)
        lists.append(2 * depth, ' ').append("- item " + std::to_string(depth) + "\n");
    const std::string word(16'000, 'a');  // Of a longer one, the mirror has only a part.
    for (const auto& [source, last] : {std::pair(word, word), {lists, "item 499"}}) {
        messages.push_back(source);
        page.draw();
        const ui::Rect box = page.node(last).box;
        EXPECT_LE(box.right(), 390);
        EXPECT_NEAR(top_of(page.find(last)) + box.height, 700, 24);
        EXPECT_LT(ImGui::GetDrawData()->CmdLists[0]->VtxBuffer.Size, 10'000);
    }
}

}  // namespace
}  // namespace stemma::markdown
