#include "compare/anchor.hpp"

#include <fmt/format.h>

#include "support/property.hpp"

namespace stemma {
namespace {

/// `after` with brackets where the bracketed passage of `marked` has gone.
std::string carried(std::string marked, std::string after) {
    const Passage passage{marked.find('<'), marked.find('>') - 1};
    marked.erase(passage.begin, 1).erase(passage.end, 1);
    const Carried result = carry(Alignment(marked, after), passage);
    if (result.is_detached()) return "detached";
    return after.insert(result.place.end, ">").insert(result.place.begin, "<");
}

TEST(Anchor, FollowsItsTextThroughEditsAroundItAndInIt) {
    EXPECT_EQ(carried("One. <Two.> Three.", "Zero. Uno. Two."), "Zero. Uno. <Two.>");
    EXPECT_EQ(carried("She has <a knife> now.", "Today she hides a knife."), "Today she hides <a knife>.");
    EXPECT_EQ(carried("她回城。<她带着一把刀。>天亮了。", "她逃了。她带着两把钝刀。天亮了。"),
              "她逃了。<她带着两把钝刀。>天亮了。");
    EXPECT_EQ(carried("The <limit is 10> rows.", "The limit is 100 rows."), "The <limit is 100> rows.");
    EXPECT_EQ(carried("<It is 10> now.", "It is 10.5 now."), "<It is 10.5> now.");
    EXPECT_EQ(carried("票价<十元>。", "票价五十元。"), "票价<五十元>。");
    EXPECT_EQ(carried("<他没有回头。>雨下了一夜。他没有回头。", "他没有回头。雨下到天亮。她在等。"),
              "<他没有回头。>雨下到天亮。她在等。");
    EXPECT_EQ(carried("<A.> B. C. D.", "B. C. D. A."), "B. C. D. <A.>");
}

TEST(Anchor, ARepeatedSentenceMovesWithWhatItBelongsTo) {
    EXPECT_EQ(carried("## A\n<Open>\n\n## B\nOpen\n\n## C\nOpen\n", "## B\nOpen\n\n## C\nOpen\n\n## A\nOpen\n"),
              "## B\nOpen\n\n## C\nOpen\n\n## A\n<Open>\n");
    EXPECT_EQ(carried("他没有回头。雨下了一夜。<他没有回头。>", "他回了头。雨下了一夜。他没有回头。"),
              "他回了头。雨下了一夜。<他没有回头。>");
}

TEST(Anchor, DetachesRatherThanJumpToALookalike) {
    EXPECT_EQ(carried("<他没有回头。>雨下了一夜。他没有回头。", "雨下了一夜。他没有回头。"), "detached");
    EXPECT_EQ(carried("Go. <Go.> Go.", "Go. Go."), "detached");
    EXPECT_EQ(carried("Take <the knife>. Wait. Leave.", "Wait. Leave the knife."), "detached");
}

RC_GTEST_PROP(Anchor, IsAtItsOwnLineOrDetached, ()) {
    std::string before;
    std::string after;
    std::vector<std::pair<Passage, std::optional<std::size_t>>> refrains;
    for (int verse = *rc::gen::inRange(1, 12); verse > 0; --verse) {
        const std::string lead = fmt::format("Verse {}.\n", std::string(verse, 'x'));
        const std::string refrain = "The tide goes out.\n\n";
        const int op = *rc::gen::resize(100, rc::gen::inRange(0, 4));
        before += lead;
        if (op == 1) after += fmt::format("New {}.\n{}", std::string(verse, 'y'), refrain);
        if (op != 0) after += lead;
        refrains.push_back({{before.size(), before.size() + 18}, op == 0 ? std::nullopt : std::optional(after.size())});
        before += refrain;
        if (op != 0) after += refrain;
    }
    const Alignment alignment(before, after);
    for (const auto& [passage, place] : refrains) {
        const Carried result = carry(alignment, passage);
        if (place) RC_ASSERT(result.is_kept() && result.place.begin == *place);
        // A verse that was replaced by a new one reads like one that was reworded.
        if (!place && result.is_kept()) RC_ASSERT(after.substr(0, result.place.begin).ends_with("y.\n"));
    }
}

}  // namespace
}  // namespace stemma
