#include "export/page_log.hpp"

#include <gtest/gtest.h>

#include "import/log_check.hpp"
#include "shared/export/exported.hpp"
#include "shared/session/any_request.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

/// All that a reader is meant to see of the ideas and the documents.
std::vector<std::string> lineages_in(const SessionState& state, const std::vector<Event>& log) {
    const EventReader read = [&](Seq seq) { return log.at(static_cast<std::size_t>(seq - 1)); };
    std::vector<ArtifactId> ids = state.visible_ideas();
    for (const Document& document : state.documents) ids.push_back(document.id);
    std::vector<std::string> texts;
    for (const ArtifactId& id : ids) {
        const Artifact& artifact = *state.find_artifact(id);
        texts.push_back(artifact.graph.head().id);
        for (const Version& version : artifact.graph.versions())
            texts.push_back(read_content(artifact, version, read).body);
    }
    return texts;
}

PageExtras extras_in(const SessionState& state, const std::vector<Event>& log) {
    PageExtras extras;
    for (const Event& event : log) note_extras(event, extras);
    note_extras(state, extras);
    return extras;
}

TEST(PageLog, OfAnyHistoryAddsUpAndShowsTheSameWork) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Story story;
        for (int step = 0; step < 150; ++step)
            std::ignore = story.attempt(AnyRequestMaker(story.state, dice).make_any());

        PageExtras extras = seed % 3 == 0 ? extras_in(story.state, story.log) : PageExtras();
        extras.erase(PageExtra::tools);  // A random summary covers what no real one would.
        std::vector<Event> page = page_log(story.state, story.log, extras);
        for (Event& event : page) event.session_id = derive_id("a", "session");
        const auto shown = check_log(page, {});
        ASSERT_TRUE(shown) << shown.error().message;
        EXPECT_EQ(lineages_in(*shown, page), lineages_in(story.state, story.log));
        EXPECT_EQ(shown->messages.size(), story.state.messages.size());
        if (extras.empty()) EXPECT_EQ(shown->ideas.size(), story.state.visible_ideas().size());
    }
}

}  // namespace
}  // namespace stemma
