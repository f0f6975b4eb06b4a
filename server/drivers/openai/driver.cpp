#include "drivers/openai/driver.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "drivers/openai/chat.hpp"
#include "text/plain.hpp"

namespace stemma::openai {
namespace {

/// OpenRouter lists a model once, and takes its name with any of these after it.
std::string without_variants(std::string model) {
    static const RE2 variants("(:(nitro|floor|online|exacto|thinking|extended|free))*(@preset/.+)?$");
    RE2::Replace(&model, variants, "");
    return model;
}

/// Ollama lists `name:latest` and Gemini `models/name`; both also answer to the bare name.
bool is_offered(const std::string& model, const std::vector<std::string>& offered) {
    const std::string plain = without_variants(model);
    return model.starts_with("@preset/") || std::ranges::any_of(offered, [&](const std::string& id) {
               return id == model || id == plain || id == model + ":latest" || id == "models/" + model;
           });
}

bool says_no_such_model(const HttpReply& reply) {
    return reply.status == 404 ||
           failure::explain(failure::read_provider_error(reply.status, reply.body), {}).error().code ==
               ErrorCode::unknown_model;
}

Error not_openai(const BaseUrl& base) {
    const std::string advice = base.path.ends_with("/v1")
                                   ? "Check the address against the server's documentation."
                                   : fmt::format("Such an address usually ends in /v1: try {}/v1.", base.text());
    return {ErrorCode::not_openai,
            fmt::format("{} answers, but not as an OpenAI-compatible API. {}", base.text(), advice)};
}

class OpenAiDriver final : public HttpDriver {
public:
    OpenAiDriver(ModelServer server, const DriverHost& host, std::string model, Dialect dialect)
        : HttpDriver(std::move(server), host), model_(std::move(model)), dialect_(std::move(dialect)) {}

    Result<> check(std::stop_token stop) override {
        const auto offered = list_models(stop);
        const Result<std::string> model = offered.and_then([&](const auto& ids) { return choose_among(ids); });
        // Not every server lists its models; the request below then decides.
        const bool has_no_list = !offered && offered.error() == server().wrong_api && !model_.empty();
        const bool is_unlisted = offered && !model && !model_.empty();
        if (!model && !has_no_list && !is_unlisted) return propagate(model);

        const auto reply = try_model(model.value_or(model_), stop);
        if (is_unlisted && !reply) return propagate(model);
        // A server that is busy, or loading the model, has not turned the key away.
        if (!reply && offered && reply.error().code == ErrorCode::model_stalled) return {};
        if (!reply) return propagate(reply);
        if (auto refused = server().explain(*reply); reply->status != 200 && refused.error().code == ErrorCode::bad_key)
            return refused;
        if (is_unlisted && !knows_unlisted_model(*reply, stop)) return propagate(model);
        if (has_no_list && reply->status != 400 && reply->status != 422) return propagate(offered);
        return {};
    }

    Result<std::vector<std::string>> list_models(std::stop_token stop) override {
        return server().list_models("/models", stop);
    }

    [[nodiscard]] std::uint64_t context_tokens() const override { return context_tokens_; }

private:
    /// Many servers list their models to anyone. A request with no messages tries the key: most refuse it for free, and
    /// llama.cpp would write on without end.
    [[nodiscard]] Result<HttpReply> try_model(const std::string& model, const std::stop_token& stop) const {
        const Json nothing{{"model", model}, {"messages", Json::array()}, {"max_tokens", 1}};
        return server().send(
            {.route = std::string(chat_route), .json = dump_json(nothing), .silence_limit = ModelServer::lookup_limit},
            stop);
    }

    /// Aliases and deployments are not listed. That a name was not refused counts only if a made-up one would be.
    [[nodiscard]] bool knows_unlisted_model(const HttpReply& reply, const std::stop_token& stop) const {
        if (says_no_such_model(reply)) return false;
        return !dialect_.provider.lists_all_models ||
               try_model("no-such-model", stop).transform(says_no_such_model).value_or(false);
    }

    Result<std::string> model_to_call(const std::stop_token& stop) override {
        if (!model_.empty()) return model_;
        return list_models(stop).and_then([&](const auto& ids) { return choose_among(ids); });
    }

    [[nodiscard]] std::unique_ptr<Protocol> protocol() const override {
        return chat_protocol(server(), dialect_, context_tokens_);
    }

    [[nodiscard]] Result<std::string> choose_among(const std::vector<std::string>& offered) const {
        if (model_.empty() && offered.size() == 1) return offered.front();
        if (is_offered(model_, offered)) return model_;
        return server().lacks_model(model_, offered);
    }

    std::string model_;
    Dialect dialect_;
    mutable std::atomic<std::uint64_t> context_tokens_ = 0;
};

}  // namespace

Result<std::shared_ptr<Driver>> make_driver(const DriverSettings& settings, const DriverHost& host, Dialect dialect,
                                            Transport transport) {
    Result<BaseUrl> base = parse_base_url(settings.base_url);
    if (!base) return propagate(base);
    // Providers often print the whole route, and people paste it.
    if (base->path.ends_with(chat_route)) base->path.resize(base->path.size() - chat_route.size());
    const Provider& at_host = provider_at(base->text());
    // Azure's portal shows the resource's address without the path of this API.
    if (!at_host.path.empty() && at_host.path.starts_with(base->path)) base->path = at_host.path;
    // A gateway in front of the same model may count tokens only if it is asked to.
    dialect.tells_usage = dialect.tells_usage && at_host.takes_stream_options;
    dialect.assume(provider_behind(base->text(), trim(settings.model)));
    const Result<std::string> key = read_api_key(settings.api_key);
    if (!key) return propagate(key);

    ModelServer server{.base = *base, .key = *key, .wrong_api = not_openai(*base), .transport = std::move(transport)};
    if (!key->empty()) server.headers["Authorization"] = "Bearer " + *key;
    if (!key->empty() && !dialect.provider.key_header.empty())
        server.headers.emplace(dialect.provider.key_header, *key);
    return std::make_shared<OpenAiDriver>(std::move(server), host, std::string(trim(settings.model)),
                                          std::move(dialect));
}

}  // namespace stemma::openai
