#include "cli/connect/connect.hpp"

#include <iostream>
#include <ranges>

#include <fmt/format.h>

#include "cli/connect/agent_setups.hpp"
#include "cli/connect/settings_file.hpp"
#include "system/machine.hpp"
#include "system/or_throw.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// In full, since an agent may have another PATH. A link on PATH is preferred, as it outlasts an upgrade.
std::string lasting_program() {
    const fs::path own = own_program();
    for (const auto folder : environment_variable("PATH") | std::views::split(':')) {
        const fs::path link = fs::path(std::string_view(folder)) / "stemma";
        std::error_code missing;
        if (link.is_absolute() && fs::equivalent(link, own, missing)) return link;
    }
    return own;
}

StemmaCall call_for(const AgentFlags& flags) {
    StemmaCall call{lasting_program()};
    if (!flags.local.data.empty()) call.flags.insert(call.flags.end(), {"--data", flags.local.data_folder().string()});
    if (!flags.relay.empty())
        call.flags.insert(call.flags.end(), {"--relay", or_throw(parse_relay_flag(flags.relay)).text()});
    if (flags.local.no_open) call.flags.emplace_back("--no-open");
    return call;
}

struct PlannedChange {
    fs::path file;
    std::string before;
    Settings settings;
};

void naming_file(const fs::path& file, std::string_view outcome, const auto& step) {
    try {
        step();
    } catch (const std::exception& failure) {
        throw std::runtime_error(fmt::format("{}: {} {}", file.string(), failure.what(), outcome));
    }
}

}  // namespace

void run_connect(const ConnectFlags& flags) {
    const AgentSetup setup = setup_for(flags.agent, call_for(flags.passed_on));
    std::vector<PlannedChange> planned;
    for (const SettingsEdit& edit : setup.edits) {
        naming_file(edit.file, "Nothing was changed.", [&] {
            const std::string before = read_settings_file(edit.file);
            Settings settings(*edit.syntax, before);
            (flags.remove ? edit.remove : edit.connect)(settings);
            if (!settings.changes().empty()) planned.push_back({edit.file, before, std::move(settings)});
        });
    }
    for (const PlannedChange& change : planned) {
        std::cout << change.file.string() << '\n';
        for (const std::string& line : change.settings.changes()) std::cout << "  " << line << '\n';
    }
    std::cout << std::flush;
    for (const PlannedChange& change : planned)
        naming_file(change.file, "Nothing was changed.", [&] { require_writable(change.file); });
    for (const PlannedChange& change : planned) {
        naming_file(change.file, "It was left as it is.",
                    [&] { write_settings_file(change.file, change.before, change.settings.text()); });
    }
    if (flags.remove) {
        std::cout << (planned.empty() ? "Stemma is not in these settings.\n"
                                      : "Stemma is removed from these settings.\n");
        return;
    }
    std::cout << (planned.empty() ? "Already connected. " : "Connected. ") << setup.next_step << '\n';
    if (!flags.passed_on.relay.empty()) std::cout << "Set STEMMA_TOKEN to an agent's token wherever you start it.\n";
}

}  // namespace stemma
