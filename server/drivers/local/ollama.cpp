

#include "drivers/local/catalog.hpp"
#include "drivers/local/ollama_store.hpp"
#include "drivers/local/runtime.hpp"
#include "drivers/openai/ollama_chat.hpp"
#include "system/digest.hpp"
#include "system/jobs.hpp"
#include "system/machine.hpp"
#include "text/number.hpp"

namespace stemma::local {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view model_for_turns = "turns";
constexpr std::string_view model_for_tasks = "tasks";

/// llama.cpp's variables hold for both runtimes, so that a person need not know which one runs.
Json ollama_parameters(const Family& family, const Environment& environment) {
    // Without flash attention, the working memory grows with the batch times the context. This is half the usual batch.
    Json parameters{{"num_batch", 256}, {"stop", Json::array({family.end_of_turn})}};
    if (const auto& sampling = family.sampling) {
        parameters.update({{"temperature", sampling->temperature},
                           {"top_p", sampling->top_p},
                           {"top_k", sampling->top_k},
                           {"presence_penalty", sampling->presence_penalty},
                           {"repeat_penalty", 1}});
    }
    for (const auto& [variable, parameter] : {std::pair{"LLAMA_ARG_CTX_SIZE", "num_ctx"},
                                              {"LLAMA_ARG_N_PREDICT", "num_predict"},
                                              {"LLAMA_ARG_TOP_K", "top_k"},
                                              {"LLAMA_ARG_THREADS", "num_thread"}}) {
        const std::string text = environment.contains(variable) ? environment.at(variable) : "";
        if (const int value = number_at_start<int>(text); value > 0) parameters[parameter] = value;
    }
    return parameters;
}

/// Two copies at work would fight for the cores, so calls wait for each other.
Transport one_call_at_a_time(bool thinks) {
    return [thinks, busy = std::make_shared<std::timed_mutex>()](const BaseUrl& base, const HttpCall& call,
                                                                 const std::stop_token& stop) -> Result<HttpReply> {
        if (!openai::is_chat(call)) return send_http(base, call, stop);
        const auto held = lock_or_stop(*busy, stop);
        if (!held) return failure::stopped();
        const bool may_think =
            thinks && text_member(parse_json(call.json).value_or(Json()), "model") == model_for_turns;
        return openai::chat_with_ollama(base, call, may_think, stop);
    };
}

class Ollama final : public Runtime {
public:
    Ollama(const Package& package, fs::path model, const Family& family)
        : program_(package.program),
          model_(std::move(model)),
          home_(package.folder / "homes" / digest(model_.string()).substr(0, 16)),
          family_(family) {}

    std::vector<std::string> prepare(const std::string& port, Environment& environment) override {
        thinks_ = !family_.built_in.empty() && environment["LLAMA_ARG_REASONING"] != "off";
        OllamaModel model{.name = model_for_turns,
                          .weights = model_,
                          .renderer = family_.built_in,
                          .parser = family_.built_in,
                          .go_template = family_.go_template,
                          .parameters = ollama_parameters(family_, environment)};
        enter_model(home_ / "models", model);
        model.name = model_for_tasks;
        // With a parser, Ollama holds a reply to its schema only after the model has thought.
        model.parser = "";
        // Ollama remembers one prompt for each copy, and a review would make it forget the conversation.
        if (has_room_for_two(fs::file_size(model_), memory_bytes())) model.copy = model_for_tasks;
        enter_model(home_ / "models", model);

        // The others are meant for the person's own Ollama, and could open this one to web pages.
        std::erase_if(environment, [](const auto& entry) {
            return entry.first.starts_with("OLLAMA_") && !entry.first.starts_with("OLLAMA_DEBUG");
        });
        environment["HOME"] = home_;
        environment.insert({{"OLLAMA_HOST", "127.0.0.1:" + port},
                            {"OLLAMA_MODELS", home_ / "models"},
                            {"OLLAMA_NO_CLOUD", "1"},
                            {"OLLAMA_FLASH_ATTENTION", "0"},  // It is slower on a processor.
                            {"OLLAMA_NOPRUNE", "1"},
                            {"OLLAMA_KEEP_ALIVE", "-1"}});
        return {program_, "serve"};
    }

    [[nodiscard]] Result<Endpoint> await(const std::string& origin, const std::stop_token& stop) const override {
        while (!send_http({origin}, {.route = "/api/version", .silence_limit = 30s}, stop)) {
            if (!sleep_for(50ms, stop)) return failure::stopped();
        }
        // Some files load, and fail only at the first token.
        const Json first_token{{"model", model_for_turns},
                               {"prompt", "Hello"},
                               {"raw", true},
                               {"stream", false},
                               {"options", {{"num_predict", 1}}}};
        const auto reply = send_http(
            {origin}, {.route = "/api/generate", .json = dump_json(first_token), .silence_limit = 10min}, stop);
        if (!reply) return propagate(reply);
        if (reply->status != 200) return failure::explain(failure::read_provider_error(reply->status, reply->body), {});
        return Endpoint{
            .origin = origin,
            .takes_tools = !family_.built_in.empty(),
            .context_tokens = openai::ollama_context_tokens({.base = {origin, "/v1"}}, model_for_turns, stop),
            .turn_model = std::string(model_for_turns),
            .task_model = std::string(model_for_tasks),
            .transport = one_call_at_a_time(thinks_)};
    }

private:
    fs::path program_;
    fs::path model_;
    fs::path home_;
    const Family& family_;
    bool thinks_ = false;
};

}  // namespace

std::unique_ptr<Runtime> ollama_runtime(const Package& package, const fs::path& model, const Family& family) {
    return std::make_unique<Ollama>(package, model, family);
}

}  // namespace stemma::local
