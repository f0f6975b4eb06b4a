#include <algorithm>

#include <gtest/gtest.h>

#include "client/sync/world.hpp"

namespace stemma::app {
namespace {

/// A tab on a session with one idea. The relay answers when it is told to.
class EditSessionTest : public testing::Test {
protected:
    EditSessionTest() {
        deliver();
        act(Submit{.request = AddIdeas{.ideas = {{"潮", "One. Two."}}}});
        deliver();
    }

    [[nodiscard]] const Idea& idea() const { return state.open->state.ideas.at(0); }
    [[nodiscard]] std::string shown() const { return shown_text(state, idea()).body; }
    [[nodiscard]] std::size_t version_count() const { return idea().graph.versions().size(); }
    [[nodiscard]] std::string head() const {
        const FakeRelay::Session& session = world.relay.sessions.at(state.open->id);
        const Idea& stored = session.state.ideas.at(0);
        return read_content(stored, stored.graph.head(), session.reader()).body;
    }
    [[nodiscard]] std::size_t stored_texts() const {
        return static_cast<std::size_t>(std::ranges::count_if(page.store(), [](const auto& entry) {
            return entry.first.starts_with(store_key::drafts) || entry.first.starts_with(store_key::outbox) ||
                   entry.first.starts_with(store_key::journals);
        }));
    }

    void act(const Action& action) { world.act(page, action); }
    void deliver() { world.settle(); }

    void type(std::string body, bool composing = false, std::string title = "潮") {
        act(TypeInto{idea().id,
                     shown_version(state, idea()),
                     shown_text(state, idea()),
                     {std::move(title), std::move(body)},
                     composing});
        pauses.push_back({state.edit_session->version_id});
    }

    /// A keystroke in the source editor that leaves `body`.
    void splice(const std::string& body) {
        act(TypeSplice{idea().id, VersionText{shown_version(state, idea()), shown_text(state, idea())},
                       splice_between(shown(), body)});
    }

    World world{1};
    Device device;
    Page& page = world.open_page(device);
    SyncState& state = page.app.sync;
    std::vector<TypingPaused> pauses;
};

TEST_F(EditSessionTest, MakesOneVersionAndShowsItBeforeItIsConfirmed) {
    for (const char* body : {"One. Two. T", "One. Two. Th", "One. Two. Three."}) type(body);
    EXPECT_TRUE(state.outbox.empty());
    EXPECT_EQ(stored_texts(), 1U);
    act(EndEditSession{});
    EXPECT_EQ(shown(), "One. Two. Three.");
    while (world.advance()) EXPECT_EQ(shown(), "One. Two. Three.");
    EXPECT_EQ(head(), "One. Two. Three.");
    EXPECT_EQ(version_count(), 2U);
    EXPECT_TRUE(stored_texts() == 0);
}

TEST_F(EditSessionTest, SendsNothingWhenTheTextIsAsItWas) {
    type("One.");
    type("One. Two.");
    act(EndEditSession{});
    EXPECT_TRUE(state.outbox.empty() && stored_texts() == 0);
}

TEST_F(EditSessionTest, OnlyAPauseAfterTheLastKeystrokeAndOutsideACompositionSends) {
    type("One. Two. ta");
    type("One. Two. ta'qi", true);
    for (const TypingPaused& pause : pauses) act(pause);
    EXPECT_TRUE(state.outbox.empty());
    type("One. Two. 她其");
    act(pauses.back());
    EXPECT_EQ(state.outbox.size(), 1U);
}

TEST_F(EditSessionTest, AHeadThatMovesLeavesTheTextAloneAndIsMergedAfterwards) {
    const VersionId first = idea().graph.head().id;
    type("One. Two. Three.");
    world.relay
        .carry_out(state.open->id,
                   {FakeRelay::random_id(), Edit{.artifact_id = idea().id, .base = first, .body = "Uno. Two."}})
        .value();
    deliver();
    act(pauses.back());
    deliver();
    EXPECT_EQ(shown(), "One. Two. Three.");
    type("One. Two. Three!");
    act(EndEditSession{});
    deliver();
    EXPECT_EQ(shown(), "Uno. Two. Three!");
}

TEST_F(EditSessionTest, TheDraftGoesAheadOfAnyOtherCommand) {
    type("One.");
    act(Submit{.request = SendMessage{.content = "Darker"}});
    ASSERT_EQ(state.outbox.size(), 2U);
    EXPECT_TRUE(std::holds_alternative<Edit>(state.outbox[0].command.request));
}

TEST_F(EditSessionTest, AReloadSendsWhatWasUnconfirmedInOrder) {
    type("First.");
    act(pauses.back());
    type("Second.");
    act(pauses.back());
    type("Third.");
    page.store()[store_key::in(store_key::drafts, "junk")] = "{";
    world.reload(page);
    deliver();
    EXPECT_EQ(head(), "Third.");
    EXPECT_EQ(version_count(), 4U);
}

TEST_F(EditSessionTest, ARefusedEditKeepsItsTextUntilABetterOneReplacesIt) {
    type("Mine.", false, std::string(2000, 'x'));
    act(EndEditSession{});
    deliver();
    EXPECT_EQ(unconfirmed_edit(state, idea())->status, Outgoing::Status::refused);
    EXPECT_EQ(shown(), "Mine.");
    type("Mine.");
    act(EndEditSession{});
    deliver();
    EXPECT_EQ(head(), "Mine.");
    EXPECT_TRUE(state.outbox.empty() && stored_texts() == 0);
}

TEST_F(EditSessionTest, ASpliceStoresOnlyItselfAndAReloadSendsTheWholeText) {
    const std::string text(100'000, 'x');
    splice(text);
    const auto before = page.store();
    splice("潮" + text);
    splice("潮" + text + "😀");
    std::size_t written = 0;
    for (const auto& [key, value] : page.store())
        written += before.contains(key) && before.at(key) == value ? 0 : value.size();
    EXPECT_LT(written, 1000U);
    world.reload(page);
    deliver();
    EXPECT_EQ(head(), "潮" + text + "😀");
    EXPECT_EQ(version_count(), 2U);
    EXPECT_EQ(stored_texts(), 0U);
}

TEST_F(EditSessionTest, SplicesThatCancelOutSendNothingEvenAfterAReload) {
    for (const char* body : {"Uno. Two.", "Uno. Two!", "One. Two!", "One. Two."}) splice(body);
    EXPECT_EQ(shown_version(state, idea()), idea().graph.head().id);
    world.reload(page);
    deliver();
    EXPECT_EQ(version_count(), 1U);
    EXPECT_EQ(stored_texts(), 0U);
}

TEST_F(EditSessionTest, SplicesOutliveAnotherTabThatSendsTheirJournal) {
    splice("One. Two. T");
    splice("One. Two. Th");
    world.open_page(device, state.open->id);
    deliver();
    splice("One. Two. Three.");
    world.reload(page);
    deliver();
    EXPECT_EQ(head(), "One. Two. Three.");
    EXPECT_TRUE(idea().graph.conflicts().empty());
}

TEST_F(EditSessionTest, LeavingTheSessionEndsIt) {
    type("One.");
    act(UrlChanged{"#/"});
    EXPECT_FALSE(state.edit_session);
    EXPECT_EQ(state.outbox.size(), 1U);
}

}  // namespace
}  // namespace stemma::app
