#include "store/team_store.hpp"

#include "base/names.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"

namespace stemma {
namespace {

HeldCredential credential_in(const SQLite::Statement& row) {
    return {{sql::text_at(row, 0), from_name<CredentialKind>(sql::text_at(row, 2)).value(), sql::text_at(row, 4),
             sql::text_at(row, 5), sql::text_at(row, 6), false, sql::text_at(row, 7)},
            sql::text_at(row, 1)};
}

std::string day_of(Timestamp time) { return to_iso(time).substr(0, std::string_view("YYYY-MM-DD").size()); }

std::uint64_t count_at(const SQLite::Statement& row, int column) {
    return static_cast<std::uint64_t>(row.getColumn(column).getInt64());
}

// A provider's count is a stranger's number, and sums of these must fit SQLite's.
std::int64_t storable(std::uint64_t count) {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(count, 1ULL << 40U));
}

}  // namespace

std::vector<Account> TeamStore::accounts() {
    const std::scoped_lock lock(mutex_);
    std::vector<Account> accounts;
    for (auto row = sql::query(database_, "SELECT * FROM accounts"); row.executeStep();) {
        Account account{
            {sql::text_at(row, 0)}, from_name<AccountStatus>(sql::text_at(row, 1)).value(), sql::text_at(row, 2)};
        if (!row.isColumnNull(3)) account.tokens_per_day = count_at(row, 3);
        auto place = sql::query(database_, "SELECT profile_id, role FROM members WHERE account = ?", account.name());
        while (place.executeStep()) {
            if (const auto role = from_name<MemberRole>(sql::text_at(place, 1))) {
                account.rights.roles[sql::text_at(place, 0)] = *role;
            } else {
                account.left_projects.insert(sql::text_at(place, 0));
            }
        }
        accounts.push_back(std::move(account));
    }
    return accounts;
}

void TeamStore::save(const Account& account) {
    const std::scoped_lock lock(mutex_);
    SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
    sql::run(database_, R"sql(
        INSERT INTO accounts VALUES (?1, ?2, ?3, nullif(?4, -1))
        ON CONFLICT DO UPDATE SET status = ?2, password_hash = ?3, tokens_per_day = nullif(?4, -1))sql",
             account.name(), std::string(name_of(account.status)), account.password_hash,
             account.tokens_per_day.transform(storable).value_or(-1));
    sql::run(database_, "UPDATE members SET role = NULL WHERE account = ?", account.name());
    for (const auto& [project_id, role] : account.rights.roles) {
        sql::run(database_, "INSERT OR REPLACE INTO members VALUES (?, ?, ?)", account.name(), project_id,
                 std::string(name_of(role)));
    }
    transaction.commit();
}

void TeamStore::add_credential(const HeldCredential& credential, const std::string& hash) {
    const std::scoped_lock lock(mutex_);
    sql::run(database_, "INSERT OR IGNORE INTO credentials VALUES (?, ?, ?, ?, ?, ?, ?, ?)", credential.id,
             credential.account, std::string(name_of(credential.kind)), hash, credential.label, credential.created_at,
             credential.used_at, credential.project_id);
}

std::optional<HeldCredential> TeamStore::find_credential(const std::string& hash) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT * FROM credentials WHERE hash = ? AND kind != 'ended'", hash);
    return row.executeStep() ? std::optional(credential_in(row)) : std::nullopt;
}

std::vector<HeldCredential> TeamStore::credentials(const std::string& account) {
    const auto database = readers_.borrow();
    std::vector<HeldCredential> held;
    auto row = sql::query(
        *database, "SELECT * FROM credentials WHERE account = ? AND kind != 'ended' ORDER BY used_at DESC", account);
    while (row.executeStep()) held.push_back(credential_in(row));
    return held;
}

void TeamStore::note_use(const CredentialId& credential_id, Timestamp at) {
    const std::scoped_lock lock(mutex_);
    sql::run(database_, "UPDATE credentials SET used_at = ? WHERE id = ?", to_iso(at), credential_id);
}

bool TeamStore::end_credential(const CredentialId& credential_id) {
    const std::scoped_lock lock(mutex_);
    return sql::query(database_, "UPDATE credentials SET kind = 'ended' WHERE id = ? AND kind != 'ended'",
                      credential_id)
               .exec() == 1;
}

void TeamStore::add_usage(const std::string& account, const ProjectId& project_id, Timestamp at, const Usage& usage) {
    const std::scoped_lock lock(mutex_);
    sql::run(database_, R"sql(
        INSERT INTO usage VALUES (?1, ?2, ?3, ?4, ?5, ?6)
        ON CONFLICT DO UPDATE SET input = input + ?4, cached = cached + ?5, output = output + ?6)sql",
             account, day_of(at), project_id, storable(usage.input), storable(usage.cached), storable(usage.output));
}

Usage TeamStore::usage(const std::string& account, const ProjectId& project_id, Timestamp since) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT sum(input), sum(cached), sum(output) FROM usage
        WHERE account = ? AND day >= ? AND ? IN ('', profile_id))sql",
                          account, day_of(since), project_id);
    row.executeStep();
    return {count_at(row, 0), count_at(row, 1), count_at(row, 2)};
}

void TeamStore::record(const AuditEntry& entry) {
    const std::scoped_lock lock(mutex_);
    note_in_audit(database_, entry);
}

std::vector<AuditEntry> TeamStore::audit(const AuditFilter& filter) {
    const auto database = readers_.borrow();
    auto row =
        sql::query(*database, R"sql(
        SELECT audit.*, topic,
            EXISTS (SELECT 1 FROM audiences WHERE audiences.session_id = audit.session_id AND private AND author != ?1)
        FROM audit
        LEFT JOIN brainstorm_sessions AS session ON session.id = audit.session_id
        WHERE ?2 IN ('', audit.profile_id) AND audit.id < ?3 ORDER BY audit.id DESC LIMIT ?4)sql",
                   filter.reader, filter.project_id, filter.before == 0 ? INT64_MAX : filter.before, filter.limit);
    std::vector<AuditEntry> entries;
    while (row.executeStep()) {
        const auto unless_private = [&](int column) {
            return row.getColumn(8).getInt() == 0 ? sql::text_at(row, column) : "";
        };
        entries.push_back({row.getColumn(0).getInt64(), sql::text_at(row, 1), sql::text_at(row, 2),
                           sql::text_at(row, 3), sql::text_at(row, 4), unless_private(5), unless_private(7),
                           unless_private(6)});
    }
    return entries;
}

}  // namespace stemma
