#include "drivers/claude_cli/driver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/id.hpp"
#include "drivers/claude_cli/input.hpp"
#include "drivers/claude_cli/output.hpp"
#include "drivers/claude_cli/program.hpp"
#include "drivers/claude_cli/tool_results.hpp"
#include "drivers/picture_blocks.hpp"
#include "drivers/provider_errors.hpp"
#include "drivers/tool_arguments.hpp"
#include "mcp/endpoint.hpp"
#include "text/plain.hpp"

namespace stemma::claude_cli {
namespace {

/// Stands before the turn's listener, and serves the results of its tools to the CLI.
class ToolBridge final : public TurnListener {
public:
    ToolBridge(TurnListener& listener, McpEndpoint& mcp, const std::vector<ToolSpec>& tools, std::stop_token stop)
        : listener_(listener),
          tools_(tools),
          stop_(std::move(stop)),
          grant_(mcp, {tools, [results = results_](const ToolCall& call) { return results->take(call.id); }}) {}
    ~ToolBridge() override { results_->close(); }

    [[nodiscard]] const std::string& token() const { return grant_.token(); }

    void start_step() override { listener_.start_step(); }
    void add_reasoning(std::string_view text) override { listener_.add_reasoning(text); }
    void add_text(std::string_view text) override { listener_.add_text(text); }
    void discard_text() override { listener_.discard_text(); }

    ToolResult call_tool(const ToolCall& call) override {
        if (stop_.stop_requested()) return {};
        // The CLI itself refuses another name, and arguments that are no object. Nothing may run behind its back.
        const bool reaches_tool = call.input.is_object() && std::ranges::contains(tools_, call.name, &ToolSpec::name);
        ToolResult result = listener_.call_tool(reaches_tool ? fit_call(call, tools_) : call);
        // After a stop the CLI is left waiting, or it would call the model again.
        if (!stop_.stop_requested()) results_->post(call.id, result);
        return result;
    }

private:
    TurnListener& listener_;
    std::span<const ToolSpec> tools_;
    std::stop_token stop_;
    std::shared_ptr<ToolResults> results_ = std::make_shared<ToolResults>();
    McpEndpoint::Grant grant_;
};

/// Keeps the text of a call that has no tools.
class TextCollector final : public TurnListener {
public:
    explicit TextCollector(const CompletionRequest& request) : request_(request) {}

    [[nodiscard]] const std::string& text() const { return text_; }

    void start_step() override { step_start_ = text_.size(); }
    void add_reasoning(std::string_view) override {}
    void add_text(std::string_view text) override {
        text_ += text;
        report();
    }
    void discard_text() override {
        text_.resize(step_start_);
        report();
    }
    ToolResult call_tool(const ToolCall&) override { return {}; }

private:
    void report() const {
        if (request_.on_progress) request_.on_progress(text_);
    }

    const CompletionRequest& request_;
    std::string text_;
    std::size_t step_start_ = 0;
};

/// Of a block, kept with each reply, that holds what the CLI's session had cost by then.
constexpr std::string_view cost_format = "claude-cli-cost";

std::optional<std::uint64_t> cost_before_last_message(std::span<const ChatMessage> history) {
    if (history.size() < 2) return std::nullopt;
    for (const ProviderBlocks& kept : history[history.size() - 2].provider_blocks) {
        if (kept.format == cost_format) return count_member(kept.blocks, "microdollars");
    }
    return std::nullopt;
}

Result<> with_pictures_blamed(Result<> outcome, const OutputReader& output, std::span<const ChatMessage> history) {
    const bool may_be = !outcome && !output.has_step() && picture_bytes_in(history) > 0 &&
                        failure::may_be_about_pictures(outcome.error());
    return may_be ? refuse(ErrorCode::pictures_refused) : std::move(outcome);
}

std::string mcp_config(const std::string& url) {
    // The CLI's own limit for a tool is a minute; Stemma's tools have theirs.
    constexpr std::chrono::milliseconds tool_limit = std::chrono::hours(24);
    // The CLI fills the token in from its environment, which unlike its arguments other users cannot read.
    const Json server{{"type", "http"},
                      {"url", url},
                      {"headers", {{"Authorization", fmt::format("Bearer ${{{}}}", Program::mcp_token_variable)}}},
                      {"timeout", tool_limit.count()},
                      {"alwaysLoad", true}};
    return dump_json({{"mcpServers", {{mcp_server_name, server}}}});
}

class ClaudeCliDriver final : public Driver {
public:
    ClaudeCliDriver(Program program, std::string model, const DriverHost& host)
        : program_(std::move(program)),
          model_(std::move(model)),
          mcp_(host.mcp),
          mcp_config_(mcp_config(host.mcp_url)),
          reply_limit_(host.limits.reply_bytes()) {}

    Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) override {
        if (is_uuid(request.resume_id) && request.history.back().role == Role::user) {
            Result<TurnEnd> end = run_session(request, request.resume_id, listener, stop);
            if (end || end.error().code != ErrorCode::cli_session_lost) return end;
        }
        return run_session(request, "", listener, stop);
    }

    // The schema is left to the prompt: the CLI holds a reply to one only through a tool call, which shows no progress.
    Result<std::string> complete(const CompletionRequest& request, std::stop_token stop) override {
        const ChatMessage message{Role::user, {TextPart{request.prompt}}, {}, request.pictures};
        TextCollector collector(request);
        OutputReader output(collector, false, request.observer);
        output.set_limit(reply_limit_);
        const Program::Run run{.arguments = with_model({"--no-session-persistence"}),
                               .system = request.system,
                               .input = write_input({&message, 1})};
        return with_pictures_blamed(program_.run(run, output, stop), output, {&message, 1}).transform([&] {
            return collector.text();
        });
    }

    Result<> check(std::stop_token stop) override { return program_.check(stop); }

    // The CLI has no list. These are its aliases for the newest of each line.
    Result<std::vector<std::string>> list_models(std::stop_token /*stop*/) override {
        return std::vector<std::string>{"opus", "sonnet", "haiku"};
    }

private:
    /// Goes on with the session `resume_id` or, if that is empty, starts one from the whole history.
    Result<TurnEnd> run_session(const TurnRequest& request, const std::string& resume_id, TurnListener& listener,
                                const std::stop_token& stop) {
        ToolBridge bridge(listener, mcp_, request.tools, stop);
        const std::span history(request.history);
        Program::Run run{.arguments = with_model({"--mcp-config", mcp_config_, "--allowedTools",
                                                  fmt::format("mcp__{}", mcp_server_name), "--max-turns",
                                                  std::to_string(request.max_tool_rounds)}),
                         .system = request.system,
                         .input = write_input(resume_id.empty() ? history : history.last(1)),
                         .mcp_token = bridge.token(),
                         .max_tool_rounds = request.max_tool_rounds};
        if (!resume_id.empty()) run.arguments.push_back("--resume=" + resume_id);

        OutputReader output(bridge, !request.tools.empty(), request.observer);
        output.set_limit(reply_limit_);
        if (!resume_id.empty()) output.set_cost_so_far(cost_before_last_message(history));
        const Result<> outcome = with_pictures_blamed(program_.run(run, output, stop), output, history);
        if (const std::uint64_t cost = output.session_cost(); cost > 0)
            listener.keep_blocks({.format = std::string(cost_format), .blocks = {{"microdollars", cost}}});
        if (!outcome && !stop.stop_requested()) return propagate(outcome);
        return TurnEnd{output.resume_id()};
    }

    [[nodiscard]] std::vector<std::string> with_model(std::vector<std::string> arguments) const {
        // One argument, so that a name which begins with a dash is not taken for a flag.
        if (!model_.empty()) arguments.push_back("--model=" + model_);
        return arguments;
    }

    Program program_;
    std::string model_;
    McpEndpoint& mcp_;
    std::string mcp_config_;
    std::size_t reply_limit_;
};

}  // namespace

Result<std::shared_ptr<Driver>> make_driver(const DriverSettings& settings, const DriverHost& host) {
    if (host.claude_program.contains('\0') || settings.model.contains('\0')) return refuse(ErrorCode::invalid_settings);
    return std::make_shared<ClaudeCliDriver>(Program(host), std::string(trim(settings.model)), host);
}

}  // namespace stemma::claude_cli
