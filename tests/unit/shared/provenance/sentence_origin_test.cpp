#include "provenance/sentence_origin.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lineage/authorship.hpp"
#include "provenance/code_name.hpp"
#include "provenance/unwrapped.hpp"
#include "shared/session/story.hpp"
#include "support/dice.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

std::string any_sentence(Dice& dice) {
    const std::string words = dice.one_in(5)
                                  ? fmt::format("第{}艘船在天亮以后离开了港口。", dice.below(1'000'000))
                                  : fmt::format("Boat {} leaves the harbour after dawn.", dice.below(1'000'000));
    return words + dice.word({" ", "\n", "\n\n"});
}

std::string after_any_edit(const std::string& body, Dice& dice) {
    std::vector<std::string> sentences;
    for (const std::string_view piece : split_sentences(body))
        (is_gap(piece) && !sentences.empty() ? sentences.back() : sentences.emplace_back()) += piece;
    const auto any_place = [&] {
        return sentences.begin() + static_cast<std::ptrdiff_t>(dice.below(sentences.size()));
    };
    for (std::size_t edits = 1 + dice.below(2); edits > 0; --edits) {
        const auto taken = any_place();
        const std::string moved = dice.one_in(3) ? *taken : any_sentence(dice);
        if (moved == *taken || dice.one_in(2)) sentences.erase(taken);
        if (!dice.one_in(5)) sentences.insert(any_place(), moved);
    }
    std::string edited;
    for (const std::string& each : sentences) edited += each;
    return edited;
}

TEST(SentenceOrigin, IsTheVersionThatTheAuthorsViewNames) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        Dice dice(seed);
        Story story;
        std::string first;
        for (int count = 0; count < 60; ++count) first += any_sentence(dice);  // Long enough to be stored as splices.
        const ArtifactId id = story.add_idea("Tides", first);
        const VersionGraph& graph = story.graph(id);
        for (int step = 0; step < 45; ++step) {
            const Version& head = graph.head();
            const VersionId base =
                head.parents.empty() || !dice.one_in(6) ? head.id : graph.versions()[head.parents.front()].id;
            std::ignore = story.attempt(
                Edit{.artifact_id = id, .base = base, .body = after_any_edit(story.body(id, base), dice)});
        }
        const EventReader log = story.reader();
        const std::string body = story.body(id);
        std::size_t offset = 0;
        for (const Credit& credit : trace_authorship(graph, graph.head(), version_reader(log)).body) {
            for (const std::string_view piece : split_sentences(credit.text)) {
                const Passage passage{offset, offset + piece.size()};
                offset = passage.end;
                if (is_gap(piece)) continue;
                ASSERT_EQ(sentence_at(body, passage.begin + 1), passage);
                const SentenceOrigin origin =
                    trace_sentence(graph, {graph.index_of(graph.head().id), passage}, version_reader(log));
                EXPECT_EQ(origin.written.version, credit.version) << "seed " << seed << ": " << piece;
                EXPECT_EQ(origin.written.passage.of(story.body(id, graph.versions()[origin.written.version].id)),
                          piece);
            }
        }
    }
}

TEST(SentenceOrigin, AWrappedSentenceHasOneAuthorHoweverItIsWrapped) {
    const std::string first = "- A hold keeps a berth for the boat that asked for it, until the\n";
    const std::string middle = "  harbour master has looked at the tide tables and at the weather, and\n";
    const std::string last = "  has said yes. Nothing else does.\n";
    const std::string rewrapped =
        "- A hold keeps a berth for the boat that asked for it, until the harbour master has looked at\n"
        "  the tide tables and at the weather, and has said no. Nothing else does.\n";
    Story story;
    const ArtifactId id = story.add_idea("Holds", first + middle + last);
    const auto writer_after = [&](const std::string& edited) {
        story.edit(id, edited);
        const std::string body = story.body(id);
        const auto place = sentence_at(body, body.find("A hold"));
        EXPECT_EQ(sentence_at(body, body.find("said")), place);
        const VersionGraph& graph = story.graph(id);
        const EventReader log = story.reader();
        return trace_sentence(graph, {graph.index_of(graph.head().id), place.value()}, version_reader(log));
    };
    EXPECT_EQ(writer_after("# Holds\n\n" + first + middle + last).written.version, 0U);
    const SentenceOrigin reworded = writer_after(first + middle + "  has said no. Nothing else does.\n");
    EXPECT_EQ(reworded.written.version, 2U);
    EXPECT_TRUE(reworded.replaced.ends_with("the weather, and has said yes.")) << reworded.replaced;
    EXPECT_EQ(writer_after(rewrapped).written.version, 2U);
    EXPECT_EQ(writer_after(one_line(rewrapped)).written.version, 2U);
    EXPECT_EQ(writer_after(first + middle + last).earlier.has_value(), true);
    EXPECT_EQ(writer_after(first + last).written.version, 6U);
}

TEST(Unwrapped, JoinsOnlyProse) {
    const std::string line = "the boats that come in after dark are all counted at the desk";
    const std::string chinese = "天黑以后进港的每一艘船都要在码头的值班室里登记船名和";
    EXPECT_EQ(Unwrapped("> " + line + "\n> by hand.").text(), "> " + line + " by hand.");
    EXPECT_EQ(Unwrapped(chinese + "\n吨位。").text(), chinese + "吨位。");
    for (const std::string& text :
         {"# " + line + "\nby hand", line + "\n- by hand", line + "\n\nby hand", "```\n" + line + "\nby hand\n```",
          "| " + line + "\n| by hand", line + "  \nby hand", line + "\n**By:** hand", line + "\n---",
          "---\nnote: " + line + "\nby: hand\n---\n", std::string("The tide is in\nthe boats are out")})
        EXPECT_EQ(Unwrapped(text).text(), text);
}

TEST(CodeName, FindsAFileOrASymbolAndNoLookAlike) {
    const std::string design =
        "# Holds\n\nWe change `src/booking.py`. Then `Client.send()` calls `hold_night()`.\n"
        "See [the desk](../../src/desk.py), and book early.\n";
    const auto count = [&](std::string_view name) {
        return CodeName::read(name)->mentions_in(design, "docs/plans/a.md").size();
    };
    for (const char* name : {"src/booking.py", "booking.py", "./src/booking.py:10", "`hold_night`", "hold_night()",
                             "Client.send", "send", "Client", "src/desk.py"})
        EXPECT_EQ(count(name), 1U) << name;
    EXPECT_EQ(count("src/"), 2U);
    for (const char* name : {"lib/booking.py", "king.py", "book", "Server.send", "hold"})
        EXPECT_EQ(count(name), 0U) << name;
    EXPECT_TRUE(CodeName::read("src/booking.py")->is_in_decision("Keep holds in booking.py."));
    EXPECT_FALSE(CodeName::read("src/booking.py")->is_in_decision("Keep holds in lib/booking.py."));
    EXPECT_FALSE(CodeName::read("book")->is_in_decision("People book early."));
    for (const char* name : {"", " ", "/", ".."}) EXPECT_FALSE(CodeName::read(name)) << name;
}

}  // namespace
}  // namespace stemma
