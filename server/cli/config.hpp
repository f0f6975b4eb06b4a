#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "handoff/targets.hpp"
#include "http/server.hpp"
#include "session/limits.hpp"
#include "store/snapshots.hpp"
#include "system/log.hpp"
#include "webhooks/webhooks.hpp"

namespace stemma {

/// The config file. Flags override it.
struct Config {
    std::string host = "127.0.0.1";
    std::uint16_t port = 4747;
    std::vector<std::string> host_names;
    std::string public_url;
    TlsConfig tls;
    ProxyConfig proxy;
    std::string driver;
    std::string model;
    std::string base_url;
    std::string api_key;
    std::string api_key_env = "STEMMA_API_KEY";
    std::string claude_program;
    std::string llama_program;
    std::string coding_agent = "claude";
    std::vector<TargetConfig> targets;
    std::vector<WebhookConfig> webhooks;
    Limits limits;
    std::uint16_t max_sockets = 3000;
    std::uint32_t drain_seconds = 30;
    LogSettings log;
    SnapshotSettings snapshots;

    void fields(this auto& self, auto& field) {
        field("host", self.host);
        field("port", self.port);
        field("host_names", self.host_names);
        field("public_url", self.public_url);
        field("tls", self.tls);
        field("proxy", self.proxy);
        field("driver", self.driver);
        field("model", self.model);
        field("base_url", self.base_url);
        field("api_key", self.api_key);
        field("api_key_env", self.api_key_env);
        field("claude_program", self.claude_program);
        field("llama_program", self.llama_program);
        field("coding_agent", self.coding_agent);
        field("targets", self.targets);
        field("webhooks", self.webhooks);
        field("limits", self.limits);
        field("max_sockets", self.max_sockets);
        field("drain_seconds", self.drain_seconds);
        field("log", self.log);
        field("snapshots", self.snapshots);
    }
    [[nodiscard]] RelayAddress address(int bound_port) const {
        return {host, bound_port, tls.is_on(), public_url, !proxy.user_header.empty()};
    }
};

/// An address without a user, a password and a query.
[[nodiscard]] std::string without_credentials(std::string url);
/// What anyone may read of a config file. Missing if it is no TOML.
[[nodiscard]] std::optional<std::string> config_without_secrets(std::string_view text);

[[nodiscard]] Result<Json> parse_toml(std::string_view text);

/// A key that means nothing is an error, so that a misspelt one is not silently without effect.
[[nodiscard]] Result<Config> read_config(const std::filesystem::path& file);

}  // namespace stemma
