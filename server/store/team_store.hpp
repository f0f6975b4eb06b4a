#pragma once

#include <set>

#include "store/store.hpp"
#include "team/records.hpp"

namespace stemma {

struct Account {
    Rights rights;
    AccountStatus status = AccountStatus::invited;
    std::string password_hash;
    std::optional<std::uint64_t> tokens_per_day;  ///< Missing for the relay's limit.
    std::set<ProjectId> left_projects;

    [[nodiscard]] const std::string& name() const { return rights.name; }
};

struct HeldCredential : Credential {
    std::string account;
};

struct AuditFilter {
    std::string reader;
    ProjectId project_id;     ///< Empty for the whole relay.
    std::int64_t before = 0;  ///< An entry's id; 0 to start with the newest.
    std::int64_t limit = 0;
};

/// The part of the database that is about people. It makes the same promises as `Store`.
class TeamStore {
public:
    explicit TeamStore(Store& store) : mutex_(store.mutex_), database_(*store.database_), readers_(store.readers_) {}

    [[nodiscard]] std::vector<Account> accounts();
    void save(const Account& account);

    /// Does nothing if that hash is known, also as one that has ended.
    void add_credential(const HeldCredential& credential, const std::string& hash);
    [[nodiscard]] std::optional<HeldCredential> find_credential(const std::string& hash);
    /// The one used last comes first.
    [[nodiscard]] std::vector<HeldCredential> credentials(const std::string& account);
    void note_use(const CredentialId& credential_id, Timestamp at);
    /// Whether it was in force.
    bool end_credential(const CredentialId& credential_id);

    void add_usage(const std::string& account, const ProjectId& project_id, Timestamp at, const Usage& usage);
    /// From the start of the day of `since`, in UTC. An empty `project_id` is any.
    [[nodiscard]] Usage usage(const std::string& account, const ProjectId& project_id, Timestamp since);

    void record(const AuditEntry& entry);
    /// The newest first.
    [[nodiscard]] std::vector<AuditEntry> audit(const AuditFilter& filter);

private:
    FairMutex& mutex_;
    SQLite::Database& database_;
    ReadConnections& readers_;
};

}  // namespace stemma
