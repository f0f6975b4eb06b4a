#include "drivers/local/catalog.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/data_folder.hpp"
#include "system/machine.hpp"
#include "text/plain.hpp"

namespace stemma::local {
namespace {

namespace fs = std::filesystem;

struct KnownModel {
    std::string_view name;
    std::string_view title;
    std::string_view hub_path;
    std::uint64_t bytes;
};

// One family, so that every size calls tools and writes Chinese as well as English. All are under Apache 2.0.
constexpr std::array<KnownModel, 3> known_models{{
    {"small", "Qwen3.5 2B", "unsloth/Qwen3.5-2B-GGUF/Qwen3.5-2B-Q4_K_M.gguf", 1'300'000'000},
    {"medium", "Qwen3.5 4B", "unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf", 2'700'000'000},
    {"large", "Qwen3.5 9B", "unsloth/Qwen3.5-9B-GGUF/Qwen3.5-9B-Q4_K_M.gguf", 5'700'000'000},
}};

constexpr std::uint64_t left_for_the_rest = 3'000'000'000;

/// The weights, and the context with the runtime's working memory.
std::uint64_t memory_for(std::uint64_t model_bytes) { return model_bytes + 2'000'000'000; }

// The large one is too slow on a processor alone to be anyone's default, and a browser must fit beside the model.
std::string_view default_size(std::uint64_t memory_bytes) {
    return known_models[memory_for(known_models[1].bytes) + left_for_the_rest <= memory_bytes ? 1 : 0].name;
}

const std::string hugging_face = "https://huggingface.co";

Result<BaseUrl> hub_of(const DriverSettings& settings, const std::string& in_link) {
    // A mirror stands in for Hugging Face alone.
    if (!in_link.empty() && in_link != hugging_face) return parse_base_url(in_link);
    const std::string mirror = is_blank(settings.base_url) ? environment_variable("HF_ENDPOINT") : settings.base_url;
    return parse_base_url(is_blank(mirror) ? hugging_face : mirror);
}

}  // namespace

Result<ModelSource> find_source(const DriverSettings& settings, const fs::path& data_folder) {
    std::string_view model = is_blank(settings.model) ? default_size(memory_bytes()) : trim(settings.model);
    const auto known = std::ranges::find(known_models, ascii_lower(model), &KnownModel::name);
    if (known != known_models.end()) model = known->hub_path;

    static const RE2 on_hub(
        R"((?:(https?://[^/]+)/)?(\w[\w.-]*/\w[\w.-]*)/(?:(?:blob|resolve)/main/)?((?:\w[\w.-]*/)*\w[\w.+-]*\.(?i:gguf))(?:\?.*)?)");
    std::string origin;
    std::string repository;
    std::string file;
    std::error_code unreadable;
    if (!fs::exists(model, unreadable) && RE2::FullMatch(model, on_hub, &origin, &repository, &file)) {
        return hub_of(settings, origin).transform([&](const BaseUrl& hub) {
            return ModelSource{data_folder / "models" / repository / file, hub,
                               fmt::format("/{}/resolve/main/{}", repository, file)};
        });
    }
    if (!model.contains('\0') && (ascii_lower(model).ends_with(".gguf") || model.starts_with('/')))
        return ModelSource{fs::absolute(expand_home(model))};
    return with_status(
        HttpStatus::bad_request,
        {ErrorCode::unknown_model,
         "A local model is small, medium or large; a file on Hugging Face, as owner/repository/file.gguf; or "
         "the path of a GGUF file."});
}

std::vector<LocalSize> sizes_for(std::uint64_t memory_bytes) {
    std::vector<LocalSize> sizes;
    sizes.reserve(known_models.size());
    for (const KnownModel& model : known_models) {
        sizes.push_back({std::string(model.name), std::string(model.title), model.bytes,
                         check_memory(model.bytes, memory_bytes).has_value(),
                         model.name == default_size(memory_bytes)});
    }
    return sizes;
}

Result<> check_memory(std::uint64_t model_bytes, std::uint64_t memory_bytes) {
    if (memory_for(model_bytes) <= memory_bytes) return {};
    return refuse(ErrorCode::not_enough_memory,
                  fmt::format("This model needs about {} of memory, and this computer has {}. Choose a smaller one.",
                              spell_bytes(memory_for(model_bytes)), spell_bytes(memory_bytes)));
}

bool has_room_for_two(std::uint64_t model_bytes, std::uint64_t memory_bytes) {
    return (2 * memory_for(model_bytes)) + left_for_the_rest <= memory_bytes;
}

}  // namespace stemma::local
