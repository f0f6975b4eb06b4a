#include "sync/snapshot.hpp"

#include <tuple>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/sync/world.hpp"
#include "export/session_file.hpp"
#include "support/small_normalizer.hpp"

namespace stemma::app {
namespace {

/// What a conversation leaves in the state.
std::string traces_in(const SessionState& state) {
    std::string text;
    for (const auto* list : {&state.messages, &state.queue}) {
        for (const auto& [id, role, seq, turn_seq, usage, replaced] : *list)
            text += fmt::format("{} {} {} {} {} {} {}\n", id, name_of(role), seq, turn_seq,
                                dump_json(write_fields(usage)), usage.microdollars, replaced);
    }
    for (const Idea& idea : state.ideas) text += idea.graph.head().id + idea.shown;
    const Turn& turn = state.last_turn.value();
    return text + dump_json({state.seq, state.updated_at, write_fields(state.usage), state.usage.microdollars,
                             state.numbering, state.pending_context.decisions, state.driver_session_id, turn.message_id,
                             turn.seq, turn.usage.total(), state.can_retry()});
}

class SnapshotTest : public testing::Test {
protected:
    SnapshotTest() {
        world.settle();
        world.act(page, Submit{.request = AddIdeas{.ideas = {{"Ferry", "One. Two."}}}});
        world.settle();
        session = page.app.sync.open->id;
        talk(60);
        reload();
    }

    void on_relay(CommandPayload request, ActorKind sender = ActorKind::person) {
        std::ignore = world.relay.carry_out(session, {format_uuid(1, ++commands), std::move(request)}, sender);
    }

    /// Mostly plain exchanges, and now and then something that a snapshot has to keep.
    void talk(int turns) {
        Dice& dice = world.dice;
        for (int count = 0; count < turns; ++count) {
            if (dice.one_in(30)) on_relay(AddIdeas{.ideas = {{"More", "Three."}}});
            if (dice.one_in(30)) on_relay(AddDecision{.text = fmt::format("Sail at {}", commands)});
            if (dice.one_in(30))
                on_relay(Regenerate{.message_id = truth().state.last_turn.value_or(Turn{}).message_id});
            on_relay(SendMessage{.content = fmt::format("question {} 灯塔", commands)});
            while (const Turn* turn = truth().state.running_turn()) {
                const MessageId id = turn->message_id;
                on_relay(RecordTokens{.used = {id, {dice.below(900), 1, 7, commands}}}, ActorKind::relay);
                on_relay(EndReply{.reply = {id, {TextPart{"answer"}}}}, ActorKind::relay);
            }
        }
        world.settle();
    }

    void reload() {
        world.reload(page);
        world.settle();
    }
    void reload_until_ready() {
        world.reload(page);
        while (open().load != OpenSession::Load::ready) ASSERT_TRUE(world.advance());
    }

    void expect_whole() const {
        ASSERT_TRUE(open().has_whole_log());
        EXPECT_EQ(traces_in(open().state), traces_in(truth().state));
        EXPECT_EQ(session_to_file(open().whole_log()), session_to_file(truth().log));
    }

    [[nodiscard]] const OpenSession& open() const { return page.app.sync.open.value(); }
    [[nodiscard]] const FakeRelay::Session& truth() const { return world.relay.sessions.at(session); }
    [[nodiscard]] std::string& stored_snapshot() const { return page.store().at(store_key::snapshot(session)); }

    World world{1};
    Device device;
    Page& page = world.open_page(device);
    SessionId session;
    std::uint64_t commands = 0;
};

TEST_F(SnapshotTest, ALongSessionOpensAtItsEndAndThenBecomesWhole) {
    world.set_online(device, false);
    reload_until_ready();
    EXPECT_EQ(traces_in(open().state), traces_in(truth().state));
    EXPECT_LT(open().log.size(), truth().log.size() / 2);
    EXPECT_TRUE(open().has_event(open().state.messages.back().seq));
    EXPECT_FALSE(
        std::ranges::all_of(open().state.messages, [&](const auto& each) { return open().has_event(each.seq); }));
    world.settle();
    expect_whole();
}

TEST_F(SnapshotTest, ItIsContinuedAndRenewed) {
    const std::string first = stored_snapshot();
    talk(3);
    reload();
    expect_whole();
    EXPECT_EQ(stored_snapshot(), first);
    talk(30);
    reload();
    EXPECT_NE(stored_snapshot(), first);
    reload();
    expect_whole();
}

TEST_F(SnapshotTest, AnOfflineEditIsForeseenOnTopOfIt) {
    reload();
    world.set_online(device, false);
    world.type(page, 0, [](const std::string& body) { return body + " Four."; });
    world.act(page, EndEditSession{});
    reload_until_ready();
    EXPECT_EQ(shown_text(page.app.sync, open().state.ideas.at(0)).body, "One. Two. Four.");
    world.set_online(device, true);
    world.settle();
    expect_whole();
}

TEST_F(SnapshotTest, SearchFindsWhatItPassedOver) {
    reload_until_ready();
    world.act(page, SearchFor{"灯塔", &small_normalizer()});
    world.settle();
    EXPECT_EQ(page.app.search.results.hits.size(), 61U);  // The title too.
}

TEST_F(SnapshotTest, OneThatIsCutShortIsReplaced) {
    const std::string sound = stored_snapshot();
    for (std::size_t size = 0; size < sound.size(); size += sound.size() / 7)
        EXPECT_FALSE(snapshot_from_text(sound.substr(0, size))) << size;
    stored_snapshot().pop_back();
    reload();
    expect_whole();
    EXPECT_EQ(stored_snapshot(), sound);
}

TEST_F(SnapshotTest, EventsThatTheStoreHasLostComeFromTheRelay) {
    for (const Seq lost : {Seq{20}, truth().state.seq}) {
        page.store().erase(store_key::event(session, lost));
        reload();
        expect_whole();
        EXPECT_TRUE(page.store().contains(store_key::event(session, lost)));
    }
}

}  // namespace
}  // namespace stemma::app
