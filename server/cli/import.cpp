#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>

#include <fmt/format.h>
#include <httplib.h>
#include <unistd.h>

#include "accounts/team.hpp"
#include "base/fields.hpp"
#include "base/names.hpp"
#include "cli/commands.hpp"
#include "cli/config.hpp"
#include "cli/relay_client.hpp"
#include "cli/serve_flags.hpp"
#include "disk/atomic_files.hpp"
#include "disk/data_folder.hpp"
#include "encoding/utf8.hpp"
#include "import/import_file.hpp"
#include "import/zip_archive.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

using FileImporter = std::function<ImportReport(const fs::path&, const std::string& name, const ImportWatcher&)>;

ImportReport import_each(const std::vector<fs::path>& files, const FileImporter& import_one) {
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    constexpr std::string_view clear_line = "\r\x1B[K";
    ImportReport all;
    for (const fs::path& file : files) {
        const std::string name = one_line(repair_utf8(file.filename().string()));
        ImportReport report = import_one(file, name, [&](const ImportProgress& progress) {
            if (on_terminal)
                std::cerr << fmt::format("{}{}: {}%, {} read", clear_line, name, progress.percent(), progress.sessions);
            return true;
        });
        if (on_terminal) std::cerr << clear_line;
        all.append(std::move(report));
    }
    return all;
}

Limits limits_for(const ImportFlags& flags, const DataFolder& data) {
    const fs::path file = ServeFlags{.data = data.path(), .config = flags.config}.config_file();
    return fs::exists(file) ? or_throw(read_config(file)).limits : Limits{};
}

fs::path project_for(const ImportFlags& flags, const DataFolder& data) {
    const fs::path folder =
        flags.project.empty() ? fs::path(data.read(DataFolder::last_project_file).value_or(".")) : flags.project;
    if (!fs::is_directory(folder))
        throw std::runtime_error(folder.string() + " was served last, and is gone. Name a folder with --project.");
    return fs::canonical(folder);
}

ImportReport import_alone(const ImportFlags& flags, const DataFolder& data) {
    const Limits limits = limits_for(flags, data);
    Store store(data.path() / DataFolder::database_file);
    Team team(store, limits);
    const HandoffTargets no_targets{};
    Project project(store.ensure_project(project_for(flags, data)), store, {data.path()}, no_targets);
    if (!flags.json) std::cout << "Project: " << project.root.string() << '\n';
    const ImportTarget target{store,
                              project,
                              limits,
                              [&](const SessionId& id, const ImportTarget::Change& change) {
                                  SessionLog log(id, store, team, limits);
                                  change(log);
                              },
                              std::string(relay_owner),
                              team.accounts.is_shared(project.id),
                              &team.accounts,
                              flags.as_manuscript};
    return import_each(flags.files, [&](const fs::path& file, const std::string& name, const ImportWatcher& watch) {
        team.store.record({.account = target.author, .action = "import", .project_id = project.id});
        return import_file(file, name, target, watch);
    });
}

/// Hands a file to the running relay, since only it may write in its data folder. `project` is empty for the one that
/// it serves.
ImportReport send_to_relay(const RelayClient& relay, const std::string& project, bool as_manuscript,
                           const fs::path& path, const std::string& name, const ImportWatcher& watch) {
    const auto failed = [&](std::string reason) { return ImportReport{{unreadable_file(name, std::move(reason))}}; };
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(path, failure);
    std::ifstream file(path, std::ios::binary);
    if (failure || !file)
        return failed(disk_failure("The file", "read", failure ? failure : last_system_error()).error().message);

    httplib::Client client(relay.origin);
    client.set_bearer_token_auth(relay.token);
    client.set_read_timeout(std::chrono::hours(1));
    // Asked first, because a refusal that comes during the upload is lost with the connection.
    if (const auto described = client.Get("/api/relay")) {
        const auto limits = read_fields<Limits>(member(parse_json(described->body).value_or(Json()), "limits"));
        if (const auto fits = limits && !is_zip_name(name) ? limits->check_import(size) : Result<>(); !fits)
            return failed(fits.error().message);
    }

    httplib::Params query{{"name", name}, {"progress", "1"}};
    if (!project.empty()) query.emplace("profile_path", project);
    if (as_manuscript) query.emplace("manuscript", "1");
    std::string block(import_block_bytes, '\0');
    const auto provide = [&](std::size_t /*offset*/, std::size_t left, httplib::DataSink& sink) {
        file.read(block.data(), static_cast<std::streamsize>(std::min(left, block.size())));
        return file.gcount() > 0 && sink.write(block.data(), static_cast<std::size_t>(file.gcount()));
    };
    ImportAnswer answer;
    client.Post(httplib::append_query_params(std::string(import_route), query), {}, size, provide,
                "application/octet-stream", [&](const char* data, std::size_t length) {
                    answer.feed({data, length});
                    return watch(answer.progress());
                });
    return answer.finish(name);
}

ImportReport import_with_or_without_relay(const ImportFlags& flags) {
    const fs::path folder = ServeFlags{.data = flags.data}.data_folder();
    try {
        return import_alone(flags, DataFolder(folder));
    } catch (const DataFolder::InUse&) {
        std::signal(SIGPIPE, SIG_IGN);
        const RelayClient relay = RelayClient::await(folder);
        const std::string project = flags.project.empty() ? "" : fs::canonical(flags.project).string();
        return import_each(flags.files, std::bind_front(send_to_relay, relay, project, flags.as_manuscript));
    }
}

// `one_line` keeps a file's control characters from the terminal.
void print(const ImportReport& report) {
    for (const ImportEntry& entry : report.entries) {
        const std::string subject = entry.title.empty() ? entry.file : fmt::format("{}: {}", entry.file, entry.title);
        if (entry.failed()) {
            std::cerr << one_line(fmt::format("{}: {}: {}", name_of(entry.outcome), subject, entry.reason)) << '\n';
            continue;
        }
        std::cout << fmt::format("{:<10}{}  {}\n", name_of(entry.outcome), entry.session_id, one_line(entry.title));
        for (const std::string& warning : entry.warnings) std::cout << "  warning: " << one_line(warning) << '\n';
    }
    for (const std::string& warning : report.warnings) std::cout << "warning: " << one_line(warning) << '\n';
    std::cout << fmt::format(
        "Imported {} with {}, {} and {}. Already here: {}. Skipped: {}. Unreadable files: {}.\n",
        spell_count(report.arrivals(), "session"), spell_count(report.total(&ImportEntry::messages), "message"),
        spell_count(report.total(&ImportEntry::ideas), "idea"),
        spell_count(report.total(&ImportEntry::documents), "document"), report.count(Arrival::unchanged),
        report.count(Arrival::skipped), report.count(Arrival::unreadable));
}

}  // namespace

bool import_files(const ImportFlags& flags) {
    const ImportReport report = import_with_or_without_relay(flags);
    if (flags.json) {
        std::cout << dump_json(report_to_json(report)) << '\n';
    } else {
        print(report);
    }
    return report.count(Arrival::unreadable) == 0 && !std::ranges::all_of(report.entries, &ImportEntry::failed);
}

}  // namespace stemma
