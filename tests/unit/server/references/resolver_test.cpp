#include "references/resolver.hpp"

#include <gmock/gmock.h>

#include "base/fields.hpp"
#include "server/workspace/project.hpp"

namespace stemma {
namespace {

using enum ReferenceStatus;
using testing::ElementsAre;

class ResolverTest : public ProjectTest {
protected:
    ResolverTest() { put("a.py", "def book(berth):\n    return 1\n\ndef hold_night():\n    return book(2)\n"); }

    std::vector<ReferenceStatus> check(const std::optional<ReferenceBase>& base = {}) {
        const std::vector<DocumentToCheck> documents{
            {"docs/a.md", "`book()`, `hold_night()`, `refund()`, `docs/a.md`", base}};
        const CheckReport report = resolver.check(documents, {.documents = {"docs/a.md"}}).value();
        last = read_fields<ReferenceBase>(write_fields(ReferenceBase{report.commit, report.documents[0].references}))
                   .value();
        std::vector<ReferenceStatus> statuses;
        statuses.reserve(last.references.size());
        for (const ResolvedReference& each : last.references) statuses.push_back(each.status);
        return statuses;
    }

    ReferenceResolver resolver{root};
    ReferenceBase last;
};

TEST_F(ResolverTest, AStoredBaseWorksWithoutGitAndWhatIsGoneStaysGone) {
    EXPECT_THAT(check(), ElementsAre(found, found, absent, found));
    put("a.py", "def book(berth):\n    return 3\n\ndef refund():\n    pass\n");
    EXPECT_THAT(check(last), ElementsAre(changed, gone, built, found));
    EXPECT_THAT(check(last), ElementsAre(found, gone, found, found));
}

TEST_F(ResolverTest, GivesTheSourceNowAndAtTheBaseButNoSecret) {
    put(".env", "KEY=1\n");
    git("init -q");
    git("add -A");
    git("commit -qm start");
    check();
    put("a.py", "\ndef book(berth):\n    return 3\n");
    EXPECT_THAT(check(last), ElementsAre(changed, gone, absent, found));
    const ResolvedReference& book = last.references[0];
    EXPECT_EQ(resolver.source_of(book.targets.at(0)), "def book(berth):\n    return 3\n");
    EXPECT_EQ(resolver.source_of(book.was.value(), book.was_at), "def book(berth):\n    return 1\n");
    for (const std::string& commit : {std::string(), last.commit})
        EXPECT_EQ(error_code_of(resolver.source_of({".env"}, commit)), "file_hidden");
}

TEST_F(ResolverTest, FindsCallersAndNearDefinitionsAndCanBeStopped) {
    const std::vector<std::string> names{"book", "lock_night"};
    const auto uses = resolver.uses_of(names, 5).value();
    ASSERT_EQ(uses.size(), 1U);
    EXPECT_EQ(uses[0].line_text, "return book(2)");
    const auto near = resolver.definitions_near(names, 5).value();
    ASSERT_EQ(near.size(), 1U);
    EXPECT_EQ(near[0].target.line, 4U);

    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(error_code_of(resolver.uses_of(names, 5, {.stop = stop.get_token()})), "stopped");
}

}  // namespace
}  // namespace stemma
