// Three tabs on two devices write at random, over a network that loses, repeats and delays, while tabs reload and
// devices go offline. Once the network heals, everyone must have the same logs, with every text in them. In some
// schedules the relay is restored from a backup on the way, and everyone puts back what they have kept.
#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "client/sync/world.hpp"
#include "comments/thread.hpp"
#include "import/log_check.hpp"

namespace stemma::app {
namespace {

class Schedule {
public:
    explicit Schedule(unsigned seed) : world_(seed) {
        Page& first = world_.open_page(laptop_);
        world_.settle();
        world_.act(first, Submit{.request = AddIdeas{.ideas = {{"Ferry", "A. B. C. D."}}}});
        world_.settle();
        world_.open_page(laptop_, first.app.sync.open->id);
        world_.open_page(phone_, first.app.sync.open->id);
        world_.settle();
    }

    void play() {
        world_.lossy = true;
        for (int step = 0; step < 30; ++step) {
            take_a_step(*std::next(world_.pages.begin(), static_cast<int>(dice_.below(world_.pages.size()))));
            for (std::size_t traffic = dice_.below(15); traffic > 0; --traffic) world_.advance();
        }
        world_.lossy = false;
        for (Device* device : {&laptop_, &phone_}) world_.set_online(*device, true);
        for (Page& page : world_.pages) world_.act(page, EndEditSession{});
        world_.settle();
        // Nobody waits for the model here, and nothing is put back while it answers.
        if (ends_replies_) end_replies();
    }

    /// More is written before anyone presses.
    void play_through_a_restore() {
        const FakeRelay backup = world_.relay;
        ends_replies_ = true;
        play();
        for (Device* device : {&laptop_, &phone_}) world_.set_online(*device, false);
        world_.settle();
        for (int step = 0; step < 4; ++step) take_a_step(world_.pages.back());
        for (Device* device : {&laptop_, &phone_}) world_.set_online(*device, false);
        world_.settle();
        world_.relay = backup;
        play();
        world_.lossy = true;
        for (Page& page : world_.pages) world_.act(page, PutWorkBack{});
        world_.settle();
        world_.lossy = false;
        for (Page& page : world_.pages) {
            for (const Outgoing& left : std::vector(page.app.sync.outbox)) world_.act(page, Resend{left.command.id});
            world_.settle();
        }
    }

    /// What was lost comes after what was said since, so the order is not checked.
    void expect_everything_back_once() const {
        for (const Page& page : world_.pages) {
            for (const Outgoing& left : page.app.sync.outbox) ADD_FAILURE() << outgoing_to_text(left);
            for (const auto& [name, problem] : page.app.sync.recovery.problems) ADD_FAILURE() << problem;
            EXPECT_TRUE(page.app.sync.diverged.empty());
            EXPECT_EQ(page.app.sync.open->end(), world_.relay.sessions.at(page.app.sync.open->id).end());
        }
        std::map<std::string, int> times_said;
        for (const auto& [id, session] : world_.relay.sessions) {
            EXPECT_EQ(check_log(session.log, {}).error_or(Error{.message = ""}).message, "");
            for (const Event& event : session.log) {
                if (const auto* sent = std::get_if<MessageSent>(&event.payload)) ++times_said[sent->content];
            }
        }
        for (const auto& [sender, said] : said_) {
            for (const std::string& mark : said) EXPECT_EQ(times_said[mark], 1) << mark;
        }
        expect_every_edit_kept();
    }

    void expect_everyone_agrees() const {
        for (const Page& page : world_.pages) {
            for (const Outgoing& left : page.app.sync.outbox) ADD_FAILURE() << outgoing_to_text(left);
            EXPECT_TRUE(page.app.sync.diverged.empty());
            EXPECT_EQ(page.app.sync.sessions.size(), world_.relay.sessions.size());
            const OpenSession& open = page.app.sync.open.value();
            EXPECT_EQ(open.end(), world_.relay.sessions.at(open.id).end());
            EXPECT_EQ(open.state.seq, open.end().seq);
            for (const auto& [id, session] : world_.relay.sessions) {
                for (const Event& event : session.log)
                    ASSERT_EQ(page.store()[store_key::event(id, event.seq)], dump_json(event_to_json(event)));
            }
        }
    }

    void expect_every_edit_kept() const {
        std::string texts;
        for (const auto& [id, session] : world_.relay.sessions) {
            for (const Idea& idea : session.state.ideas) {
                for (const Version& version : idea.graph.versions())
                    texts += read_content(idea, version, session.reader()).body;
                for (const Comment& comment : idea.comments) {
                    for (const auto& message : read_thread(comment, session.reader()).messages) texts += message.text;
                }
            }
        }
        for (const std::string& mark : typed_) EXPECT_TRUE(texts.contains(mark)) << mark;
    }

    void expect_every_text_kept() const {
        expect_every_edit_kept();
        std::map<SessionId, std::vector<std::string>> messages;
        for (const auto& [id, session] : world_.relay.sessions) {
            for (const Event& event : session.log) {
                if (const auto* sent = std::get_if<MessageSent>(&event.payload)) messages[id].push_back(sent->content);
            }
        }
        for (const auto& [sender, said] : said_) {
            std::vector<std::string> arrived = messages[sender.second];
            std::erase_if(arrived, [&](const std::string& each) { return !std::ranges::contains(said, each); });
            EXPECT_EQ(arrived, said);
        }
    }

private:
    void end_replies() {
        for (const auto& [id, session] : world_.relay.sessions) {
            while (const Turn* turn = session.state.running_turn()) {
                const EndReply end{{}, {turn->message_id, {TextPart{FakeRelay::random_id()}}}};
                world_.relay.carry_out(id, {FakeRelay::random_id(), end}, ActorKind::relay).value();
            }
        }
        world_.settle();
    }

    void take_a_step(Page& page) {
        const SyncState& state = page.app.sync;
        const std::size_t choice = dice_.below(19);
        if (choice == 0) return world_.set_online(*page.device, !page.device->online);
        if (choice == 1) return world_.cut_socket(page);
        if (choice == 2) return world_.reload(page);
        if (state.access != Access::signed_in || state.open->load != OpenSession::Load::ready) return;
        const std::string mark = fmt::format("<{}>", ++marks_);
        const auto submit = [&](CommandPayload request) { world_.act(page, Submit{.request = std::move(request)}); };
        if (choice == 3) return world_.act(page, NewSession{});
        if (choice == 4) return world_.act(page, OpenSessionById{dice_.one_of(state.sessions).id});
        if (choice <= 6) {
            said_[{&page, state.open->id}].push_back(mark);
            return submit(SendMessage{.content = mark});
        }
        const auto& ideas = state.open->state.ideas;
        if (choice == 7 || ideas.empty()) {
            typed_.push_back(mark);
            return submit(AddIdeas{.ideas = {{"More", mark + ". B. C."}}});
        }
        if (choice == 8) return submit(SetHead{{}, ideas[0].id, ideas[0].graph.versions().front().id});
        const std::vector<Comment>& comments = ideas[0].comments;
        if (choice == 9 && !comments.empty()) {
            typed_.push_back(mark);
            return submit(ReplyComment{{}, comments.back().id, mark});
        }
        if (choice <= 11) {
            typed_.push_back(mark);
            return submit(AddComment{{{}, ideas[0].id, ideas[0].graph.head().id}, " B", std::nullopt, mark});
        }
        typed_.push_back(mark);
        world_.type(page, 0,
                    [&](std::string body) { return body.insert(body.find('.', dice_.below(body.size())), mark); });
        if (!dice_.one_in(3)) world_.act(page, EndEditSession{});
    }

    Device laptop_;
    Device phone_;
    World world_;
    Dice& dice_ = world_.dice;
    bool ends_replies_ = false;
    int marks_ = 0;
    std::vector<std::string> typed_;
    std::map<std::pair<const Page*, SessionId>, std::vector<std::string>> said_;
};

/// The odd seeds and the even ones, so that two cores can share them.
class SyncSimulation : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(FirstSeed, SyncSimulation, testing::Values(1U, 2U));

unsigned long schedule_count() {
    const char* asked = std::getenv("STEMMA_SCHEDULES");
    return asked == nullptr ? 10 : std::stoul(asked);
}

TEST_P(SyncSimulation, WhatARestoreLosesIsPutBackOnce) {
    const unsigned long count = std::max(4UL, schedule_count() / 20);
    for (unsigned seed = GetParam(); seed <= count && !HasFailure(); seed += 2) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        Schedule schedule(seed);
        schedule.play_through_a_restore();
        schedule.expect_everything_back_once();
    }
}

TEST_P(SyncSimulation, EveryScheduleEndsInOneStateWithEveryText) {
    const unsigned long count = schedule_count();
    for (unsigned seed = GetParam(); seed <= count && !HasFailure(); seed += 2) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        Schedule schedule(seed);
        schedule.play();
        schedule.expect_everyone_agrees();
        schedule.expect_every_text_kept();
    }
}

}  // namespace
}  // namespace stemma::app
