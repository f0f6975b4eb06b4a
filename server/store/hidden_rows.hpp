#pragma once

namespace SQLite {
class Database;
}

// A long session is written, and erased, in many short transactions. Meanwhile it has no row in `brainstorm_sessions`,
// and that hides all its other rows. Its events are the first to come and the last to go, so they tell of the rest.
namespace stemma {

/// While it lives, rows may be without their session's. Make it before the transaction.
class WithoutForeignKeys {
public:
    explicit WithoutForeignKeys(SQLite::Database& database);
    WithoutForeignKeys(const WithoutForeignKeys&) = delete;
    WithoutForeignKeys& operator=(const WithoutForeignKeys&) = delete;
    ~WithoutForeignKeys();

private:
    SQLite::Database& database_;
};

/// All at once, for a backup that was taken in the middle of such work.
void delete_hidden_rows(SQLite::Database& backup);

}  // namespace stemma
