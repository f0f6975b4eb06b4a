#include "accounts/credentials.hpp"

#include <chrono>

#include <spdlog/spdlog.h>

#include "accounts/agent_token.hpp"
#include "encoding/utf8.hpp"
#include "system/clock.hpp"
#include "system/digest.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using namespace std::chrono;

/// From its last use.
milliseconds lifetime_of(CredentialKind kind) {
    switch (kind) {
        case CredentialKind::browser_link:
        case CredentialKind::phone_link: return minutes(5);
        case CredentialKind::password_link: return days(7);
        case CredentialKind::sign_in: return days(90);
        case CredentialKind::agent_token:
        case CredentialKind::api_token: break;
    }
    return days(365);
}

milliseconds unused_for(const Credential& credential) {
    return milliseconds(now() - from_iso(credential.used_at).value());
}

bool has_expired(const Credential& credential) { return unused_for(credential) > lifetime_of(credential.kind); }

bool is_link(CredentialKind kind) {
    return kind == CredentialKind::password_link || kind == CredentialKind::phone_link ||
           kind == CredentialKind::browser_link;
}

}  // namespace

Credentials::Issued Credentials::issue(const std::string& account, CredentialKind kind, std::string_view label,
                                       std::string secret, const ProjectId& project_id) {
    constexpr std::size_t max_label_bytes = 200;
    // A new link takes the place of the last, but two agents may each open a browser at once.
    const bool replaces = is_link(kind) && kind != CredentialKind::browser_link;
    revoke(account, [&](const Credential& each) { return has_expired(each) || (each.kind == kind && replaces); });
    if (secret.empty())
        secret = std::string(kind == CredentialKind::agent_token ? agent_token_prefix : "") + random_token();
    const Timestamp at = now();
    Issued issued{{random_uuid(), kind, excerpt(one_line(repair_utf8(label)), max_label_bytes), to_iso(at), to_iso(at),
                   false, project_id},
                  std::move(secret),
                  to_iso(at + lifetime_of(kind).count())};
    // A secret has 256 random bits, so a quick hash is enough.
    store_.add_credential({issued.credential, account}, digest(issued.secret));
    return issued;
}

std::optional<HeldCredential> Credentials::find(CredentialKind kind, std::string_view secret) {
    auto found = store_.find_credential(digest(secret));
    if (!found || found->kind != kind || has_expired(*found)) return std::nullopt;
    try {
        if (!is_link(kind) && unused_for(*found) > hours(1)) store_.note_use(found->id, now());
    } catch (const std::exception& failure) {  // People can still read when the disk is full.
        spdlog::error("the use of a sign-in could not be noted: {}", failure.what());
    }
    return found;
}

std::optional<HeldCredential> Credentials::spend(CredentialKind kind, std::string_view secret) {
    auto found = find(kind, secret);
    return found && store_.end_credential(found->id) ? found : std::nullopt;
}

std::vector<Credential> Credentials::list(const std::string& account) {
    std::vector<Credential> listed;
    for (const Credential& each : store_.credentials(account)) {
        if (!is_link(each.kind) && !has_expired(each)) listed.push_back(each);
    }
    return listed;
}

std::size_t Credentials::revoke(const std::string& account, const std::function<bool(const Credential&)>& which) {
    std::size_t revoked = 0;
    for (const Credential& each : store_.credentials(account)) {
        if (!which(each) || !store_.end_credential(each.id)) continue;
        hub_.disconnect([&](const Subscriber& subscriber) { return subscriber.credential_id == each.id; });
        ++revoked;
    }
    return revoked;
}

}  // namespace stemma
