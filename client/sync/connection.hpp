#pragma once

#include <string_view>

#include "sync/update_context.hpp"

// Signing in and out, and getting the relay back when it is lost.
namespace stemma::app {

inline constexpr std::string_view token_url_prefix = "#token=";
/// May follow the token, with the place to go to.
inline constexpr std::string_view then_in_url = "&then=";

/// `token` may be a whole address that holds one.
void sign_in(UpdateContext& ctx, std::string_view token);
void sign_out(UpdateContext& ctx);
void connect(UpdateContext& ctx);
void retry_later(UpdateContext& ctx);
/// Goes offline until a retry gets through.
void go_offline(UpdateContext& ctx);
/// Opens the app with what the relay last said of itself.
void start_from_store(UpdateContext& ctx);

/// Whether the open session has yet to arrive, and nothing is known that would keep it from doing so.
[[nodiscard]] bool is_session_on_its_way(const SyncState& sync);

}  // namespace stemma::app
