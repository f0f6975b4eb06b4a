#include <algorithm>

#include "client/ui/test_page.hpp"
#include "shell/app.hpp"

namespace stemma::app {
namespace {

class ShellTest : public testing::Test {
protected:
    void type(std::string_view field, std::string value) {
        page.draw({.edited = page.find(field), .value = std::move(value)});
    }
    void enter(std::string_view field) { page.draw({.key_target = page.find(field), .key = "Enter"}); }
    bool shows(std::string_view label) {
        page.draw();
        return page.find(label) != 0;
    }

    AppState app{.sync = {.access = Access::signed_in, .model = {.driver = "openai"}}};
    SyncState& state = app.sync;
    Actions actions;
    ui::TestPage page{[this](ui::Ui& ui) { shell(ui, app, 0, actions); }};
};

TEST_F(ShellTest, ABlankMessageIsNotSent) {
    page.draw();
    type("Message", " \n　");
    enter("Message");
    page.click("Send");
    EXPECT_TRUE(actions.empty());
}

TEST_F(ShellTest, EachSessionKeepsItsOwnDraft) {
    state.open = {.id = "first"};
    page.draw();
    type("Message", "half a thought");
    state.open = {.id = "second"};
    page.draw();
    EXPECT_EQ(page.node("Message").editor->value, "");
    state.open = {.id = "first"};
    page.draw();
    EXPECT_EQ(page.node("Message").editor->value, "half a thought");
}

TEST_F(ShellTest, ALongListOfSessionsPutsNoMoreInTheMirrorThanAShortOne) {
    const auto nodes_for = [&](std::size_t count) {
        while (state.sessions.size() < count) {
            const std::string name = "Chat " + std::to_string(state.sessions.size());
            state.sessions.push_back({.id = SessionId(name), .topic = name});
        }
        page.draw();
        return page.ui.tree().size();
    };
    const std::size_t few = nodes_for(100);
    EXPECT_EQ(nodes_for(5000), few);
    EXPECT_TRUE(shows("Chat 0"));
}

TEST_F(ShellTest, ANarrowPageShowsOnePaneAtATime) {
    EXPECT_TRUE(shows("New session") && shows("Message"));
    page.input.page.width = 390;
    EXPECT_TRUE(!shows("New session") && shows("Message"));
    app.nav.pane = Pane::sessions;
    state.notice = "The session could not be deleted.";
    EXPECT_TRUE(shows("New session") && !shows("Message") && shows(state.notice));
}

TEST_F(ShellTest, AnUntouchedKeyFieldKeepsTheRelaysKey) {
    app.settings.is_open = true;
    page.draw();
    type("Server address", " http://localhost:1/v1 ");
    enter("Server address");
    ASSERT_EQ(actions.size(), 1U);
    const auto& save = *actions.front().get_if<SaveModel>();
    EXPECT_EQ(save.base_url, "http://localhost:1/v1");
    EXPECT_FALSE(save.api_key);
}

TEST_F(ShellTest, SettingsForgetWhatWasTypedOnceTheyAreClosed) {
    app.settings.is_open = true;
    page.draw();
    type("Server address", "http://typed");
    EXPECT_EQ(page.node("Server address").editor->value, "http://typed");
    for (const bool is_open : {false, true}) {
        app.settings.is_open = is_open;
        page.draw();
    }
    EXPECT_EQ(page.node("Server address").editor->value, "");
}

TEST_F(ShellTest, ASavedKeyIsRemovedByAnEmptyOne) {
    state.model.has_key = app.settings.is_open = true;
    page.draw();
    page.click("Remove the saved key");
    page.click("Check and save");
    ASSERT_EQ(actions.size(), 1U);
    EXPECT_EQ(actions.front().get_if<SaveModel>()->api_key, "");
}

TEST_F(ShellTest, TheSidePaneWidensAndIsNotForcedOnAPhone) {
    state.open = {.id = "first", .load = OpenSession::Load::ready};
    app.nav.tab = Tab::ideas;
    EXPECT_TRUE(shows("Settings") && shows("Message") && shows("History"));
    page.click("Widen the side pane");
    EXPECT_TRUE(!shows("Settings") && shows("Message") && shows("History"));
    page.input.page.width = 390;
    EXPECT_TRUE(shows("Message") && shows("Show the side pane") && !shows("History"));
    app.nav.pane = Pane::document;
    EXPECT_TRUE(!shows("Message") && shows("History"));
}

TEST_F(ShellTest, NotesTypedDuringASaveStayADraft) {
    app.notes.is_open = true;
    page.draw();
    type("Notes", "one");
    const Effects effects = update(app, SaveNotes{"one"}, {}, 0);
    type("Notes", "one two");
    std::ignore = update(app, std::get<Fetch>(effects.at(0)).then({200, R"({"notes":"one"})"}), {}, 0);
    app.notes.is_open = true;
    page.draw();
    EXPECT_EQ(app.notes.drafts[""].value().base, "one");
    EXPECT_EQ(page.node("Notes").editor->value, "one two");
}

TEST_F(ShellTest, AShownMessageIsScrolledToAndMarkedForAMoment) {
    auto& open = state.open.emplace("first", OpenSession::Load::ready);
    for (Seq seq = 1; seq <= 100; ++seq) {
        const std::string text = "line " + std::to_string(seq);
        open.log.push_back({.seq = seq, .payload = MessageSent{MessageId(text), text}});
        open.state.messages.push_back({MessageId(text), Role::user, seq, seq});
    }
    const auto marks = [&] {
        page.draw();
        return std::ranges::count_if(page.ui.tree(), [](const auto& each) {
            return each.second.node.role == "article" && each.second.node.selected.value_or(false);
        });
    };
    EXPECT_FALSE(shows("line 20"));
    app.nav.shown_message = "line 20";
    EXPECT_TRUE(shows("line 20") && !shows("line 100"));
    EXPECT_EQ(actions.at(0).get_if<ShowMessage>()->message_id, "");
    app.nav.shown_message.clear();
    EXPECT_EQ(marks(), 1);
    page.input.time_ms += 5000;
    EXPECT_EQ(marks(), 0);
    EXPECT_TRUE(shows("line 20"));
}

TEST(Sidebar, DaysFollowTheReadersTimeZone) {
    const Timestamp earlier = *from_iso("2026-03-10T15:00:00.000Z");
    const Timestamp now = *from_iso("2026-03-10T17:00:00.000Z");
    EXPECT_EQ(std::string_view(day_heading(earlier, now, 0)), "Today");
    EXPECT_EQ(std::string_view(day_heading(earlier, now, 8 * 60)), "Yesterday");
    EXPECT_EQ(std::string_view(day_heading(*from_iso("2026-03-03T00:00:00.000Z"), now, 0)), "Previous 7 days");
    EXPECT_EQ(std::string_view(day_heading(*from_iso("2026-03-02T23:59:00.000Z"), now, 0)), "Earlier");
}

}  // namespace
}  // namespace stemma::app
