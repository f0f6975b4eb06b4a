#include "features/sign_in/sign_in.hpp"

#include "sync/connection.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

void open_invitation(SignInState& state, UpdateContext& ctx, const std::string& secret) {
    ctx.effects.push_back(SetUrl{"#/", true});
    state = {.invitation = secret};
    ctx.fetch({"POST", "/api/sign-in/invitation", {{"invitation", secret}}},
              [](SignInState& state, UpdateContext&, const HttpResponse& answer) {
                  state.invited_name = text_member(body_of(answer), "name");
                  if (!succeeded(answer)) state.problem = reason_for(answer);
              });
}

void sign_in_with_password(SignInState& state, UpdateContext& ctx, const SignInWithPassword& given) {
    state.busy = true;
    state.problem.clear();
    const Json body{{"name", given.name}, {"password", given.password}, {"invitation", state.invitation}};
    ctx.fetch({"POST", "/api/sign-in", body}, [](SignInState& state, UpdateContext& ctx, const HttpResponse& answer) {
        state.busy = false;
        if (!succeeded(answer)) {
            state.problem = reason_for(answer);
            return;
        }
        state = {};
        ctx.sync.relay.has_passwords = true;
        if (ctx.sync.access != Access::signed_in) ctx.sync.access = Access::starting;
        connect(ctx);
    });
}

}  // namespace

void update(SignInState& state, UpdateContext& ctx, const Action& action) {
    constexpr std::string_view invitation = "#invitation=";
    action.on([&](const UrlChanged& url) {
        if (url.hash.starts_with(invitation)) open_invitation(state, ctx, url.hash.substr(invitation.size()));
    });
    action.on([&](const SignInWithPassword& given) { sign_in_with_password(state, ctx, given); });
    action.on([&](const DropInvitation&) { state = {}; });
}

}  // namespace stemma::app
