#include "models/saved_choice.hpp"

#include <fstream>
#include <stdexcept>

#include "base/fields.hpp"
#include "drivers/anthropic/driver.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view file_name = "model.json";

std::string key_scope_of(const DriverSettings& settings) {
    if (!settings.base_url.empty()) return settings.base_url;
    return settings.driver == "anthropic" ? std::string(anthropic::provider.base_url) : settings.driver;
}

}  // namespace

SavedModelChoice SavedModelChoice::read(const std::filesystem::path& data_folder) {
    std::ifstream file(data_folder / file_name);
    if (!file) return {};
    const Json json = Json::parse(file, nullptr, false);
    const auto last = read_fields<ModelRequest>(json);
    if (!last)
        throw std::runtime_error((data_folder / file_name).string() +
                                 " is damaged. Delete it, and choose the model again.");
    SavedModelChoice saved{*last};
    for (const auto& [address, key] : member(json, "keys").items()) {
        if (key.is_string()) saved.keys[address] = key.get<std::string>();
    }
    for (const auto& [id, choice] : member(json, "profiles").items()) {
        if (const auto request = read_fields<ModelRequest>(choice)) saved.of_projects[ProjectId(id)] = *request;
    }
    return saved;
}

void SavedModelChoice::write(const DataFolder& data) const {
    Json json = write_fields(last);
    json["keys"] = keys;
    for (const auto& [id, request] : of_projects) json["profiles"][id] = write_fields(request);
    data.write_secret(file_name, dump_json(json));
}

DriverSettings SavedModelChoice::settings_for(const ModelRequest& request) const {
    DriverSettings settings{ascii_lower(trim(request.driver)), std::string(trim(request.model)),
                            std::string(trim(request.base_url))};
    const auto saved = keys.find(key_scope_of(settings));
    settings.api_key = trim(request.api_key.value_or(saved == keys.end() ? "" : saved->second));
    return settings;
}

DriverSettings SavedModelChoice::settings_at_start(DriverSettings configured) const {
    ModelRequest request = last;
    if (!configured.driver.empty()) {
        request = {configured.driver, "", configured.base_url};
        if (!configured.api_key.empty()) request.api_key = std::move(configured.api_key);
    }
    if (!configured.model.empty()) request.model = configured.model;
    return settings_for(request);
}

void SavedModelChoice::keep(const DriverSettings& settings, const ProjectId& project_id) {
    (project_id.empty() ? last : of_projects[project_id]) = {settings.driver, settings.model, settings.base_url};
    keys.erase(key_scope_of(settings));
    if (!settings.api_key.empty()) keys.emplace(key_scope_of(settings), settings.api_key);
}

}  // namespace stemma
