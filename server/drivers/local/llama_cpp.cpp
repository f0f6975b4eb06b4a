#include <fmt/format.h>

#include "drivers/local/runtime.hpp"
#include "system/jobs.hpp"
#include "system/random.hpp"

namespace stemma::local {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class LlamaCpp final : public Runtime {
public:
    LlamaCpp(fs::path program, fs::path model, const Family* family)
        : program_(std::move(program)), model_(std::move(model)), family_(family) {}

    std::vector<std::string> prepare(const std::string& port, Environment& environment) override {
        environment["LLAMA_API_KEY"] = key_;
        // Calls at the same time would only share the context. The memory holds the conversation during a review.
        environment.insert({{"LLAMA_ARG_N_PARALLEL", "1"}, {"LLAMA_ARG_CACHE_RAM", "512"}});
        std::vector<std::string> command{program_, "--model", model_,       "--host",          "127.0.0.1",
                                         "--port", port,      "--no-webui", "--log-verbosity", "3"};
        if (family_ == nullptr || !family_->sampling) return command;
        const Sampling& sampling = *family_->sampling;
        environment.emplace("LLAMA_ARG_TOP_K", std::to_string(sampling.top_k));
        command.insert(command.end(),
                       {"--temp", fmt::format("{}", sampling.temperature), "--top-p", fmt::format("{}", sampling.top_p),
                        "--min-p", "0", "--presence-penalty", fmt::format("{}", sampling.presence_penalty)});
        return command;
    }

    [[nodiscard]] Result<Endpoint> await(const std::string& origin, const std::stop_token& stop) const override {
        const HttpCall call{.route = "/props", .headers = {{"Authorization", "Bearer " + key_}}, .silence_limit = 5s};
        while (sleep_for(50ms, stop)) {
            const Result<HttpReply> reply = send_http({origin}, call, stop);
            if (!reply || reply->status != 200) continue;
            const Json properties = parse_json(reply->body).value_or(Json());
            // It takes tools for any model, but leaves them out of the prompt if the template has no place for them.
            return Endpoint{.origin = origin,
                            .key = key_,
                            .takes_tools = member(member(properties, "chat_template_caps"), "supports_tools") != false,
                            .context_tokens = count_member(member(properties, "default_generation_settings"), "n_ctx")};
        }
        return failure::stopped();
    }

private:
    fs::path program_;
    fs::path model_;
    const Family* family_;
    std::string key_ = random_token();
};

}  // namespace

std::unique_ptr<Runtime> llama_cpp_runtime(const Package& package, const fs::path& model, const Family* family) {
    return std::make_unique<LlamaCpp>(package.program, model, family);
}

}  // namespace stemma::local
