#pragma once

#include <deque>
#include <map>

#include <gmock/gmock.h>

#include "agent/memory_log.hpp"
#include "agent/turns/turn.hpp"
#include "drivers/tool_loop.hpp"
#include "server/workspace/project.hpp"
#include "workspace/lone_project.hpp"

namespace stemma {

/// Answers with what the test has queued, and keeps what it was asked.
class ScriptedDriver final : public Driver {
public:
    Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) override {
        turns.push_back(request);
        return run_tool_loop(request, listener, stop, [&](const std::vector<ChatMessage>& /*history*/) {
            Result<Step> step = next_of(steps);
            if (step) listener.add_text(step->text);
            return step;
        });
    }
    Result<std::string> complete(const CompletionRequest& request, std::stop_token /*stop*/) override {
        const std::scoped_lock lock(mutex_);
        completions.push_back(request);
        request.observer.used({.input = 10, .output = 5});
        return next_of(answers);
    }
    Result<> check(std::stop_token /*stop*/) override { return {}; }
    Result<std::vector<std::string>> list_models(std::stop_token /*stop*/) override { return {}; }

    std::deque<Result<Step>> steps;
    std::deque<Result<std::string>> answers;
    std::vector<TurnRequest> turns;
    std::vector<CompletionRequest> completions;

private:
    template <typename T>
    static Result<T> next_of(std::deque<Result<T>>& script) {
        if (script.empty()) {
            ADD_FAILURE() << "The model was called more often than the test expects.";
            return refuse(ErrorCode::internal);
        }
        Result<T> next = std::move(script.front());
        script.pop_front();
        return next;
    }

    std::mutex mutex_;
};

/// It starts no job and writes no file: the test runs each job itself.
class FakeSession final : public AgentSession {
public:
    explicit FakeSession(const std::filesystem::path& root) : project(root, {}), resolver_(root) {}

    void change(const std::function<void(AgentLog&)>& change) override {
        const std::scoped_lock lock(mutex_);
        change(log);
    }
    void end_job(const CommandPayload& request) override {
        change([&](AgentLog& locked) { EXPECT_EQ(error_message_of(locked.stage(request)), "no error"); });
    }
    [[nodiscard]] std::stop_source stop_source_of(const TaskId& /*task_id*/) override { return {}; }
    [[nodiscard]] const Workspace& workspace() const override { return project; }
    [[nodiscard]] const ReferenceResolver& resolver() const override { return resolver_; }
    void sync_files() override {}
    [[nodiscard]] StandingDecisions standing_decisions() override { return standing; }
    [[nodiscard]] Result<std::string> authorize(const AnyId& /*job_id*/) override { return requester; }
    [[nodiscard]] Result<Model> model(const std::string& name) const override {
        return Model{driver, name.empty() ? "scripted" : name};
    }
    void charge(const std::string& name, const Usage& usage) override { charged[name] += usage.total(); }
    [[nodiscard]] std::optional<Error> storage_error(const std::exception& /*failure*/) const override { return {}; }

    MemoryLog log;
    LoneProject project;
    StandingDecisions standing;
    std::shared_ptr<ScriptedDriver> driver = std::make_shared<ScriptedDriver>();
    Result<std::string> requester = "ada";
    std::map<std::string, std::uint64_t> charged;

private:
    LockedLog lock_log() override { return {std::unique_lock(mutex_), log}; }

    ReferenceResolver resolver_;
    std::mutex mutex_;
};

class AgentTest : public ProjectTest {
protected:
    AgentTest() { submit(CreateSession{.topic = "Tide alerts"}); }

    void submit(CommandPayload request) {
        EXPECT_EQ(error_message_of(session.log.stage(std::move(request), {ActorKind::person, "ada"})), "no error");
    }

    /// Sends the command, and runs the turn that it starts.
    ReplyEnded take_turn(CommandPayload request) {
        submit(std::move(request));
        run_turn(session, state.last_turn.value().message_id, {});
        return std::get<ReplyEnded>(session.log.reader()(state.messages.back().seq).payload);
    }

    ReplyEnded exchange(std::string message, std::string reply) {
        model.steps.emplace_back(Step{.text = std::move(reply)});
        return take_turn(SendMessage{.content = std::move(message)});
    }

    const Document& add_document(std::string body) {
        submit(AddDocument{
            .title = "Alerts", .body = std::move(body), .doc_type = DocType::design, .path = "docs/alerts.md"});
        return state.documents.back();
    }

    FakeSession session{root};
    const SessionState& state = session.log.state();
    ScriptedDriver& model = *session.driver;
};

}  // namespace stemma
