#include "store/migrations.hpp"

#include <array>
#include <stdexcept>
#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

#include "store/erasures.hpp"

namespace stemma {
namespace {

// Migration N takes `user_version` from N to N + 1. A released migration never changes: add another.
constexpr std::array migrations{R"sql(
    -- Tells this relay from any other that has had its address. A backup keeps it.
    CREATE TABLE relay (id TEXT NOT NULL) STRICT;
    INSERT INTO relay VALUES (lower(hex(randomblob(16))));

    CREATE TABLE profiles (
        id TEXT PRIMARY KEY,
        path TEXT NOT NULL UNIQUE,
        notes TEXT NOT NULL DEFAULT '',
        settings TEXT NOT NULL DEFAULT '{}'
    ) STRICT;

    -- One row for each commit, in the order of commits. The random id tells a restored database apart.
    CREATE TABLE changes (
        position INTEGER PRIMARY KEY,
        id TEXT NOT NULL
    ) STRICT;

    CREATE TABLE brainstorm_sessions (
        id TEXT PRIMARY KEY,
        profile_id TEXT NOT NULL REFERENCES profiles,
        driver_session_id TEXT NOT NULL,
        status TEXT NOT NULL,
        topic TEXT NOT NULL,
        playbook TEXT NOT NULL,
        feature_path TEXT NOT NULL,
        phase TEXT NOT NULL,
        created_at TEXT NOT NULL,
        updated_at TEXT NOT NULL,
        unfinished INTEGER NOT NULL, -- whether start-up has something to finish or close
        position INTEGER NOT NULL UNIQUE REFERENCES changes
    ) STRICT;

    CREATE TABLE trash (
        session_id TEXT PRIMARY KEY REFERENCES brainstorm_sessions ON DELETE CASCADE,
        deleted_at TEXT NOT NULL
    ) STRICT;

    CREATE TABLE tombstones (
        session_id TEXT PRIMARY KEY,
        profile_id TEXT NOT NULL REFERENCES profiles,
        position INTEGER NOT NULL UNIQUE REFERENCES changes
    ) STRICT;

    CREATE TABLE events (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        payload TEXT NOT NULL,
        PRIMARY KEY (session_id, seq)
    ) STRICT;

    CREATE TABLE receipts (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        command_id TEXT NOT NULL,
        digest TEXT NOT NULL,
        seq INTEGER NOT NULL,
        PRIMARY KEY (session_id, command_id)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE checkpoints (
        session_id TEXT PRIMARY KEY REFERENCES brainstorm_sessions ON DELETE CASCADE,
        deltas TEXT NOT NULL
    ) STRICT;

    CREATE TABLE brainstorm_messages (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        id TEXT NOT NULL,
        sequence INTEGER, -- null while the message is queued
        role TEXT NOT NULL,
        content TEXT NOT NULL,
        parts TEXT NOT NULL,
        ending TEXT,
        error TEXT,
        created_at TEXT NOT NULL,
        PRIMARY KEY (session_id, id)
    ) STRICT;

    CREATE TABLE brainstorm_artifacts (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        id TEXT NOT NULL,
        type TEXT NOT NULL,
        path TEXT NOT NULL,
        title TEXT NOT NULL,
        head TEXT NOT NULL,
        gate_state TEXT NOT NULL,
        created_at TEXT NOT NULL,
        PRIMARY KEY (session_id, id)
    ) STRICT;
    CREATE INDEX artifacts_by_path ON brainstorm_artifacts (path);

    CREATE TABLE workflows (
        id TEXT PRIMARY KEY,
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX workflows_by_session ON workflows (session_id);
)sql",
                                R"sql(
    -- Logs name people, so an account is never deleted and its name never changes hands.
    CREATE TABLE accounts (
        name TEXT PRIMARY KEY COLLATE NOCASE,
        status TEXT NOT NULL,
        password_hash TEXT NOT NULL,
        tokens_per_day INTEGER -- null for the relay's limit
    ) STRICT;
    INSERT INTO accounts VALUES ('owner', 'active', '', NULL);

    CREATE TABLE members (
        account TEXT NOT NULL REFERENCES accounts,
        profile_id TEXT NOT NULL REFERENCES profiles,
        role TEXT, -- null once they have left, so that their browsers can be told
        PRIMARY KEY (account, profile_id)
    ) STRICT;

    CREATE TABLE credentials (
        id TEXT PRIMARY KEY,
        account TEXT NOT NULL REFERENCES accounts,
        kind TEXT NOT NULL,
        hash TEXT NOT NULL UNIQUE,
        label TEXT NOT NULL,
        created_at TEXT NOT NULL,
        used_at TEXT NOT NULL
    ) STRICT;

    CREATE TABLE usage (
        account TEXT NOT NULL REFERENCES accounts,
        day TEXT NOT NULL,
        profile_id TEXT NOT NULL,
        input INTEGER NOT NULL,
        cached INTEGER NOT NULL,
        output INTEGER NOT NULL,
        PRIMARY KEY (account, day, profile_id)
    ) STRICT;

    CREATE TABLE audit (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        account TEXT NOT NULL,
        action TEXT NOT NULL,
        profile_id TEXT NOT NULL,
        session_id TEXT NOT NULL,
        detail TEXT NOT NULL
    ) STRICT;

    ALTER TABLE brainstorm_sessions ADD COLUMN author TEXT NOT NULL DEFAULT 'owner';
    ALTER TABLE brainstorm_sessions ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
    -- The change that made a shared session private: the last that the other members hear of.
    ALTER TABLE brainstorm_sessions ADD COLUMN withdrawn INTEGER;
    ALTER TABLE tombstones ADD COLUMN author TEXT NOT NULL DEFAULT 'owner';
    ALTER TABLE tombstones ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tombstones ADD COLUMN withdrawn INTEGER;

    -- Whose each session is or was.
    CREATE VIEW audiences AS
        SELECT id AS session_id, profile_id, author, private, withdrawn, position FROM brainstorm_sessions
        UNION ALL SELECT session_id, profile_id, author, private, withdrawn, position FROM tombstones;
)sql",
                                R"sql(
    -- Every save, so that notes which a restore has lost can be told from those that were replaced, and merged.
    CREATE TABLE saved_notes (
        profile_id TEXT NOT NULL REFERENCES profiles,
        saved_at INTEGER NOT NULL,
        notes TEXT NOT NULL,
        PRIMARY KEY (profile_id, saved_at)
    ) STRICT;
    INSERT INTO saved_notes SELECT id, 1, notes FROM profiles WHERE notes != '';
    ALTER TABLE profiles DROP COLUMN notes;
)sql",
                                R"sql(
    ALTER TABLE relay ADD COLUMN restored_at INTEGER NOT NULL DEFAULT 0; -- in milliseconds since 1970
    ALTER TABLE profiles ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    -- Their documents have files in the project's folder, which start-up takes out.
    UPDATE brainstorm_sessions SET unfinished = 1 WHERE private AND id IN (SELECT session_id FROM brainstorm_artifacts);
)sql",
                                R"sql(
    -- The messages that were taken back. A row outlives its session, for the sake of earlier backups.
    CREATE TABLE erasures (
        session_id TEXT NOT NULL,
        message_id TEXT NOT NULL,
        PRIMARY KEY (session_id, message_id)
    ) STRICT, WITHOUT ROWID;
)sql",
                                R"sql(
    -- The requests for changes that stand, once for the text that each was made of and once for the present one.
    CREATE TABLE change_requests (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        artifact_id TEXT NOT NULL,
        requester TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        PRIMARY KEY (session_id, artifact_id, requester, fingerprint)
    ) STRICT, WITHOUT ROWID;
)sql",
                                R"sql(
    ALTER TABLE credentials ADD COLUMN profile_id TEXT NOT NULL DEFAULT ''; -- of an agent's token
)sql",
                                R"sql(
    -- What needs each person. A request that has lapsed stays, since it tells who asked for a review.
    CREATE TABLE notices (
        account TEXT NOT NULL,
        id TEXT NOT NULL, -- of the event
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        artifact_id TEXT NOT NULL,
        kind TEXT NOT NULL,
        sender TEXT NOT NULL,
        entry TEXT NOT NULL,
        is_read INTEGER NOT NULL,
        lapsed INTEGER NOT NULL,
        UNIQUE (account, id)
    ) STRICT;
    CREATE INDEX notices_by_session ON notices (session_id);
)sql",
                                R"sql(
    CREATE TABLE pictures (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        padding BLOB NOT NULL,
        file TEXT NOT NULL,
        bytes BLOB NOT NULL
    ) STRICT;
    CREATE INDEX pictures_by_session ON pictures (session_id);
)sql",
                                R"sql(
    -- Every session's decisions, but for the example's. One that `stands` is kept when its session has `dropped` it.
    CREATE TABLE decisions (
        session_id TEXT NOT NULL REFERENCES brainstorm_sessions ON DELETE CASCADE,
        id TEXT NOT NULL,
        position INTEGER NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        decided_at TEXT NOT NULL,
        superseded TEXT,
        stands INTEGER NOT NULL DEFAULT 0,
        dropped INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (session_id, id)
    ) STRICT, WITHOUT ROWID;
    -- Each such event has the whole list. `instr` spares the others from being parsed.
    WITH lists AS MATERIALIZED (
        SELECT session_id, seq, payload ->> 'at' AS at, payload -> '$.data.decisions' AS list,
               max(seq) OVER (PARTITION BY session_id) AS last_seq
        FROM events WHERE instr(payload, 'brainstorm_decisions_changed')
            AND payload ->> 'event_type' = 'brainstorm_decisions_changed'),
    mentions AS (
        SELECT session_id, seq, last_seq, key, value,
               min(at) OVER (PARTITION BY session_id, value ->> 'id') AS first_at
        FROM lists, json_each(list))
    INSERT OR REPLACE INTO decisions
        SELECT session_id, value ->> 'id', key, value ->> 'kind', value ->> 'text', first_at, NULL, 0, 0 FROM mentions
        WHERE seq = last_seq AND NOT EXISTS (
            SELECT 1 FROM events
            WHERE events.session_id = mentions.session_id AND events.seq = 1 AND payload ->> '$.data.is_example');
    UPDATE decisions SET stands = 1 WHERE session_id IN (
        SELECT id FROM brainstorm_sessions WHERE status = 'completed'
        UNION SELECT session_id FROM workflows WHERE record ->> 'status' = 'created');
    CREATE INDEX deletions_by_session ON audit (session_id) WHERE action = 'delete_session';

    -- Of decisions that only the project's files have.
    CREATE TABLE file_supersessions (
        profile_id TEXT NOT NULL REFERENCES profiles,
        decision_id TEXT NOT NULL,
        superseded TEXT NOT NULL,
        PRIMARY KEY (profile_id, decision_id)
    ) STRICT, WITHOUT ROWID;
)sql"};

constexpr std::size_t migration_that_erases = 4;

std::size_t version_of(SQLite::Database& database) {
    return static_cast<std::size_t>(database.execAndGet("PRAGMA user_version").getInt64());
}

}  // namespace

bool is_from_a_later_release(SQLite::Database& database) { return version_of(database) > migrations.size(); }

void migrate(SQLite::Database& database) {
    if (is_from_a_later_release(database)) {
        throw std::runtime_error(database.getFilename() + " was written by a later version of Stemma. Update Stemma.");
    }
    for (std::size_t version = version_of(database); version < migrations.size(); ++version) {
        SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
        database.exec(migrations[version]);
        if (version == migration_that_erases) erase_all_withdrawn(database);
        database.exec("PRAGMA user_version = " + std::to_string(version + 1));
        transaction.commit();
        // Pages may hold stray copies of what was erased. A disk without room for this must not stop the upgrade.
        if (version == migration_that_erases && !erasures_in(database).messages.empty()) database.tryExec("VACUUM");
    }
}

}  // namespace stemma
