#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drivers/driver.hpp"
#include "drivers/stream/split_text.hpp"
#include "net/framing.hpp"
#include "session/limits.hpp"

namespace stemma::claude_cli {

/// What the CLI calls Stemma's MCP server. It names the tools `mcp__stemma__NAME`.
inline constexpr std::string_view mcp_server_name = "stemma";

/// Turns the CLI's `stream-json` output into the calls of a `TurnListener`.
///
/// A tool runs when its call appears here, not when the CLI's MCP request for it arrives on some other thread.
/// That keeps the listener on one thread and in the model's order.
class OutputReader {
public:
    OutputReader(TurnListener& listener, bool expects_tools, CallObserver observer = {})
        : listener_(listener), expects_tools_(expects_tools), observer_(std::move(observer)) {}

    /// For one message's text, reasoning and arguments together.
    void set_limit(std::size_t bytes) { limit_ = bytes; }
    /// The CLI tells what its whole session has cost. Without the total before this run, the run's cost is not known.
    void set_cost_so_far(std::optional<std::uint64_t> microdollars) { cost_so_far_ = microdollars; }
    [[nodiscard]] std::uint64_t session_cost() const;

    /// Takes any piece of standard output.
    void add(std::string_view bytes);

    /// Whether the turn has its result, or cannot go on.
    [[nodiscard]] bool has_ended() const { return !result_.is_null() || lacks_tools_ || spent_ > limit_; }
    /// How a turn that has ended went. An error holds none of `keys`.
    [[nodiscard]] Result<> outcome(std::size_t max_tool_rounds, std::span<const std::string> keys) const;

    /// Whether the model has begun to answer.
    [[nodiscard]] bool has_step() const { return has_step_; }

    /// The CLI's session, if it holds just what the listener was told. Otherwise empty.
    [[nodiscard]] std::string resume_id() const;

private:
    struct Block {
        std::size_t index;
        bool is_reasoning;
        std::string text;
    };

    void add_line(const Json& line);
    void add_init(const Json& line);
    void add_result(const Json& line);
    void add_retry(const Json& line) const;
    void add_stream_event(const Json& line);
    void add_finished_block(const Json& block);
    void add_tool_call(const Json& block);
    void begin_message(std::string id);
    void show(bool is_reasoning, const std::string& text);
    void tell(bool is_reasoning, std::string_view text);
    void take_back_from(std::size_t block_index);

    TurnListener& listener_;
    bool expects_tools_;
    CallObserver observer_;
    LineSplitter lines_;
    TextJoiner joiner_;

    std::string message_id_;
    std::size_t block_index_ = 0;  ///< Of the message's block that is now arriving.
    std::vector<Block> shown_;     ///< What `discard_text` would take back.
    std::size_t blocks_up_to_last_call_ = 0;
    bool has_step_ = false;
    std::size_t limit_ = Limits{}.reply_bytes();
    std::size_t spent_ = 0;

    std::string session_id_;
    std::optional<std::uint64_t> cost_so_far_ = 0;
    bool is_billed_ = false;  ///< By the token. Under a subscription, the CLI's figure is not what anyone pays.
    bool lacks_tools_ = false;
    bool has_lost_a_call_ = false;
    std::string api_error_;
    Json result_;
};

}  // namespace stemma::claude_cli
