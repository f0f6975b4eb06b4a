#include "agent/review/inquiry.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "agent/playbook.hpp"
#include "agent/tools/tool.hpp"
#include "agent/turns/turn_guard.hpp"
#include "drivers/provider_errors.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_review_rounds = 8;
constexpr std::size_t max_read_bytes = 150'000;
constexpr std::size_t max_readings_bytes = 30'000;
constexpr std::size_t max_subject_bytes = 200;

bool is_about_tools(const Error& error) {
    using enum ErrorCode;
    return std::ranges::contains(
        std::array{no_tool_calls, cli_no_tools, too_many_tool_rounds, too_many_tool_calls, repeated_tool_call},
        error.code);
}

}  // namespace

class Inquiry::ToolRounds final : public TurnListener {
public:
    explicit ToolRounds(Inquiry& inquiry)
        : inquiry_(inquiry),
          means_(inquiry.means_),
          guard_(means_.limits),
          max_rounds_(std::min(max_review_rounds, means_.limits.tool_rounds)) {}

    Result<std::string> run(const CompletionRequest& request) {
        const std::stop_callback pass_stop(means_.options.stop, [this] { stop_driver_.request_stop(); });
        const std::string_view how = prompt(inquiry_.story_ != nullptr ? "review_story_tools.md" : "review_tools.md");
        const auto end = means_.driver->run_turn({.system = request.system + std::string(how),
                                                  .history = {{Role::user, {TextPart{request.prompt}}}},
                                                  .tools = inquiry_.tools_,
                                                  .max_tool_rounds = max_rounds_,
                                                  .observer = means_.observer,
                                                  .needs_native_calls = true},
                                                 *this, stop_driver_.get_token());
        if (failure_) std::rethrow_exception(failure_);
        if (means_.options.stop.stop_requested()) return failure::stopped();
        if (guard_.violation()) return std::unexpected(*guard_.violation());
        return end.transform([&](const TurnEnd& /*end*/) { return inquiry_.so_far_; });
    }

    [[nodiscard]] bool has_called() const { return has_called_; }

    void start_step() override {
        ++rounds_;
        guard_.start_round();
        inquiry_.so_far_.clear();
    }
    void add_reasoning(std::string_view /*text*/) override {}
    void add_text(std::string_view text) override {
        inquiry_.so_far_ += guard_.admit_text(text);
        if (guard_.violation()) stop_driver_.request_stop();
    }
    void discard_text() override {
        inquiry_.so_far_.clear();
        guard_.discard_text();
    }

    ToolResult call_tool(const ToolCall& call) override {
        try {
            has_called_ = true;
            ToolResult result{guard_.admit_call() ? answer(call) : ToolOutput{}};
            if (guard_.violation()) stop_driver_.request_stop();
            return result;
        } catch (...) {
            // A driver may call from a thread of its own.
            failure_ = std::current_exception();
            return {{"The call failed.", true}, true};
        }
    }

private:
    ToolOutput answer(const ToolCall& call) {
        const std::string_view enough = trim(prompt("review_last_round.md"));
        if (read_bytes_ > max_read_bytes) return {std::string(enough), true};
        const auto [wanted, is_search] =
            inquiry_.story_ != nullptr ? Canon::subject_of(call) : subject_in_project(call);
        const std::string subject = excerpt(wanted, max_subject_bytes);
        inquiry_.report(is_search ? ReviewProgress::Step::searching : ReviewProgress::Step::reading, subject);

        const auto text = read(call);
        ToolOutput output = text ? ToolOutput{*text, false} : ToolOutput{text.error().message, true};
        read_bytes_ += output.text.size();
        if (text) keep(call, subject, *text);
        guard_.note(call, output);
        if (rounds_ + 1 >= max_rounds_) output.text.append("\n\n").append(enough);
        return output;
    }

    static std::pair<std::string, bool> subject_in_project(const ToolCall& call) {
        const bool is_search = call.name == SearchFilesTool::info.name;
        return {text_member(call.input, is_search ? "pattern" : "path"), is_search};
    }

    Result<std::string> read(const ToolCall& call) {
        if (inquiry_.story_ == nullptr) return read_project(call, inquiry_.tools_, means_.files, means_.options.stop);
        return inquiry_.story_->answer(call).transform([&](CanonExcerpt found) {
            inquiry_.files_.insert(found.ids.begin(), found.ids.end());
            return std::move(found.text);
        });
    }

    void keep(const ToolCall& call, const std::string& subject, const std::string& text) {
        if (call.name == ReadFileTool::info.name) {
            inquiry_.files_.insert(means_.files.listed_name(text_member(call.input, "path")));
            inquiry_.report(ReviewProgress::Step::reading, subject);
        }
        std::string& readings = inquiry_.readings_;
        const std::string reading = fmt::format("{} {}:\n{}\n", call.name, subject, text);
        if (readings.size() + reading.size() <= max_readings_bytes && !readings.contains(reading)) readings += reading;
    }

    Inquiry& inquiry_;
    const ReviewMeans& means_;
    TurnGuard guard_;
    std::size_t max_rounds_;
    std::stop_source stop_driver_;
    std::size_t rounds_ = 0;
    std::size_t read_bytes_ = 0;
    bool has_called_ = false;
    std::exception_ptr failure_;
};

Inquiry::Inquiry(const ReviewMeans& means, const Canon* story) : means_(means), story_(story) {
    if (story != nullptr && !story->is_empty()) tools_ = Canon::tools();
    if (story == nullptr && means.shows_code() && means.files.has_code()) tools_ = reading_tool_specs(means.tools);
}

Result<std::string> Inquiry::ask(const CompletionRequest& request, std::span<const std::string> shown,
                                 bool with_tools) {
    shown_.assign(shown.begin(), shown.end());
    report(ReviewProgress::Step::judging);
    Result<std::string> reply = refuse(ErrorCode::no_tool_calls);
    if (with_tools && offers_tools()) {
        ToolRounds rounds(*this);
        reply = rounds.run(request);
        // What it read may have filled its context, or a server may not take back its own calls.
        const bool is_broken =
            !reply && (is_about_tools(reply.error()) ||
                       (rounds.has_called() && !means_.options.stop.stop_requested() && is_blank(so_far_)));
        if (is_broken) {
            tools_.clear();
            reply = refuse(ErrorCode::no_tool_calls);
        }
    }
    if (!reply && reply.error().code == ErrorCode::no_tool_calls) reply = complete(request);
    was_too_long_ = !reply && (failure::asks_for_less(reply.error()) ||
                               (reply.error().code == ErrorCode::reply_cut_off && is_blank(so_far_)));
    if (!was_too_long_) files_.insert(shown.begin(), shown.end());
    return reply;
}

Result<std::string> Inquiry::complete(CompletionRequest request) {
    request.observer = means_.observer;
    request.on_progress = [&](std::string_view text) {
        if (text.size() < so_far_.size()) so_far_.clear();
        so_far_ += text.substr(so_far_.size());
    };
    so_far_.clear();
    if (readings_.empty()) return means_.driver->complete(request, means_.options.stop);
    CompletionRequest fuller = request;
    fuller.prompt.insert(0, tagged("read_earlier", readings_) + std::string(prompt("review_readings.md")) + '\n');
    auto reply = means_.driver->complete(fuller, means_.options.stop);
    if (reply || !failure::asks_for_less(reply.error())) return reply;
    readings_.clear();
    so_far_.clear();
    return means_.driver->complete(request, means_.options.stop);
}

void Inquiry::report(ReviewProgress::Step step, const std::string& subject) const {
    if (story_ != nullptr) return means_.on_progress({.step = step, .subject = subject});
    std::set<std::string> files = files_;
    files.insert(shown_.begin(), shown_.end());
    means_.on_progress({.step = step, .subject = subject, .files = {files.begin(), files.end()}});
}

}  // namespace stemma
