#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/id.hpp"

// The browser's store maps keys to JSON texts. What an earlier release stored must stay readable: add keys and
// fields, and change none.
namespace stemma::app {

/// Keys and values. In a write, an empty value erases the key; or, if the key ends in "/", all that start with it.
using StoreEntries = std::vector<std::pair<std::string, std::string>>;

namespace store_key {

/// All that is read at start-up.
inline constexpr std::string_view index = "index/";
inline constexpr std::string_view relay = "index/relay";
inline constexpr std::string_view locked = "index/locked";
inline constexpr std::string_view sessions = "index/session/";
inline constexpr std::string_view diverged = "index/stranded/";
inline constexpr std::string_view diverged_notes = "index/notes/";
inline constexpr std::string_view outbox = "index/outbox/";
inline constexpr std::string_view drafts = "index/draft/";
inline constexpr std::string_view journals = "index/journal/";
inline constexpr std::string_view accepted = "index/accepted/";
inline constexpr std::string_view logs = "log/";

inline std::string in(std::string_view folder, std::string_view name) { return fmt::format("{}{}", folder, name); }
inline std::string log(const std::string& log_name) { return fmt::format("{}{}/", logs, log_name); }
/// web/pictures.js writes these.
inline std::string pictures(const std::string& session_id) { return fmt::format("picture/{}/", session_id); }
/// Under it, by file, the `data:` address of each pasted picture that was sent or seen here.
inline std::string pasted(std::string_view session_id) { return fmt::format("pasted/{}/", session_id); }
/// Keys sort as texts.
inline std::string event(const std::string& log_name, Seq seq) { return fmt::format("{}{:010}", log(log_name), seq); }
/// Only the build that wrote it reads it back, which web/store.js sees to. It is erased with the log's events.
inline std::string snapshot(const std::string& log_name) { return log(log_name) + "snapshot"; }

}  // namespace store_key
/// The relay accepts JSON that is nested to its limit, and wraps it in an event.
inline constexpr std::size_t max_event_depth = 1000;

}  // namespace stemma::app
