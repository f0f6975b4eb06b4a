#include <gmock/gmock.h>

#include "chapters/answer.hpp"
#include "chapters/heading.hpp"
#include "chapters/plan.hpp"
#include "chapters/story_so_far.hpp"
#include "chapters/word_count.hpp"
#include "import/book.hpp"
#include "shared/export/exported.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> titles_in(const auto& chapters) {
    std::vector<std::string> titles;
    titles.reserve(chapters.size());
    for (const auto& chapter : chapters) titles.push_back(chapter.title);
    return titles;
}

ArtifactId add_chapter(Story& story, const std::string& title, const std::string& prose) {
    story.must(AddDocument{{}, title, with_heading(prose, title), DocType::chapter, title + ".md"});
    return story.state.documents.back().id;
}

TEST(WordCount, CountsChineseByCharacterAndOtherTextByWord) {
    EXPECT_EQ(count_words("She didn’t look back—not once."), 6U);
    EXPECT_EQ(count_words("她回到王城。"), 6U);
    EXPECT_EQ(count_words("　　她用iPhone 15拍了𠮷字。"), 9U);
    EXPECT_EQ(count_words("“走吧。”\n\n“……”"), 9U);
    EXPECT_EQ(count_words("그녀는 집에 갔다"), 3U);
}

TEST(WordCount, CountsNoMarkup) {
    EXPECT_EQ(count_words("---\ntitle: A B\n---\n# 雾\n\n**林**[晚](https://example.com/a)\n\n---\n\n![a b](c.png)"),
              3U);
    EXPECT_EQ(count_words(""), 0U);
}

TEST(ChapterLabel, ReadsNumbersAsWritersWriteThem) {
    for (const char* line :
         {"Chapter 23", "CHAPTER XXIII. Fog", "Chapter Twenty-Three: Fog", "第二十三章 雾", "第２３回", "【第23集】雾"})
        EXPECT_EQ(chapter_label(line).value_or(ChapterLabel{}).number, 23U) << line;
    for (const char* line : {"Chapters", "第三天", "3.5 metres", "Partly"}) EXPECT_FALSE(chapter_label(line)) << line;
}

TEST(Outline, PlansChaptersByHeadingsListsOrTables) {
    for (const char* outline : {
             "# 雾港\n\n## 人物\n\n1. 林晚\n2. 老周\n\n## 故事\n\n### 第一章 归来\n\n她回港。\n\n### 第二章 "
             "灯塔\n\n灯灭了。\n",
             "# 雾港\n\n- **第一章 归来**：她回港。\n- **第二章 灯塔**：灯灭了。\n",
             "# 雾港\n\n| 章 | 名 | 事 |\n|---|---|---|\n| 第一章 | 归来 | 她回港。 |\n| 第二章 | 灯塔 | 灯灭了。 |\n",
         }) {
        const auto planned = planned_chapters(outline);
        ASSERT_THAT(titles_in(planned), ElementsAre("第一章 归来", "第二章 灯塔")) << outline;
        EXPECT_THAT(std::string(planned[0].place.of(outline)), AllOf(HasSubstr("她回港"), Not(HasSubstr("灯灭了"))));
    }
    EXPECT_THAT(titles_in(planned_chapters("## Outline\n\n1. Home: she lands.\n2. The light: it fails.\n")),
                ElementsAre("1. Home", "2. The light"));
    EXPECT_THAT(planned_chapters("# Notes\n\n## Open questions\n\n1. Who?\n2. Why?\n"), IsEmpty());
}

TEST(Outline, NamesItsStory) {
    for (const char* title : {"The Light", "Outline: The Light", "The Light — Story Outline", "The Light (outline)"})
        EXPECT_EQ(story_named_by(title), "The Light") << title;
    for (const char* title : {"The Light: A Story Outline", "The Light - Three-Act Outline", "Plot Outline: The Light"})
        EXPECT_EQ(story_named_by(title), "The Light") << title;
    for (const char* title : {"雾港", "《雾港》故事大纲", "大纲：雾港", "雾港——大纲", "《雾港》：三章大纲"})
        EXPECT_EQ(story_named_by(title), "雾港") << title;
    for (const char* title : {"Outlines in Fog", "《雾港》第一部"}) EXPECT_EQ(story_named_by(title), title);
    for (const char* title :
         {"Outline", "Novel Outline", "Chapter-by-Chapter Outline", "大纲", "Chapter 1: Landfall", ""})
        EXPECT_EQ(story_named_by(title), "") << title;
}

TEST(Outline, KnowsAChapterThatWasMovedOrRenamed) {
    Story story;
    story.must(
        AddDocument{{}, "Outline", "## Chapter 1: Home\n\n## Chapter 2: Fog\n\n## Chapter 3: Light\n", {}, "o.md"});
    const ArtifactId home = add_chapter(story, "Chapter 1: Home", "She lands.");
    const ArtifactId light = add_chapter(story, "Chapter 3: Light", "It fails.");
    story.edit(home, "# Landfall\n\nShe lands.\n");
    story.must(PlaceChapter{{}, light, 1});
    EXPECT_THAT(chapter_plan(story.state, story.reader()).written, ElementsAre(home, ArtifactId(), light));
    EXPECT_EQ(story.refusal(WriteChapter{.planned = 3}), "chapter_written");
    EXPECT_EQ(story.refusal(WriteChapter{.planned = 4}), "chapter_not_planned");
    story.must(PlaceChapter{{}, home, 0});
    EXPECT_EQ(chapter_plan(story.state, story.reader()).next(), 1U);
}

TEST(ChapterAnswer, GetsThePlannedHeadingAndLosesNoProse) {
    for (const char* answer : {"雾起了。", "## 第一章\n\n雾起了。", "# 雾港\n\n**第一章：归来**\n\n雾起了。"})
        EXPECT_EQ(as_chapter(answer, "第一章 归来", 1), "# 第一章 归来\n\n雾起了。\n") << answer;
    EXPECT_EQ(as_chapter("Chapter 2 was missing.\n\nShe sighed.", "", 4),
              "# Chapter 4\n\nChapter 2 was missing.\n\nShe sighed.\n");
    EXPECT_EQ(as_chapter("# Fog\n", "Fog", 1), "");
}

TEST(ChapterHeading, IsReplacedBelowFrontMatter) {
    EXPECT_EQ(with_heading("---\npov: Lin\n---\n\n# Old\n\nText.\n", "New"), "---\npov: Lin\n---\n\n# New\n\nText.\n");
}

TEST(StorySoFar, StaysWithinItsBudgetAndEndsWithTheLastWords) {
    Story story;
    std::string prose;
    for (int line = 0; line < 200; ++line) prose += "雾又起了。";
    for (int number = 1; number <= 30; ++number)
        add_chapter(story, "第" + std::to_string(number) + "章", prose + "完" + std::to_string(number));
    for (const std::size_t budget : {500U, 3000U, 20'000U, 200'000U}) {
        const StorySoFar told = story_so_far(story.state, 29, budget, story.reader());
        EXPECT_LE(told.text.size(), budget);
        EXPECT_EQ(told.items.size(), 29U);
        EXPECT_THAT(told.text, AllOf(HasSubstr("完29"), Not(HasSubstr("完30"))));
    }
}

TEST(Book, IsCutAtHeadingsOrAtLinesThatNameAChapter) {
    const auto cut = [](std::string_view text) { return titles_in(split_book(text, "a.md").chapters); };
    EXPECT_THAT(cut("# Fog\n\n## Home\n\nA.\n\n### Dusk\n\nB.\n\n## Light\n\nC.\n"), ElementsAre("Home", "Light"));
    EXPECT_THAT(cut("Home\n====\n\nA.\n\n```\n# Not one\n```\n\nLight\n=====\n\nC.\n"), ElementsAre("Home", "Light"));
    EXPECT_THAT(cut("雾港\n\n第一章 归来\n\n第二章 灯塔\n\n楔子\n\n甲。\n\n第一章 "
                    "归来\n\n第二章的事，她不提。\n\n第二章 灯塔\n\n丙。\n"),
                ElementsAre("卷首", "楔子", "第一章 归来", "第二章 灯塔"));
    EXPECT_THAT(cut("Just a line.\n"), ElementsAre("a"));
}

TEST(Book, ComesBackFromItsOwnMarkdownWithEachChaptersOwnNotes) {
    Story story;
    add_chapter(story, "Home", "She lands.[^1]\n\n## Dusk\n\nRain.\n\n[^1]: By ferry.");
    add_chapter(story, "Light", "It fails.[^1]\n\n[^1]: At nine.");
    const Book book = split_book(markdown_of(book_manuscript(story.state, story.reader())), "a.md");
    EXPECT_EQ(book.title, "Tides");
    ASSERT_EQ(book.chapters.size(), 2U);
    EXPECT_EQ(book.chapters[0].body, story.body(story.state.documents[0].id));
    EXPECT_EQ(book.chapters[1].body, "# Light\n\nIt fails.[^chapter2-1]\n\n[^chapter2-1]: At nine.\n");
}

}  // namespace
}  // namespace stemma
