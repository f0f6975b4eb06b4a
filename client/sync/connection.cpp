#include "sync/connection.hpp"

#include <algorithm>

#include "sync/browser_store.hpp"
#include "sync/feed.hpp"
#include "sync/put_back.hpp"
#include "sync/selection.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

void take_relay_info(UpdateContext& ctx, const Json& info) {
    SyncState& sync = ctx.sync;
    sync.access = Access::signed_in;
    sync.account.name = text_member(member(info, "account"), "name");
    sync.playbooks = read_fields<std::vector<PlaybookInfo>>(member(info, "playbooks")).value_or(sync.playbooks);
    sync.relay.targets = read_fields<std::vector<TargetInfo>>(member(info, "targets")).value_or(sync.relay.targets);
    sync.relay.limits = read_fields<Limits>(member(info, "limits")).value_or(sync.relay.limits);
    sync.model = sync.relay.model = read_fields<ChosenModel>(member(info, "model")).value_or(ChosenModel{});
    sync.relay.model_offers = read_fields<ModelOffers>(member(info, "model_offers")).value_or(ModelOffers{});
    for (const Json& profile : member(info, "profiles")) {
        const auto names = [&](const char* key) {
            return read_fields<std::vector<std::string>>(member(profile, key)).value_or(std::vector<std::string>());
        };
        sync.relay.readers[text_member(profile, "id")] = names("readers");
        sync.relay.viewers[text_member(profile, "id")] = names("viewers");
    }
    take_projects(ctx, info);
    forget_left_projects(ctx, info);
    ctx.list_changed = true;
}

void resume(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    sync.network.paused = false;
    sync.recovery.question_due = true;
    if (!std::exchange(sync.network.socket_wanted, true)) {
        // The relay may have been restored to before it took these. If not, its receipts answer for them.
        for (Outgoing& outgoing : sync.outbox) {
            if (outgoing.status == Outgoing::Status::accepted && !is(Offline::refused, outgoing.command.request))
                outgoing.status = Outgoing::Status::waiting;
        }
        ctx.effects.push_back(OpenSocket{"/ws/events"});
    }
    read_changes(ctx);
}

void set_locked(UpdateContext& ctx, bool locked) {
    if (std::exchange(ctx.sync.store.locked, locked) != locked) ctx.write(store_key::locked, locked ? "true" : "");
}

void ask_how_to_sign_in(UpdateContext& ctx) {
    ctx.fetch({"GET", "/api/sign-in"}, [](UpdateContext& ctx, const HttpResponse& answer) {
        ctx.sync.relay.has_passwords = member(body_of(answer), "passwords") == true;
    });
}

void on_relay_info(UpdateContext& ctx, const HttpResponse& answer) {
    SyncState& sync = ctx.sync;
    if (answer.status == 401) {
        sync.network.paused = true;
        set_locked(ctx, true);
        if (sync.access != Access::signed_out || sync.is_offline()) ask_how_to_sign_in(ctx);
        if (sync.is_offline()) sync.connection = Connection::connecting;
        if (sync.access != Access::token_refused) sync.access = Access::signed_out;
        return;
    }
    const Json info = body_of(answer);
    if (!succeeded(answer)) return go_offline(ctx);
    if (sync.store.status == BrowserStore::Status::opening) return;

    if (const AccountId account_id = text_member(member(info, "account"), "id"); account_id != sync.account.id) {
        if (sync.account.id.empty()) return open_store(ctx, account_id);
        // All that this page holds is someone else's, and waits in their store.
        sync.network.paused = true;
        sync.access = Access::starting;
        ctx.effects.push_back(SwitchAccount{account_id});
        return;
    }
    set_locked(ctx, false);
    set_changed_notes_aside(ctx, parse_json(sync.store.relay_info).value_or(Json()), info);
    take_relay_info(ctx, info);
    if (std::exchange(sync.store.relay_info, answer.body) != answer.body) ctx.write(store_key::relay, answer.body);
    resume(ctx);
}

}  // namespace

void connect(UpdateContext& ctx) {
    if (ctx.sync.store.status == BrowserStore::Status::opening) return;
    if (ctx.sync.network.token.empty()) return ctx.fetch({"GET", "/api/relay"}, on_relay_info);
    ctx.fetch({"POST", "/api/sign-in", {{"token", ctx.sync.network.token}}},
              [](UpdateContext& ctx, const HttpResponse& answer) {
                  if (answer.status != 401 && is_transient_failure(answer)) return go_offline(ctx);
                  ctx.sync.network.token.clear();
                  if (!succeeded(answer)) ctx.sync.access = Access::token_refused;
                  // Even after a wrong token, a cookie from an earlier visit may still be good.
                  connect(ctx);
              });
}

bool is_session_on_its_way(const SyncState& sync) {
    return sync.open && sync.open->load == OpenSession::Load::loading && !sync.is_offline() &&
           (sync.access == Access::starting || sync.access == Access::signed_in);
}

void retry_later(UpdateContext& ctx) {
    constexpr int first_delay_ms = 250;
    constexpr int max_doublings = 5;
    Network& network = ctx.sync.network;
    if (std::exchange(network.retry_scheduled, true)) return;
    ctx.effects.push_back(ScheduleRetry{first_delay_ms << std::min(network.failures++, max_doublings)});
}

void go_offline(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    sync.connection = Connection::reconnecting;
    sync.network.paused = true;
    sync.network.socket_wanted = false;
    start_from_store(ctx);
    if (sync.store.locked && sync.access != Access::token_refused) {
        const Json info = parse_json(sync.store.relay_info).value_or(Json());
        sync.relay.has_passwords |= member(info, "hosted") == true;
        sync.access = Access::signed_out;
    }
    catch_up_store(ctx);
    retry_later(ctx);
}

void start_from_store(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    const auto info = parse_json(sync.store.relay_info);
    if (!info || sync.access != Access::starting || sync.store.locked) return;
    take_relay_info(ctx, *info);
    sync.sessions_loaded = true;
}

void sign_in(UpdateContext& ctx, std::string_view token) {
    if (const std::size_t start = token.find(token_url_prefix); start != std::string_view::npos) {
        token.remove_prefix(start + token_url_prefix.size());
    }
    ctx.sync.network.token = trim(token.substr(0, token.find(then_in_url)));
    connect(ctx);
}

void sign_out(UpdateContext& ctx) {
    ctx.fetch({"POST", "/api/sign-out", Json::object()}, [](UpdateContext& ctx, const HttpResponse& answer) {
        if (!succeeded(answer) && answer.status != 401) return go_offline(ctx);
        ctx.effects.push_back(EraseStore{ctx.sync.account.id});
        set_open_session(ctx, std::nullopt);
        ctx.sync = {.network = {.paused = true}};
    });
}

}  // namespace stemma::app
