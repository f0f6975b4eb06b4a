#include "comments/placer.hpp"

#include <fmt/format.h>

#include "comments/mentions.hpp"
#include "shared/session/story.hpp"
#include "support/dice.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view lookalike = "Status: open.";

CommentId comment_on(Story& story, const ArtifactId& id, std::string_view quote,
                     std::optional<std::size_t> start = {}) {
    return story.must(AddComment{{{}, id, story.head(id)}, std::string(quote), start, "Why?"});
}

std::vector<AnchorPlace> places_in(const Story& story, const ArtifactId& id, CommentPlacer& placer) {
    return placer.place(*story.state.find_artifact(id), story.graph(id).head(), story.reader());
}

/// What the first comment is on.
std::string passage_in(const Story& story, const ArtifactId& id) {
    CommentPlacer placer;
    const std::optional<Passage> passage = places_in(story, id, placer).front().passage;
    return passage ? fmt::format("{} at {}", passage->of(story.body(id)), passage->begin) : "detached";
}

/// A document of tasks. Each has a name and a rule of its own, and the same status as every other.
class TaskList {
public:
    explicit TaskList(unsigned seed) : dice_(seed), padding_(seed % 3 == 0 ? 1500 : 0, 'x') {
        std::string body;
        for (int i = 0; i < 8; ++i) body += new_task();
        id_ = story_.add_idea("Tasks", body);
    }

    void take_a_step() {
        const std::vector<Version>& versions = story_.graph(id_).versions();
        const VersionId any = versions[versions.size() - 1 - dice_.below(std::min<std::size_t>(4, versions.size()))].id;
        const std::size_t choice = dice_.below(10);
        if (choice < 3) return comment(dice_.one_in(3) ? any : story_.head(id_));
        if (choice == 3) return void(story_.must(SetHead{{}, id_, any}));
        if (choice == 4) return void(story_.edit(id_, story_.body(id_, any)));
        if (choice == 5) return void(story_.attempt(Merge{.artifact_id = id_, .versions = {story_.head(id_), any}}));
        const VersionId base = choice == 6 ? any : story_.head(id_);
        story_.edit(id_, edited(story_.body(id_, base)), base);
    }

    void check(std::size_t& attached, std::size_t& detached) {
        const std::string body = story_.body(id_);
        const std::vector<AnchorPlace> places = places_in(story_, id_, placer_);
        CommentPlacer fresh;
        ASSERT_EQ(places, places_in(story_, id_, fresh));
        ASSERT_EQ(places.size(), subjects_.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto& [task, quote] = subjects_[i];
            const std::optional<Passage>& passage = places[i].passage;
            ++(passage ? attached : detached);
            if (quote != lookalike) ASSERT_EQ(places[i].is_intact(), body.contains(quote)) << quote;
            if (!passage) continue;
            ASSERT_EQ(passage->of(body), quote);
            ASSERT_EQ(task_at(body, passage->begin), task);
        }
    }

private:
    std::string new_name() {
        std::string name;
        for (int i = 0; i < 8; ++i) name += static_cast<char>('a' + dice_.below(26));
        return name;
    }
    std::string new_task() {
        const std::string name = new_name();
        return fmt::format("## {0}\n\nRule {0} holds at dawn.\n\n{1}\n\nNote {0}{2}.\n\n", name, lookalike, padding_);
    }

    static std::string task_at(const std::string& body, std::size_t offset) {
        return body.substr(body.rfind("## ", offset) + 3, 8);
    }
    std::size_t any_task(const std::string& body) { return body.rfind("## ", dice_.below(body.size())); }

    std::string edited(std::string body) {
        const std::size_t at = any_task(body);
        const std::string task = body.substr(at, body.find("## ", at + 1) - at);
        const std::size_t choice = task == body ? 0 : dice_.below(4);
        if (choice == 0) return body.insert(at, new_task());
        if (choice == 1) return body.insert(body.find("Note", at), fmt::format("Mind {}. ", new_name()));
        body.erase(at, task.size());
        return choice == 2 ? body : body.insert(any_task(body), task);
    }

    void comment(const VersionId& version_id) {
        const std::string body = story_.body(id_, version_id);
        const std::size_t at = any_task(body);
        const std::string task = task_at(body, at);
        const std::string quote =
            dice_.one_in(2) ? std::string(lookalike) : fmt::format("Rule {} holds at dawn.", task);
        story_.must(AddComment{{{}, id_, version_id}, quote, body.find(quote, at), "Why?"});
        subjects_.emplace_back(task, quote);
    }

    Dice dice_;
    std::string padding_;  ///< Makes the text longer than what a step aligns.
    Story story_;
    ArtifactId id_;
    CommentPlacer placer_;
    std::vector<std::pair<std::string, std::string>> subjects_;
};

TEST(CommentPlaces, UnderRandomEditsMergesAndUndosEachIsOnItsOwnTextOrDetached) {
    std::size_t attached = 0;
    std::size_t detached = 0;
    for (unsigned seed = 1; seed <= 18 && !HasFailure(); ++seed) {
        TaskList list(seed);
        for (int step = 0; step < 24 && !HasFailure(); ++step) {
            SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
            list.take_a_step();
            list.check(attached, detached);
        }
    }
    EXPECT_GT(detached, 20U);
    EXPECT_GT(attached, 3 * detached);
}

TEST(CommentPlaces, ACopyThatOutlivesTheOriginalDoesNotInheritItsThread) {
    Story story;
    const std::string rule = "A hold lasts ten minutes at most.";
    const ArtifactId id = story.add_idea("Berths", fmt::format("# North\n\n{}\n\n# South\n\nNothing yet.\n", rule));
    comment_on(story, id, rule);
    const std::string both = story.body(id, story.edit(id, story.body(id) + fmt::format("\n{}\n", rule)));
    story.edit(id, fmt::format("# North\n\n# South\n\nNothing yet.\n\n{}\n", rule));
    EXPECT_EQ(passage_in(story, id), "detached");
    story.edit(id, both);
    EXPECT_EQ(passage_in(story, id), rule + " at 9");
}

TEST(CommentPlaces, AThreadFollowsRewordingsAndTextThatIsBeingTyped) {
    Story story;
    const ArtifactId id = story.add_idea("Berths", "Boats wait. A hold lasts ten minutes. Then it ends.");
    comment_on(story, id, "ten minutes");
    story.edit(id, "Boats wait. A hold lasts fifteen minutes. Then it ends.");
    EXPECT_EQ(passage_in(story, id), "fifteen minutes at 25");
    story.edit(id, "Boats wait. Then it ends.");
    EXPECT_EQ(passage_in(story, id), "detached");
    CommentPlacer placer;
    EXPECT_EQ(placer.place(*story.state.find_artifact(id), story.graph(id).head(), story.reader(),
                           "Ships wait. A hold lasts ten minutes. Then it ends."),
              (std::vector<AnchorPlace>{{Passage{25, 36}}}));
}

TEST(CommentPlaces, ANewVersionIsReadOnceHoweverManyCommentsAndVersionsCameBefore) {
    Story story;
    std::string body;
    for (int i = 0; i < 200; ++i) body += fmt::format("Rule <{}> holds.\n\n", i);
    const ArtifactId id = story.add_idea("Rules", body);
    CommentPlacer placer;
    for (int i = 0; i < 10; ++i) {
        comment_on(story, id, fmt::format("Rule <{}> holds.", i));
        story.edit(id, story.body(id) + "More.\n\n");
    }
    std::ignore = places_in(story, id, placer);
    story.edit(id, "First.\n\n" + story.body(id));
    int reads = 0;
    const auto places = placer.place(*story.state.find_artifact(id), story.graph(id).head(), [&](Seq seq) {
        ++reads;
        return story.reader()(seq);
    });
    EXPECT_EQ(reads, 1);
    EXPECT_EQ(places.back().passage.value_or(Passage{}).of(story.body(id)), "Rule <9> holds.");
}

TEST(Mentions, AreWholeNamesOfMembersOutsideCodeAndAddresses) {
    const std::vector<std::string> members{"ann", "Ann Lee", "梅", "bo@example.com"};
    const auto names_in = [&](std::string_view text) {
        std::string names;
        for (const MemberMention& mention : find_mentions(text, members)) names += mention.name + ";";
        return names;
    };
    EXPECT_EQ(names_in("@ANN, ask @ann lee. (@bo@example.com)"), "ann;Ann Lee;bo@example.com;");
    EXPECT_EQ(names_in("请＠梅看一下，@ann也看看"), "梅;ann;");
    EXPECT_EQ(names_in("@anna @ann.smith me@ann `@ann` @nobody @"), "");
    EXPECT_EQ(find_mentions("Hi @ann.", members), (std::vector<MemberMention>{{{3, 7}, "ann"}}));
}

}  // namespace
}  // namespace stemma
