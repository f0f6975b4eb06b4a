#include <iostream>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/backup_settings.hpp"
#include "cli/commands.hpp"
#include "cli/relay_client.hpp"
#include "disk/file_system.hpp"
#include "http/server.hpp"
#include "system/clock.hpp"
#include "system/detached.hpp"
#include "system/metrics.hpp"
#include "system/process.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

std::string owner_token(const DataFolder& data) {
    std::string token = known_token(data.path());
    if (token.empty()) data.write_secret(DataFolder::token_file, token = random_token());
    return token;
}

void announce(const ServeFlags& flags, const fs::path& project, const std::string& address) {
    if (flags.folder.empty()) std::cerr << "Project: " << project.string() << '\n';
    std::cout << "Stemma is ready at " << address << '\n' << std::flush;
    if (!flags.no_open) open_in_browser(address);
}

void join_running_relay(const ServeFlags& flags, const fs::path& project) {
    const RelayClient relay = RelayClient::await(flags.data_folder());
    std::ignore = relay.call("POST", "/api/profiles", {{"path", project.string()}});
    if (flags.driver || flags.model || flags.base_url)
        std::cerr << "The running relay keeps its model. Change it in the app, or stop that relay first.\n";
    // The running relay may have been given a token that this command has not.
    const RelayClient owner{relay.origin, known_token(flags.data_folder())};
    announce(flags, project,
             owner.is_accepted() ? fmt::format("{}/#token={}", relay.page_origin, owner.token) : relay.page_origin);
}

/// How many sockets the system's limit on open files allows.
std::size_t make_room_for_sockets(std::size_t wanted) {
    // A model call takes three or so.
    constexpr std::size_t other_files = 4 * HttpServer::room_for_requests;
    const std::size_t limit = allow_open_files(wanted + other_files);
    return std::min(wanted, limit - std::min(other_files, limit / 2));
}

/// Another signal cuts it short.
void drain(Relay& relay, std::chrono::seconds timeout, const StopSignals& signals) {
    write_log(LogLevel::info, "draining", {{"jobs", relay.services().jobs.running()}, {"seconds", timeout.count()}});
    const std::jthread waiting([&](const std::stop_token& stop) {
        relay.drain(timeout, stop);
        kill(getpid(), SIGTERM);
    });
    std::ignore = signals.wait();
}

void run_relay(const ServeFlags& flags, const fs::path& project, const DataFolder& data) {
    const StopSignals stop_signals;
    prepare_for_many_threads();
    const Config config = flags.configure();
    start_log(config.log);
    if (const std::string warning = network_disk_warning(data.path()); !warning.empty())
        write_log(LogLevel::warning, warning);
    metrics::set(metrics::start_time, static_cast<double>(now()) / 1000);
    const std::string token = owner_token(data);

    HttpServer server(config.host, config.port, config.tls);
    const RelayAddress address = config.address(server.port());
    // The certificate is not for a loopback address, where the Claude CLI and Stemma's other commands call.
    const auto plain_server = config.tls.is_on() ? std::make_unique<HttpServer>("127.0.0.1", 0) : nullptr;
    const std::string origin =
        (plain_server ? RelayAddress{"127.0.0.1", plain_server->port()} : address).local_origin();
    McpEndpoint mcp;
    ModelChoice models(driver_settings(config), data,
                       {mcp, origin + "/mcp", data.path(), config.claude_program, config.llama_program, config.limits});
    Store store(data.path() / DataFolder::database_file);
    Webhooks webhooks(config.webhooks, address.outside_origin(""), store);
    Relay relay({project,
                 flags.private_paths(config),
                 {config.targets, config.coding_agent, {"STEMMA_TOKEN", config.api_key_env}}},
                config.limits, store, models);
    relay.services().team.pass_on = [&](std::span<const Notice> notices) { webhooks.post(notices); };
    const Access access({token, address, config.host_names, config.proxy}, relay.services().team);

    data.write_secret(DataFolder::last_project_file, project.string());
    data.write_secret(DataFolder::contact_file, dump_json({{"origin", origin},
                                                           {"token", access.command_token()},
                                                           {"agent_key", access.agent_key()},
                                                           {"pid", getpid()},
                                                           {"page_origin", address.local_origin()}}));

    const HttpServer::Parts parts{access,
                                  relay,
                                  models,
                                  mcp,
                                  embedded_site(),
                                  data.path() / "uploads",
                                  make_room_for_sockets(config.max_sockets)};
    std::vector<std::jthread> listeners;
    for (HttpServer* each : {&server, plain_server.get()}) {
        if (each != nullptr)
            listeners.emplace_back([&parts, each](const std::stop_token& stop) { each->serve(parts, stop); });
    }
    announce(flags, project, fmt::format("{}/#token={}", address.local_origin(), token));

    write_log(LogLevel::info, "started", {{"origin", address.local_origin()}, {"max_sockets", parts.max_sockets}});
    const std::jthread snapshots([&](const std::stop_token& stop) {
        keep_snapshots(store, config.snapshots, [&] { return settings_to_back_up(flags); }, stop);
    });

    // That is a service manager's signal. A person who presses Ctrl+C does not want to wait.
    if (stop_signals.wait() == SIGTERM) drain(relay, std::chrono::seconds(config.drain_seconds), stop_signals);
    write_log(LogLevel::info, "stopping", {{"jobs", relay.services().jobs.running()}});
    // The turns end first, while browsers can still be told and the CLI can still reach its tools.
    relay.close();
}

}  // namespace

void serve(const ServeFlags& flags) {
    const fs::path project = flags.project_folder();
    fs::create_directories(project);
    try {
        run_relay(flags, project, DataFolder(flags.data_folder()));
    } catch (const DataFolder::InUse&) {
        join_running_relay(flags, project);
    }
}

}  // namespace stemma
