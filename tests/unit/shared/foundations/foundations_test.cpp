#include "foundations/foundations.hpp"

#include "shared/session/story.hpp"

namespace stemma {
namespace {

class FoundationsTest : public testing::Test {
protected:
    ArtifactId add_chapter(const std::string& body) {
        story.must(AddDocument{.title = "One", .body = body, .doc_type = DocType::chapter, .path = "docs/one.md"});
        return story.state.documents.back().id;
    }

    /// One finder throughout, as the app keeps one.
    std::string due(const ArtifactId& id) {
        finder.invalidate();
        std::string told;
        for (const Foundation& each : finder.changed(story.state, *story.state.find_document(id), story.reader(), {})) {
            const auto [before, now] = texts_of(each, story.state, story.reader());
            if (each.is_due()) told.append(before).append(" > ").append(now);
        }
        return told;
    }

    Story story;
    FoundationFinder finder;
    ArtifactId ilse = story.add_idea("Ilse", "Grey.");
};

TEST_F(FoundationsTest, SeveralEditsAreOneChangeAndGoingBackIsNone) {
    const ArtifactId chapter = add_chapter("Ilse rows.");
    story.edit(ilse, "Blue.");
    story.edit(ilse, "Black.");
    EXPECT_EQ(due(chapter), "Ilse\n\nGrey. > Ilse\n\nBlack.");
    story.edit(ilse, "Grey.");
    EXPECT_EQ(due(chapter), "");
}

TEST_F(FoundationsTest, AChangeFromBeforeTheTextNamedTheCardIsNoNews) {
    const ArtifactId chapter = add_chapter("Nobody rows.");
    story.edit(ilse, "Blue.");
    story.edit(chapter, "Ilse rows.");
    EXPECT_EQ(due(chapter), "");
    story.edit(ilse, "Black.");
    EXPECT_EQ(due(chapter), "Ilse\n\nBlue. > Ilse\n\nBlack.");
}

TEST_F(FoundationsTest, AnEditOfTheTextAnswersNothingButStillRightDoes) {
    const ArtifactId chapter = add_chapter("Ilse rows.");
    story.edit(ilse, "Blue.");
    story.edit(chapter, "Ilse rows on.");
    EXPECT_NE(due(chapter), "");
    story.must(ConfirmDocument{{}, chapter});
    EXPECT_EQ(due(chapter), "");
    story.must(MarkIdea{.artifact_id = ilse, .hidden = true});
    EXPECT_EQ(due(chapter), "Ilse\n\nBlue. > ");
}

TEST_F(FoundationsTest, ACardThatChangesAgainDuringAnUpdateStaysDue) {
    const ArtifactId chapter = add_chapter("Ilse has grey eyes.");
    story.edit(ilse, "Blue.");
    story.must(UpdateDocument{{}, chapter});
    story.edit(ilse, "Black.");
    story.answer(story.state.tasks.back().task.id, "Ilse has blue eyes.");
    EXPECT_EQ(due(chapter), "Ilse\n\nBlue. > Ilse\n\nBlack.");
}

}  // namespace
}  // namespace stemma
