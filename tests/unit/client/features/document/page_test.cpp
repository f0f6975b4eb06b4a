#include "features/document/page.hpp"

#include <gmock/gmock.h>

#include "client/ui/test_page.hpp"

namespace stemma::app {
namespace {

class DocumentPageTest : public testing::Test {
protected:
    void show(ui::Ui& ui) {
        document.add({.marks = &marks,
                      .note = [&](const markdown::Mark& mark) { ui::text(ui, "On " + mark.key); },
                      .actions = {{"Comment", ui::Icon{"check"}, [&](Passage passage) { commented = passage; }}}});
        document.show(ui, ui.page(), {version, body}, reading, [] {});
        if (marks.pressed) pressed = *marks.pressed;
    }

    void press(std::string_view key) {
        page.input.focused = {page.find("Document")};
        page.draw();
        ASSERT_THAT(page.node("Document").keys, testing::Contains(key));
        page.draw({.key_target = page.find("Document"), .key = std::string(key)});
    }

    [[nodiscard]] std::string selected() {
        return std::string(document.reader().selection().value_or(markdown::SourceSelection{}).passage.of(body));
    }

    VersionId version = "v1";
    std::string body;
    markdown::MarkSet marks;
    std::string pressed;
    Passage commented;
    DocumentPage document;
    ReadingPlace reading;
    ui::TestPage page{[this](ui::Ui& ui) { show(ui); }};
};

TEST_F(DocumentPageTest, OfOneVeryLongLineOnlyWhatIsNearTheViewportIsInTheMirror) {
    for (int index = 0; index < 4000; ++index) body += "Boat " + std::to_string(index) + " leaves. 潮水退了。";
    const auto mirrored = [&] {
        std::string text;
        for (const auto& [id, placed] : page.ui.tree()) text += placed.node.text;
        return text;
    };
    page.draw();
    EXPECT_THAT(mirrored(), testing::HasSubstr("Boat 0 leaves"));
    EXPECT_LT(mirrored().size(), body.size() / 5);
    press("End");
    EXPECT_THAT(mirrored(), testing::HasSubstr("Boat 3999 leaves"));
    EXPECT_LT(mirrored().size(), body.size() / 5);
}

TEST_F(DocumentPageTest, OfManyMarksOnlyThoseNearTheViewportArePlacedAndOneFarOffCanBeRevealedAndPressed) {
    std::vector<markdown::Mark> all;
    for (int index = 0; index < 2000; ++index) {
        const std::string key = std::to_string(index);
        all.push_back({{body.size() + 2, body.size() + 6}, key, {.tinted = true}, "Mark " + key});
        body += "**Boat** " + key + "\n\n";
    }
    marks.assign(all);
    page.draw();
    EXPECT_THAT(marks.placed.size(), testing::AllOf(testing::Gt(10U), testing::Lt(60U)));

    document.reader().reveal(all[1500].passage);
    page.draw();
    page.draw();
    const auto placed = std::ranges::find(marks.placed, 1500U, &markdown::PlacedMark::index);
    ASSERT_NE(placed, marks.placed.end());
    EXPECT_TRUE(page.ui.page().contains(placed->first.center()));
    EXPECT_NE(page.find("On 1500"), 0U);
    page.click("Mark 1500");
    EXPECT_EQ(pressed, "1500");
}

TEST_F(DocumentPageTest, AFoldOpensForWhatIsRevealedAndStaysOpenThroughAnEdit) {
    body = "<details><summary>Why</summary>\n\nTides.\n\n</details>\n\nEnd.";
    page.draw();
    EXPECT_EQ(page.find("Tides."), 0U);
    document.reader().reveal({body.find("Tides"), body.find("Tides") + 1});
    page.draw();
    EXPECT_NE(page.find("Tides."), 0U);
    body.insert(0, "Start.\n\n");
    version = "v2";
    page.draw();
    EXPECT_NE(page.find("Tides."), 0U);
    page.click("Why");
    EXPECT_EQ(page.find("Tides."), 0U);
    EXPECT_NE(page.find("End."), 0U);
}

TEST_F(DocumentPageTest, TheKeyboardSelectsSentencesAndWordsForAnAction) {
    body = "Boats leave. They *return*.\n\n- Nets dry.";
    page.draw();
    press("Shift+ArrowDown");
    EXPECT_EQ(selected(), "Boats leave.");
    press("ArrowDown");
    press("Shift+ArrowDown");
    EXPECT_EQ(selected(), "They *return*.\n\n- Nets dry.");
    press("Shift+ArrowUp");
    EXPECT_EQ(selected(), "They *return*.");
    press("ArrowRight");
    page.click("Comment");
    EXPECT_EQ(commented.of(body), "Nets");
    EXPECT_FALSE(document.reader().selection());
}

}  // namespace
}  // namespace stemma::app
