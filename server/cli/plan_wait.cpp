#include "cli/plan_wait.hpp"

#include <iostream>

#include "cli/claude_code_hook.hpp"
#include "cli/document_input.hpp"

namespace stemma {
namespace {

Result<PlanFeedback> ask_a_person(const SubmitPlan& plan, const WaitFlags& flags) {
    auto client = AgentClient::connect(flags.agent);
    if (!client) return propagate(client);
    const auto receipt = client->submit(plan);
    if (!receipt) return propagate(receipt);
    std::cerr << "The plan waits for you at " << client->address_of(receipt->session_id, receipt->artifact_id) << '\n';
    if (!flags.agent.local.no_open && !receipt->is_watched) client->open(receipt->session_id, receipt->artifact_id);
    const std::chrono::seconds timeout(flags.timeout_seconds);
    return client->await_answer(*receipt, timeout.count() == 0 ? std::nullopt : std::optional(timeout));
}

}  // namespace

int wait_for_review(const std::string& file, WaitFlags flags) {
    enum Status : std::uint8_t { approved, changes_requested, wrong_call, no_answer };
    const auto fail = [](const Error& error, Status status) {
        std::cerr << "stemma: " << error.message << '\n';
        return status;
    };
    std::error_code missing;
    const std::filesystem::path path = std::filesystem::weakly_canonical(file, missing);
    const auto text = read_document_input(file);
    if (!text) return fail(text.error(), wrong_call);
    if (flags.thread.empty() && file != "-") flags.thread = path.string();

    // Whoever goes by the exit status alone would go on with the file, so edits cannot come with an approval.
    const auto answer = ask_a_person({.text = *text, .thread = flags.thread, .waits = true}, flags);
    if (!answer) return fail(answer.error(), no_answer);
    std::cout << answer->feedback;
    return answer->status == PlanStatus::approved ? approved : changes_requested;
}

int run_claude_code_hook(WaitFlags flags) {
    const auto ask = [&](const HookRequest& request) {
        flags.agent.name = "Claude Code";
        flags.agent.local.folder = request.folder;
        return ask_a_person({.text = request.plan, .thread = request.session_id, .takes_edits = true, .waits = true},
                            flags)
            .transform([&](const PlanFeedback& answer) { return hook_decision(request, answer); });
    };
    const auto decision = read_document_input("-").and_then(read_hook_request).and_then(ask);
    if (!decision) std::cerr << "stemma: " << decision.error().message << '\n';
    std::cout << dump_json(decision ? *decision : hook_fallback(decision.error())) << '\n';
    return 0;
}

}  // namespace stemma
