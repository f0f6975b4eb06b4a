#include "cli/serve_flags.hpp"

#include "disk/paths.hpp"
#include "system/machine.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"

namespace stemma {

namespace fs = std::filesystem;

bool holds_home(const fs::path& folder) {
    return folder == folder.root_path() ||
           is_within(fs::weakly_canonical(environment_variable("HOME")).native(), folder.native());
}

fs::path spare_project() { return fs::weakly_canonical(documents_folder() / "Stemma"); }

fs::path ServeFlags::project_folder() const {
    if (!folder.empty()) return fs::canonical(folder);
    const fs::path here = fs::current_path();
    const bool holds_program = is_within(fs::weakly_canonical(own_program()).native(), here.native());
    return holds_home(here) || holds_program ? spare_project() : here;
}

fs::path ServeFlags::data_folder() const { return data.empty() ? DataFolder::usual_path() : fs::absolute(data); }

fs::path ServeFlags::config_file() const {
    return config.empty() ? data_folder() / "config.toml" : fs::absolute(config);
}

Config ServeFlags::configure() const {
    const fs::path file = config_file();
    Config merged = !config.empty() || fs::exists(file) ? or_throw(read_config(file)) : Config{};
    merged.driver = ascii_lower(trim(merged.driver));
    const std::string chosen = driver ? ascii_lower(trim(*driver)) : merged.driver;
    // What the file says about another driver or address does not carry over, least of all its key.
    if (!merged.driver.empty() && chosen != merged.driver) {
        merged.model = merged.base_url = merged.api_key = "";
    }
    if (!merged.base_url.empty() && base_url.value_or(merged.base_url) != merged.base_url) merged.api_key = "";

    merged.host = host.value_or(merged.host);
    merged.port = port.value_or(merged.port);
    merged.driver = chosen;
    merged.model = model.value_or(merged.model);
    merged.base_url = base_url.value_or(merged.base_url);
    if (merged.driver.empty() && !merged.base_url.empty())
        throw std::runtime_error("A base URL needs a driver: add --driver openai.");
    if (merged.api_key.empty()) merged.api_key = trim(environment_variable(merged.api_key_env.c_str()));
    if (merged.api_key.empty() && merged.driver == "anthropic")
        merged.api_key = trim(environment_variable("ANTHROPIC_API_KEY"));
    merged.host_names.push_back(merged.host);
    return merged;
}

std::vector<fs::path> ServeFlags::private_paths(const Config& merged) const {
    std::vector paths{fs::weakly_canonical(data_folder()), fs::weakly_canonical(config_file())};
    if (merged.tls.is_on()) paths.push_back(fs::weakly_canonical(merged.tls.key));
    return paths;
}

DriverSettings driver_settings(const Config& config) {
    return {config.driver, config.model, config.base_url, config.api_key};
}

}  // namespace stemma
