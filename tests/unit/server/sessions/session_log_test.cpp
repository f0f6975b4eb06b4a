#include "sessions/session_log.hpp"

#include <future>

#include <SQLiteCpp/Database.h>

#include "server/workspace/project.hpp"

namespace stemma {
namespace {

using SessionLogTest = ProjectTest;

TEST_F(SessionLogTest, WhatWasRolledBackIsNeverStoredEvenIfTheLogCouldNotBeReadAgain) {
    const Limits limits;
    const Actor owner{ActorKind::person, "owner"};
    const SessionId id = random_uuid();
    Store store(root / "stemma.db");
    Team team(store, limits);
    SessionLog log(id, store, team, limits);
    ASSERT_TRUE(log.stage(
        Command{CommandId(id), CreateSession{.project_id = store.ensure_project(root).id, .topic = "Kept"}}, owner));
    log.commit();

    ASSERT_TRUE(log.stage(RenameSession{.topic = "Refused"}, owner));
    SQLite::Database other(store.file().string(), SQLite::OPEN_READWRITE);
    other.exec("ALTER TABLE checkpoints RENAME TO hidden");
    EXPECT_ANY_THROW(log.roll_back());
    other.exec("ALTER TABLE hidden RENAME TO checkpoints");

    ASSERT_TRUE(log.stage(AddDecision{.text = "Use sirens."}, owner));
    log.commit();
    const SessionLog stored(id, store, team, limits);
    EXPECT_EQ(stored.state().topic, "Kept");
    EXPECT_EQ(stored.state().decisions.size(), 1U);
    EXPECT_EQ(log.state().topic, "Kept");
    EXPECT_EQ(log.state().seq, stored.state().seq);
}

TEST_F(SessionLogTest, ReadsDoNotWaitForAWrite) {
    const Limits limits;
    const SessionId id = random_uuid();
    Store store(root / "stemma.db");
    Team team(store, limits);
    SessionLog log(id, store, team, limits);
    const ProjectId project_id = store.ensure_project(root).id;
    ASSERT_TRUE(
        log.stage(Command{CommandId(id), CreateSession{.project_id = project_id}}, {ActorKind::person, "owner"}));
    log.commit();

    // The write cannot end before the reads have. If they waited for it, it would give up and throw.
    SQLite::Database other(store.file().string(), SQLite::OPEN_READWRITE);
    other.exec("BEGIN IMMEDIATE");
    auto write = std::async(std::launch::async, [&] { store.save_notes(project_id, "Tides"); });
    ASSERT_EQ(write.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
    EXPECT_EQ(SessionLog(id, store, team, limits).state().seq, log.state().seq);
    EXPECT_TRUE(store.audience_of(id));
    EXPECT_FALSE(team.store.find_credential("none"));
    EXPECT_EQ(store.saved_notes(project_id).text, "");
    other.exec("COMMIT");
    EXPECT_NO_THROW(write.get());
    EXPECT_EQ(store.saved_notes(project_id).text, "Tides");
}

}  // namespace

}  // namespace stemma
