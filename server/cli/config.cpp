#include "cli/config.hpp"

#include <sstream>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/fields.hpp"
#include "encoding/toml.hpp"
#include "system/machine.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

Result<Json> toml_to_json(const auto& parse) {
    try {
        std::ostringstream json;
        json << toml::json_formatter(parse());
        return parse_json(json.str());
    } catch (const toml::parse_error& error) {
        // Not the library's own words, which quote the line: it may hold a key.
        const auto line = error.source().begin.line;
        return refuse(
            ErrorCode::invalid_config,
            line == 0
                ? "The file cannot be read."
                : fmt::format(
                      "Line {} is not valid TOML. Save the file as UTF-8, and put text in straight double quotes.",
                      line));
    }
}

Result<> check_keys(const Json& given, const Json& known) {
    for (const auto& [key, value] : given.items()) {
        if (!known.contains(key)) {
            const std::string keys = comma_list(known.items(), [](const auto& item) { return item.key(); });
            return refuse(ErrorCode::invalid_config, fmt::format("`{}` is no setting here. These are: {}.", key, keys));
        }
        if (value.is_array() && known[key].is_array() && !known[key].empty()) {
            for (const Json& table : value) {
                if (auto nested = table.is_object() ? check_keys(table, known[key][0]) : Result<>(); !nested)
                    return nested;
            }
        }
        if (!value.is_object() || !known[key].is_object()) continue;
        if (auto nested = check_keys(value, known[key]); !nested) return nested;
    }
    return {};
}

// Brings the addresses into the form in which requests name them, and the paths to where the file is.
Result<> normalize_hosting(Config& config, const std::filesystem::path& folder) {
    const auto wrong = [](std::string message) { return refuse(ErrorCode::invalid_config, std::move(message)); };
    static const RE2 origin(R"((https?)://([^/?#@\s]+?)(:\d+)?/?)");
    std::string scheme;
    std::string host;
    std::string port;
    if (RE2::FullMatch(ascii_lower(trim(config.public_url)), origin, &scheme, &host, &port)) {
        config.public_url = scheme + "://" + host + (port == (scheme == "https" ? ":443" : ":80") ? "" : port);
    } else if (!config.public_url.empty()) {
        return wrong("`public_url` must be an address with no path, such as https://stemma.example.com.");
    }
    if (!std::ranges::all_of(config.proxy.addresses, is_ip_address))
        return wrong("`proxy.addresses` must be IP addresses, such as \"127.0.0.1\".");
    if (!config.proxy.user_header.empty() && config.proxy.addresses.empty())
        return wrong("`proxy.user_header` needs `proxy.addresses`: anyone could send that header.");
    for (std::string* file : {&config.tls.certificate, &config.tls.key}) {
        if (!file->empty()) *file = (folder / expand_home(*file)).string();
    }
    return {};
}

}  // namespace

std::string without_credentials(std::string url) {
    static const RE2 secret(R"((//)[^/]*@|[?#].*)");
    RE2::GlobalReplace(&url, secret, R"(\1)");
    return url;
}

std::optional<std::string> config_without_secrets(std::string_view text) {
    try {
        toml::table table = toml::parse(text);
        // A target's address or command may have a key anywhere in it.
        const bool has_secrets = table.erase("api_key") + table.erase("targets") + table.erase("webhooks") > 0;
        if (auto* url = table["base_url"].as_string()) *url = without_credentials(url->get());
        std::ostringstream rest;
        // Written anew in any case, since a comment may hold an old key.
        rest << (has_secrets ? "# Restored without `api_key`, `[[targets]]` and `[[webhooks]]`.\n" : "") << table
             << '\n';
        return rest.str();
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

Result<Json> parse_toml(std::string_view text) {
    return toml_to_json([&] { return toml::parse(text); });
}

Result<Config> read_config(const std::filesystem::path& file) {
    auto config = toml_to_json([&] { return toml::parse_file(file.string()); }).and_then([](const Json& json) {
        return check_keys(json, write_fields(Config{.targets = {TargetConfig{}}, .webhooks = {WebhookConfig{}}}))
            .and_then([&] { return read_fields<Config>(json); });
    });
    if (const auto usable = config ? check_targets(config->targets) : Result<>(); !usable) config = propagate(usable);
    if (const auto usable = config ? check_webhooks(config->webhooks) : Result<>(); !usable) config = propagate(usable);
    if (const auto usable = config ? normalize_hosting(*config, file.parent_path()) : Result<>(); !usable)
        config = propagate(usable);
    if (!config) config.error().message = fmt::format("{}: {}", file.string(), config.error().message);
    return config;
}

}  // namespace stemma
