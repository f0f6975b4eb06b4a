#include "agent/history.hpp"
#include "agent/model_call_context.hpp"
#include "agent/pictures.hpp"
#include "agent/playbook.hpp"
#include "agent/tools/tool.hpp"
#include "agent/turns/reply_writer.hpp"
#include "agent/turns/turn_guard.hpp"
#include "agent/turns/turn_job.hpp"
#include "context/briefer.hpp"
#include "session/question.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

// Nothing in it changes during a session: the Claude CLI keeps the first one, and providers cache it.
std::string system_prompt(const Playbook& playbook, const SessionState& state, const Workspace& workspace) {
    const std::string path = state.feature_path.empty()
                                 ? document_path(workspace.settings().document_folders.front(), playbook.info.doc_type,
                                                 "<topic>", local_time(state.created_at))
                                 : feature_document_path(state.feature_path);
    return format_prompt(playbook.dialogue, {{"project", workspace.root.filename().string()}, {"document_path", path}});
}

std::vector<std::string> unusable_tools(const SessionState& state) {
    std::vector<std::string> names;
    for (const ToolInfo& tool : all_tools()) {
        if ((tool.effect == ToolEffect::part_of_document && state.documents.empty()) ||
            (tool.effect == ToolEffect::existing_ideas && state.ideas.empty()))
            names.emplace_back(tool.name);
    }
    return names;
}

TurnRequest first_request(const TurnJob& job, const StandingDecisions& standing, const AgentLog& log) {
    const SessionState& state = log.state();
    // A retry drops words that the driver's own session has seen.
    const bool is_retry = state.messages.empty() || state.messages.back().turn_seq != job.turn.seq;
    const Playbook& playbook = job.model.playbook;
    const std::string system = system_prompt(playbook, state, job.session.workspace());
    const bool is_opening = state.messages.size() <= 1;
    return {.system = std::string(system).append(prompt("workbench.md")),
            .history = read_history(state, log.reader(), names_in(job.session.workspace()), standing),
            .tools = tool_specs(enabled_tools(playbook, job.session.workspace())),
            .resume_id = is_retry ? "" : state.driver_session_id,
            .max_tool_rounds = log.limits().tool_rounds,
            .system_for_steps = std::string(system).append(prompt("steps.md")),
            .first_reads = files_quoted_in(is_opening ? state.map.text : ""),
            .unusable_tools = unusable_tools(state),
            .observer = observe_calls(job.session, job.model, job.turn.message_id),
            .conversation_id = derive_id(state.id, "conversation")};
}

class ChatTurn final : public TurnListener {
public:
    explicit ChatTurn(const TurnJob& job)
        : job_(job),
          standing_(job.session.standing_decisions()),
          request_(job.session.read(std::bind_front(first_request, std::cref(job), std::cref(standing_)))),
          writer_(job.session, job.turn.message_id),
          guard_(job.session.read([](const AgentLog& log) { return log.limits(); })) {}

    Result<> run() {
        const std::stop_callback pass_stop(job_.stop, [this] { stop_driver_.request_stop(); });
        while (true) {
            rounds_ = 0;
            const Result<TurnEnd> end = job_.model.driver->run_turn(request_, *this, stop_driver_.get_token());
            if (failure_) std::rethrow_exception(failure_);
            if (guard_.violation()) return std::unexpected(*guard_.violation());
            if (end) {
                job_.reply.ending = asked_ ? ReplyEnding::question : ReplyEnding::complete;
                job_.reply.driver_session_id = end->resume_id;
                return {};
            }
            const Result<bool> has_room = end.error().code == ErrorCode::context_full ? make_room() : false;
            if (!has_room || !*has_room) return has_room ? propagate(end) : propagate(has_room);
        }
    }

    void start_step() override {
        step_ = writer_.reserve_part();
        ++rounds_;
        guard_.start_round();
    }
    void keep_blocks(const ProviderBlocks& blocks) override {
        job_.reply.provider_blocks.emplace_back(blocks).step = step_;
    }
    void note_no_tools() override { job_.reply.had_no_tools = true; }
    void note_unseen_pictures() override { job_.reply.saw_no_pictures = true; }
    void add_reasoning(std::string_view text) override { write(Delta::Kind::reasoning, text); }
    void add_text(std::string_view text) override { write(Delta::Kind::text, text); }
    void discard_text() override {
        if (guard_.violation()) return;
        writer_.discard_text();
        guard_.discard_text();
    }

    ToolResult call_tool(const ToolCall& call) override {
        try {
            ToolResult result = guard_.admit_call() ? run_and_log(call) : ToolResult{};
            if (guard_.violation()) stop_driver_.request_stop();
            return result;
        } catch (...) {
            // A driver may call from a thread of its own, so the failure waits for the end of the turn.
            failure_ = std::current_exception();
            return {{"The relay could not store this call.", true}, true};
        }
    }

private:
    void write(Delta::Kind kind, std::string_view text) {
        writer_.write(kind, guard_.admit_text(text));
        if (guard_.violation()) stop_driver_.request_stop();
    }

    /// Summarises the conversation or, failing that, shortens what this reply's tools have returned, then the
    /// briefings, or at last leaves the pictures out. The request then goes on after those tools, so none runs twice.
    Result<bool> make_room() {
        request_.history.clear();  // It would lie in memory beside the transcript that is summarised.
        const Result<bool> summarised = summarise_more(job_);
        if (!summarised) return summarised;
        ChatMessage so_far{Role::assistant, {}, job_.reply.provider_blocks};
        job_.session.read([&](const AgentLog& log) {
            request_.history = read_history(log.state(), log.reader(), names_in(job_.session.workspace()), standing_);
            so_far.parts = log.reply().parts();
        });
        cut_after_last_tool(so_far.parts);
        shorten(std::span(so_far.parts).first(std::min(shortened_parts_, so_far.parts.size())));
        if (*summarised) short_briefing_.reset();
        use_short_briefing();
        if (!*summarised) {
            if (!shorten(so_far.parts) && !shorten_briefings() &&
                !(names_pictures(request_.history) && std::exchange(request_.has_room_for_pictures, false)))
                return false;
            shortened_parts_ = so_far.parts.size();
        }
        discard_text();
        if (!so_far.parts.empty()) request_.history.push_back(std::move(so_far));
        request_.resume_id.clear();
        // The call that did not fit is no round.
        request_.max_tool_rounds -= std::min(std::max<std::size_t>(rounds_, 1) - 1, request_.max_tool_rounds);
        return true;
    }

    /// The text of each message's briefing, which is its first part.
    std::vector<std::string*> briefings() {
        std::vector<std::string*> texts;
        for (ChatMessage& message : request_.history) {
            auto* first = message.role == Role::user && message.parts.size() > 1
                              ? std::get_if<TextPart>(&message.parts.front())
                              : nullptr;
            if (first != nullptr) texts.push_back(&first->text);
        }
        return texts;
    }

    void use_short_briefing() {
        const std::vector<std::string*> texts = briefings();
        if (!short_briefing_ || texts.empty()) return;
        for (std::string* text : texts) text->clear();
        *texts.back() = *short_briefing_;
    }

    /// For a model whose context is smaller than the relay knew. It holds for this reply only.
    bool shorten_briefings() {
        std::size_t bytes = 0;
        for (const std::string* text : briefings()) bytes += text->size();
        const std::size_t budget = std::max(std::min(bytes, briefing_budget_) / 3, smallest_context_budget);
        if (budget >= std::min(bytes, briefing_budget_)) return false;
        briefing_budget_ = budget;
        job_.session.change([&](AgentLog& log) {
            auto [briefing, given] = brief_within(log.state(), {standing_, budget}, log.reader());
            short_briefing_ = read_briefing(briefing, standing_);
            if (!given) return;
            given->job_id = job_.turn.message_id;
            std::ignore = log.stage(RecordContext{{}, std::move(*given)});
        });
        use_short_briefing();
        return true;
    }

    ToolResult run_and_log(const ToolCall& call) {
        ToolReturned returned{job_.turn.message_id, writer_.reserve_part(), call.id, call.name};
        job_.session.change([&](AgentLog& log) {
            log.checkpoint();
            std::ignore = log.stage(RecordToolCall{{}, {returned.message_id, returned.part, call}});
        });

        const auto finish =
            start_tool(call, request_.tools,
                       {job_.session, job_.model, job_.stop, request_.observer, asked_again_, told_references_});
        job_.session.change([&](AgentLog& log) {
            const std::scoped_lock naming(job_.session.workspace().naming);
            const auto text = finish.and_then([&](const ToolFinish& finish_call) { return finish_call(log); });
            returned.output = text ? ToolOutput{*text, false} : ToolOutput{text.error().message, true};
            guard_.note(call, returned.output);
            std::ignore = log.stage(RecordToolResult{{}, returned});
            log.commit();
        });
        const bool ends_turn = call.name == Question::tool_name && !returned.output.is_error;
        asked_ = asked_ || ends_turn;
        return {returned.output, ends_turn};
    }

    const TurnJob& job_;
    StandingDecisions standing_;
    TurnRequest request_;
    ReplyWriter writer_;
    TurnGuard guard_;
    std::stop_source stop_driver_;  ///< For the job's stop, or at a limit.
    std::size_t step_ = 0;          ///< The index of the present model call's first part.
    std::size_t rounds_ = 0;
    std::size_t shortened_parts_ = 0;
    std::size_t briefing_budget_ = std::string::npos;
    std::optional<std::string> short_briefing_;
    std::set<std::string> asked_again_;
    std::set<std::string> told_references_;
    bool asked_ = false;
    std::exception_ptr failure_;
};

}  // namespace

Result<> run_chat_turn(const TurnJob& job) { return ChatTurn(job).run(); }

}  // namespace stemma
