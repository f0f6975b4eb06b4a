#include "cli/plan_wait.hpp"

#include <iostream>

#include <fmt/format.h>

#include "cli/claude_code_hook.hpp"
#include "cli/codex_hook.hpp"
#include "cli/document_input.hpp"
#include "disk/paths.hpp"
#include "export/escape.hpp"
#include "git/repository.hpp"
#include "system/detached.hpp"
#include "system/machine.hpp"
#include "system/process.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

enum WaitStatus : std::uint8_t { approved, changes_requested, wrong_call, no_answer };

/// Claude Code shows nothing that the hook prints, and not every terminal has notifications.
void show_in_browser(const Error& error) {
    std::error_code failure;
    const std::filesystem::path page =
        std::filesystem::temp_directory_path(failure) / ("stemma-" + random_uuid() + ".html");
    const std::string html = fmt::format(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=color-scheme content='light dark'>"
        "<title>Stemma</title><body style='font:1rem/1.5 system-ui;max-width:40rem;margin:4rem auto;padding:1rem'>"
        "<h1>The plan could not be opened</h1><p>{}<p>Nothing was approved. Claude Code is asking you in the terminal.",
        escape_markup(error.message));
    using std::filesystem::perms;
    if (!failure && !create_file(page, html, perms::owner_read | perms::owner_write)) open_in_browser(page);
}

/// An agent's `cwd` follows its `cd`, so the project is the folder in which it `started`, if that is known. A checkout
/// on the way up, such as a worktree, is a project of its own.
std::filesystem::path project_of_agent(const std::filesystem::path& cwd, const std::filesystem::path& started = {}) {
    std::error_code missing;
    std::filesystem::path here = std::filesystem::canonical(cwd, missing);
    if (missing) return cwd;
    if (holds_home(here)) return spare_project();
    const std::filesystem::path top = std::filesystem::canonical(started, missing);
    if (missing || !is_within(here.native(), top.native())) return here;
    for (std::filesystem::path folder = here; !holds_home(folder); folder = folder.parent_path()) {
        if (folder == top || has_git_entry(folder)) return folder;
    }
    return here;
}

struct PlanWait {
    const WaitFlags& flags;
    bool was_submitted = false;

    Result<PlanFeedback> ask(const SubmitPlan& plan) {
        auto client = AgentClient::connect(flags.agent);
        if (!client) return propagate(client);
        const auto receipt = client->submit(plan);
        if (!receipt) return propagate(receipt);
        was_submitted = true;
        exit_when_unread(no_answer);  // Otherwise the page would say that the agent still waits.
        std::cerr << "The plan waits for you at " << client->address_of(receipt->session_id, receipt->artifact_id)
                  << '\n';
        if (!flags.agent.local.no_open && !receipt->is_watched) client->open(receipt->session_id, receipt->artifact_id);
        const std::chrono::seconds timeout(flags.timeout_seconds);
        return client->await_answer(*receipt, timeout.count() == 0 ? std::nullopt : std::optional(timeout));
    }
};

}  // namespace

int wait_for_review(const std::string& file, WaitFlags flags) {
    const auto fail = [](const Error& error, WaitStatus status) {
        std::cerr << "stemma: " << error.message << '\n';
        return status;
    };
    std::error_code missing;
    const std::filesystem::path path = std::filesystem::weakly_canonical(file, missing);
    const auto text = read_document_input(file);
    if (!text) return fail(text.error(), wrong_call);
    if (flags.thread.empty() && file != "-") flags.thread = path.string();

    // Whoever goes by the exit status alone would go on with the file, so edits cannot come with an approval.
    const auto answer = PlanWait{flags}.ask({.text = *text, .thread = flags.thread, .waits = true});
    if (!answer) return fail(answer.error(), no_answer);
    std::cout << answer->feedback;
    return answer->status == PlanStatus::approved ? approved : changes_requested;
}

int run_claude_code_hook(WaitFlags flags) {
    PlanWait wait{flags};
    const auto ask = [&](const HookRequest& request) {
        flags.agent.name = "Claude Code";
        flags.agent.local.folder = project_of_agent(request.folder, environment_variable("CLAUDE_PROJECT_DIR"));
        return wait.ask({.text = request.plan, .thread = request.session_id, .takes_edits = true, .waits = true})
            .transform([&](const PlanFeedback& answer) { return hook_decision(request, answer); });
    };
    const auto decision = read_document_input("-").and_then(read_hook_request).and_then(ask);
    if (!decision) std::cerr << "stemma: " << decision.error().message << '\n';
    if (!decision && !wait.was_submitted && !flags.agent.local.no_open) show_in_browser(decision.error());
    std::cout << dump_json(decision ? *decision : hook_fallback(decision.error())) << '\n';
    return 0;
}

int run_codex_hook(WaitFlags flags) {
    const auto ask = [&](const HookRequest& request) -> Result<Json> {
        if (request.plan.empty()) return Json::object();
        flags.agent.name = "Codex";
        flags.agent.local.folder = project_of_agent(request.folder);
        // It implements the plan as it wrote it, so edits cannot come with an approval.
        return PlanWait{flags}
            .ask({.text = request.plan, .thread = request.session_id, .waits = true})
            .transform(codex_decision);
    };
    const auto decision = read_document_input("-").and_then(read_codex_request).and_then(ask);
    std::cout << dump_json(decision ? *decision : codex_fallback(decision.error())) << '\n';
    return 0;
}

}  // namespace stemma
