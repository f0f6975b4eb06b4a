// The library headers that most files include. Files still include what they use: this only saves time.
#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <expected>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#ifdef STEMMA_PRECOMPILE_TESTS
#include <gmock/gmock.h>
#endif

// Never called. It has the costly templates instantiated here, once, instead of in every file.
inline std::string instantiate_common_templates(const std::string& text) {
    nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
    json.update({{"text", text}, {"number", 1}, {"array", nlohmann::json::array()}, {"truth", true}});
    json["array"].push_back(json);
    return fmt::format("{}{}", json.dump(), json == json.at("text") ? json.get<std::string>() : text);
}
