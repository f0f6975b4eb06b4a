#include "drivers/openai/chat.hpp"

#include <optional>
#include <utility>

#include "drivers/openai/ollama_chat.hpp"
#include "drivers/openai/reply.hpp"
#include "drivers/picture_blocks.hpp"

namespace stemma::openai {
namespace {

class Chat final : public Protocol {
public:
    Chat(const ModelServer& server, Dialect dialect, std::atomic<std::uint64_t>& context_tokens)
        : server_(server), dialect_(std::move(dialect)), known_tokens_(context_tokens) {}

    Result<HttpCall> write(const Prompt& prompt, const std::stop_token& stop) override {
        if (responses_) return responses_->write(prompt, stop);
        dialect_.signature_format = signature_format(server_.base.text(), prompt.model);
        HttpCall call{.route = std::string(chat_route), .json = write_request(prompt, dialect_)};
        if (const std::string_view header = dialect_.provider.conversation_header;
            !header.empty() && !prompt.conversation_id.empty())
            call.headers.emplace(header, prompt.conversation_id);
        if (overflows_unnoticed(call.json.size() - picture_bytes_in(prompt.history), prompt.model, stop))
            return refuse(ErrorCode::context_full);
        return call;
    }

    [[nodiscard]] std::unique_ptr<StreamReader> reader(StreamReader::Sinks sinks, std::string key) const override {
        if (responses_) return responses_->reader(std::move(sinks), std::move(key));
        return std::make_unique<ReplyReader>(std::move(sinks), std::move(key), dialect_.context_tokens.value_or(0));
    }

    bool adapt(const Prompt& prompt, const failure::ProviderError& refusal) override {
        if (responses_) {
            // A gateway may pass on OpenAI's advice, and not have that route itself.
            if (refusal.status != 404) return responses_->adapt(prompt, refusal);
            responses_.reset();
            return true;
        }
        if (refusal.mentions({"v1/responses", "responses api"}) && !std::exchange(has_tried_responses_, true)) {
            responses_ = responses_protocol();
            return true;
        }
        return openai::adapt(dialect_, prompt, refusal);
    }

    void note(Step& step) override {
        if (responses_) return responses_->note(step);
        if (step.blocks) step.blocks->format = dialect_.signature_format;
    }

    [[nodiscard]] bool sends_tools() const override { return dialect_.takes_tools; }

private:
    bool overflows_unnoticed(std::size_t request_bytes, std::string_view model, const std::stop_token& stop) {
        constexpr std::uint64_t smallest_context = 4096;
        const std::uint64_t tokens = request_bytes / 4;
        if (tokens <= smallest_context) return false;
        std::optional<std::uint64_t>& context = dialect_.context_tokens;
        if (!context) context = ollama_context_tokens(server_, model, stop);
        known_tokens_ = *context;
        return *context != 0 && tokens > *context;
    }

    const ModelServer& server_;
    Dialect dialect_;
    std::atomic<std::uint64_t>& known_tokens_;
    std::unique_ptr<Protocol> responses_;
    bool has_tried_responses_ = false;
};

}  // namespace

std::unique_ptr<Protocol> chat_protocol(const ModelServer& server, Dialect dialect,
                                        std::atomic<std::uint64_t>& context_tokens) {
    return std::make_unique<Chat>(server, std::move(dialect), context_tokens);
}

}  // namespace stemma::openai
