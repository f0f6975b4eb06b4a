#pragma once

#include "sync/update_context.hpp"

// The open session's log, as far as the browser's store has it.
namespace stemma::app {

/// So many are parsed and folded in one task.
inline constexpr Seq events_in_a_page = 400;
[[nodiscard]] StoreQuery events_query(const std::string& log_name, Seq first, Seq last);

void load_open_session(UpdateContext& ctx);
void reload_open_session(UpdateContext& ctx);
/// Does nothing unless the log has grown well beyond the last one.
void renew_snapshot(UpdateContext& ctx);

}  // namespace stemma::app
