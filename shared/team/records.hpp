#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/usage.hpp"
#include "team/rights.hpp"

// People, their sign-ins and what they did, as the relay and the app speak of them. Times are ISO 8601.
namespace stemma {

inline constexpr int days_of_usage = 30;
inline constexpr std::size_t min_password_length = 10;

enum class AccountStatus { invited, active, removed };
constexpr auto names_of(AccountStatus /*unused*/) { return std::array{"invited", "active", "removed"}; }

/// A row of the members page.
struct Member {
    std::string name;
    AccountStatus status = AccountStatus::active;
    std::optional<MemberRole> role;  ///< In the project that was asked about.
    // The rest is for owners, and for the person it is about.
    std::optional<Usage> today;
    std::optional<Usage> recently;                ///< In the last `days_of_usage`.
    std::optional<std::uint64_t> tokens_per_day;  ///< 0 is no limit.

    void fields(this auto& self, auto& field) {
        field("name", self.name);
        field("status", self.status);
        field("role", self.role);
        field("today", self.today);
        field("last_30_days", self.recently);
        field("tokens_per_day", self.tokens_per_day);
    }
};

enum class CredentialKind { sign_in, api_token, agent_token, password_link, phone_link, browser_link };
constexpr auto names_of(CredentialKind /*unused*/) {
    return std::array{"sign_in", "api_token", "agent_token", "password_link", "phone_link", "browser_link"};
}

/// A way into an account, less its secret.
struct Credential {
    CredentialId id;
    CredentialKind kind = CredentialKind::sign_in;
    std::string label;
    std::string created_at;
    std::string used_at;
    bool is_current = false;  ///< The request came with it.
    ProjectId project_id;     ///< The one that an agent's token is good for.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("label", self.label);
        field("created_at", self.created_at);
        field("used_at", self.used_at);
        field("current", self.is_current);
        field("profile_id", self.project_id);
    }
};

struct OwnAccount {
    Member member;
    bool has_password = false;
    std::vector<Credential> credentials;

    void fields(this auto& self, auto& field) {
        self.member.fields(field);
        field("has_password", self.has_password);
        field("credentials", self.credentials);
    }
};

/// An address that lets one person in, once.
struct SignInLink {
    std::string name;
    std::string url;
    std::string expires_at;
    bool is_local = false;             ///< No other machine can open it.
    std::vector<std::string> qr_code;  ///< Rows of `#` and `.`, for a phone.

    void fields(this auto& self, auto& field) {
        field("name", self.name);
        field("url", self.url);
        field("expires_at", self.expires_at);
        field("local", self.is_local);
        field("qr_code", self.qr_code);
    }
};

/// It says who did what, and never holds what they wrote.
struct AuditEntry {
    std::int64_t id = 0;
    std::string at;
    std::string account;
    std::string action;
    ProjectId project_id;
    SessionId session_id;  ///< Empty if the session is private to someone other than the reader.
    std::string topic;     ///< The session's, as it is now.
    std::string detail;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("at", self.at);
        field("account", self.account);
        field("action", self.action);
        field("profile_id", self.project_id);
        field("session_id", self.session_id);
        field("topic", self.topic);
        field("detail", self.detail);
    }
};

}  // namespace stemma
