#include "cli/command_model.hpp"

#include "cli/relay_client.hpp"
#include "models/factory.hpp"
#include "models/saved_choice.hpp"
#include "store/store.hpp"

namespace stemma {
namespace {

/// A relay's flags are saved nowhere, so it is asked.
std::optional<ModelRequest> model_of_running_relay(const ServeFlags& flags) {
    const auto relay = RelayClient::find(flags.data_folder());
    if (!relay) return std::nullopt;
    const auto model = read_fields<ModelRequest>(member(relay->call("GET", "/api/relay", {}), "model"));
    return model && !model->driver.empty() ? std::optional(*model) : std::nullopt;
}

DriverSettings chosen_settings(const ServeFlags& flags, const Config& config, const std::filesystem::path& project) {
    SavedModelChoice saved = SavedModelChoice::read(flags.data_folder());
    DriverSettings settings = saved.settings_at_start(driver_settings(config));
    if (flags.driver) return settings;
    const auto own = saved.of_projects.find(Store::find_project_id(flags.database_file(), project));
    const std::optional<ModelRequest> request =
        own != saved.of_projects.end() ? own->second : model_of_running_relay(flags);
    if (!request) return settings;
    // A key goes only to the address that it was given for.
    if (!settings.driver.empty()) saved.keep(settings);
    settings = saved.settings_for(*request);
    if (settings.api_key.empty() && settings.base_url.empty()) {
        ServeFlags named = flags;
        named.driver = settings.driver;
        named.base_url = "";
        settings.api_key = named.configure().api_key;
    }
    return settings;
}

}  // namespace

CommandModel::CommandModel(const ServeFlags& flags, const std::filesystem::path& project)
    : config_(flags.configure()), project_settings_(Store::find_settings(flags.database_file(), project)) {
    DriverSettings settings = chosen_settings(flags, config_, project);
    if (settings.driver.empty()) return;
    if (flags.model) {
        settings.model = *flags.model;
    } else if (!flags.driver && !project_settings_.reviewer_model.empty()) {
        settings.model = project_settings_.reviewer_model;
    }
    name_ = settings.model.empty() ? settings.driver : settings.model;
    // These keep files there, and no relay may have run yet.
    if (settings.driver == "local" || settings.driver == "claude-cli") DataFolder::create(flags.data_folder());
    const std::string tools_url = settings.driver == "claude-cli" ? tool_server_.emplace(tools_).url() : "";
    driver_ = make_driver(settings, {tools_, tools_url, flags.data_folder(), config_.claude_program,
                                     config_.llama_program, config_.limits});
}

}  // namespace stemma
