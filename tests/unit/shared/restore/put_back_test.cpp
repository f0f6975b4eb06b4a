#include "restore/put_back.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/is_any_of.hpp"
#include "shared/session/any_request.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

void go_on_at_random(Story& story, Dice& dice, std::string_view history) {
    for (int item = 0; item < 80; ++item) std::ignore = story.attempt(AnyRequestMaker(story.state, dice).make_any());
    for (Event& event : story.log) {
        if (event.id.empty()) event.id = derive_id(history, std::to_string(event.seq));
    }
}

std::optional<Error> put_back_into(Story& relay, const Story& browser, const std::string& presser) {
    std::vector<RestoreItem> items;
    for (const RestoreItem& item : restore_plan(browser.log).items)
        items.push_back(restore_item_from_json(restore_item_to_json(item)).value());
    const auto append = [&](Event event) {
        event.seq = relay.state.seq + 1;
        fold(relay.state, relay.log.emplace_back(std::move(event)));
    };
    return put_back({relay.state, [](RestoreItem& /*item*/) { return Result<>(); }, append}, items,
                    {{ActorKind::person, presser}, {}, relay.reader()});
}

/// All that people and models have written, and how it stands.
std::string work_in(const Story& story) {
    std::string work = list_decisions(story.state.decisions);
    const auto describe = [&](const Artifact& artifact) {
        work += fmt::format("\n{} at {}:", artifact.id, artifact.graph.head().id);
        for (const Version& version : artifact.graph.versions())
            work += fmt::format("\n  {} {}", version.id, version.fingerprint);
    };
    std::ranges::for_each(story.state.ideas, describe);
    std::ranges::for_each(story.state.documents, describe);
    for (const Idea& idea : story.state.ideas) work += fmt::format("\n{} {}", idea.starred, idea.hidden);
    for (const auto* messages : {&story.state.messages, &story.state.queue}) {
        for (const MessageRef& message : *messages) work += message.role == Role::user ? "\n" + message.id : "";
    }
    return work;
}

TEST(PutBack, AnyHistoryComesBackWholeAndOnceAndWithoutPower) {
    int whole = 0;
    for (unsigned seed = 1; seed <= 60 && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        Dice dice(seed);
        Story relay;
        go_on_at_random(relay, dice, "backed up");
        if (relay.state.running_turn() != nullptr) relay.end_reply(ReplyEnding::interrupted);
        if (relay.state.completion || relay.state.pending_handoff() != nullptr) continue;
        Story browser = relay;
        go_on_at_random(browser, dice, "lost");
        relay.log.back().id = browser.log[relay.log.size() - 1].id;

        const std::size_t restored = relay.log.size();
        EXPECT_EQ(put_back_into(relay, browser, "someone").value_or(Error{.message = ""}).message, "");
        EXPECT_EQ(work_in(relay), work_in(browser));
        EXPECT_EQ(relay.state.running_turn(), nullptr);
        for (const Event& event : std::span(relay.log).subspan(restored)) {
            EXPECT_FALSE(
                (is_any_of<GateChanged, HandoffStarted, SessionCompleted, TaskStarted, FileSynced>(event.payload)));
            const auto* added = std::get_if<VersionAdded>(&event.payload);
            if (added != nullptr && added->version.transform.type == Author::llm)
                EXPECT_TRUE(was_put_back(added->version.transform.model));
        }
        std::ignore = put_back_into(relay, browser, "another");
        EXPECT_EQ(work_in(relay), work_in(browser));
        ++whole;
    }
    EXPECT_GT(whole, 40);
}

}  // namespace
}  // namespace stemma
