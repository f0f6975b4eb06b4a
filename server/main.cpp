#include <iostream>
#include <ranges>

#include <CLI/CLI.hpp>
#include <sodium.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "cli/check.hpp"
#include "cli/commands.hpp"
#include "cli/connect/connect.hpp"
#include "cli/eval.hpp"
#include "cli/mcp/server.hpp"
#include "cli/plan_wait.hpp"
#include "cli/review_once.hpp"
#include "cli/session_list.hpp"
#include "cli/why.hpp"

namespace {

void add_data_option(CLI::App& command, std::filesystem::path& folder) {
    command.add_option("--data", folder, "The relay's data folder (default: yours)");
}

CLI::Option* add_format_option(CLI::App& command, std::string& format) {
    return command.add_option("--format", format, "text (default) or json")
        ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case));
}

void add_model_options(CLI::App& command, stemma::ServeFlags& flags) {
    command.add_option("--config", flags.config, "A TOML file (default: config.toml in the data folder)")
        ->check(CLI::ExistingFile);
    command.add_option("--driver", flags.driver, "How to reach a model: local, claude-cli, anthropic or openai");
    command.add_option("--model", flags.model, "The model's name");
    command.add_option("--base-url", flags.base_url, "The server's address; for openai it ends in /v1");
}

void add_serve_options(CLI::App& command, stemma::ServeFlags& flags) {
    command.add_option("DIR", flags.folder, "The project's folder (default: the current one)")
        ->check(CLI::ExistingDirectory);
    command.add_option("--host", flags.host, "The address to listen on (default: 127.0.0.1)");
    command.add_option("--port", flags.port, "The port (default: 4747; 0 picks a free one)");
    command.add_option("--data", flags.data, "Where the database and the token are kept (default: your data folder)");
    add_model_options(command, flags);
}

void add_check_options(CLI::App& command, stemma::CheckFlags& flags) {
    command.add_option("FILE", flags.files, "Markdown files or folders (default: all markdown in docs)");
    command.add_option("--root", flags.root, "The project's folder (default: the current one)");
    command.add_option("--since", flags.since, "Compare with this commit, and not with each document's last one");
    command.add_flag("--strict", flags.strict, "Also fail on a name that is absent, or not as the document says");
    command.add_option("--format", flags.format, "text (default), json, github or sarif");
}

void add_eval_options(CLI::App& command, stemma::EvalFlags& flags) {
    command.add_option("--cases", flags.cases, "A folder of your own cases (default: those that are built in)")
        ->check(CLI::ExistingDirectory);
    add_format_option(command, flags.format);
    command.add_flag("--no-evidence", flags.no_evidence, "Give the reviewer no references, code or tools");
    command.add_flag("--short", flags.is_short, "Only the few reviews that Settings makes");
    command
        .add_option("--root", flags.relay.folder, "The project whose reviewer is scored (default: the current folder)")
        ->check(CLI::ExistingDirectory);
    add_data_option(command, flags.relay.data);
    add_model_options(command, flags.relay);
}

void add_relay_options(CLI::App& command, stemma::AgentFlags& flags) {
    add_data_option(command, flags.local.data);
    command.add_option("--relay", flags.relay, "A hosted relay's address. STEMMA_TOKEN holds an agent's token");
    command.add_flag("--no-open", flags.local.no_open, "Do not open a browser");
}

void add_wait_options(CLI::App& command, stemma::WaitFlags& flags) {
    add_relay_options(command, flags.agent);
    command.add_option("--timeout", flags.timeout_seconds, "Give up after this many seconds (default: never)");
}

void add_project_options(CLI::App& command, stemma::AgentFlags& flags) {
    command.add_option("--root", flags.local.folder, "The project's folder (default: the current one)")
        ->check(CLI::ExistingDirectory);
    add_relay_options(command, flags);
}

void add_user_commands(CLI::App& user, stemma::UserFlags& flags) {
    using enum stemma::UserFlags::Verb;
    user.require_subcommand(1)->fallthrough();
    add_data_option(user, flags.relay.data);
    user.add_option("--config", flags.relay.config, "Its TOML file, if no relay is running")->check(CLI::ExistingFile);
    const auto add = [&](const char* name, stemma::UserFlags::Verb verb, const char* description) {
        CLI::App* command = user.add_subcommand(name, description)->callback([&flags, verb] { flags.verb = verb; });
        if (verb != list) command->add_option("NAME", flags.name)->required();
        if (verb == invite || verb == grant || verb == revoke)
            command->add_option("--project", flags.relay.folder, "The project's folder (default: the one served last)")
                ->check(CLI::ExistingDirectory);
        if (verb == invite || verb == grant)
            command->add_option("ROLE,--role", flags.role, "viewer, commenter, editor (default) or owner");
        return command;
    };
    add("list", list, "Show the accounts, their projects and what they have used");
    add("invite", invite, "Make an account in a project, and print the link at which its password is set")
        ->alias("add");
    add("reset", reset, "Print a link at which a new password is set");
    add("grant", grant, "Give someone a role in a project");
    add("revoke", revoke, "Take someone out of a project");
    add("budget", budget, "Set someone's tokens a day")
        ->add_option("TOKENS", flags.tokens_per_day, "0 is no limit (default: limits.tokens_per_day)");
    add("sign-out", sign_out, "End all of someone's sign-ins, tokens and links");
    add("remove", remove, "Close an account. What they wrote stays");
}

int run_hook(std::string_view agent, const stemma::WaitFlags& flags) {
    return agent == "codex" ? stemma::run_codex_hook(flags) : stemma::run_claude_code_hook(flags);
}

}  // namespace

int main(int argc, char** argv) {
    CLI::App app("Stemma: talk an idea through with a model that reads your repository.", "stemma");
    app.set_version_flag("--version", STEMMA_VERSION);
    app.require_subcommand(1);

    stemma::ServeFlags flags;
    CLI::App& serve = *app.add_subcommand("serve", "Serve a project's folder and open the app");
    add_serve_options(serve, flags);
    serve.add_flag("--no-open", flags.no_open, "Do not open a browser");
    CLI::App& doctor = *app.add_subcommand("doctor", "Say what would keep `serve` from working, and the cure");
    add_serve_options(doctor, flags);

    stemma::CheckFlags checked;
    CLI::App& check = *app.add_subcommand("check", "Check the paths and names in documents against the code");
    add_check_options(check, checked);

    stemma::WaitFlags waiting;
    CLI::App& hook = *app.add_subcommand("hook", "Put a coding agent's plan before a person, as that agent's hook");
    std::string hooked;
    hook.add_option("AGENT", hooked)->required()->check(CLI::IsMember({"claude-code", "codex"}));
    add_wait_options(hook, waiting);

    stemma::ReviewFlags reviewed;
    CLI::App& review = *app.add_subcommand("review", "Have a document reviewed");
    review.add_option("FILE", reviewed.file, "A markdown file, or - for standard input")->required();
    review.add_option("--root", waiting.agent.local.folder, "The project's folder (default: the current one)")
        ->check(CLI::ExistingDirectory);
    add_model_options(review, waiting.agent.local);
    review.add_option("--type", reviewed.type, "Whose checklist it is judged by (default: as its name suggests)")
        ->transform(
            CLI::IsMember(std::ranges::to<std::vector<std::string>>(names_of(stemma::DocType{})), CLI::ignore_case));
    CLI::Option* format = add_format_option(review, reviewed.format);
    CLI::Option* wait =
        review.add_flag("--wait", "Open it in the app, wait for a person, and print their feedback")->excludes(format);
    review.add_option("--thread", waiting.thread, "Rounds with one KEY are one document (default: the file's path)");
    review.add_option("--agent", waiting.agent.name, "The name under which people see the agent");
    add_wait_options(review, waiting);
    for (const char* name : {"--thread", "--agent", "--relay", "--timeout"}) review.get_option(name)->needs(wait);

    stemma::EvalFlags scored;
    CLI::App& eval = *app.add_subcommand("eval", "Score the model as a reviewer and an editor");
    add_eval_options(eval, scored);

    stemma::ConnectFlags connected;
    CLI::App& connect = *app.add_subcommand("connect", "Set a coding agent up to bring its plans to Stemma");
    connect.add_option("AGENT", connected.agent)
        ->required()
        ->transform(CLI::IsMember({"claude-code", "codex", "opencode"}, CLI::ignore_case));
    connect.add_flag("--remove", connected.remove, "Take Stemma out of that agent's settings");
    add_relay_options(connect, connected.passed_on);

    stemma::AgentFlags project;
    CLI::App& mcp = *app.add_subcommand("mcp", "Serve a coding agent's tools on standard input and output");
    mcp.add_option("--agent", project.name, "The name under which people see the agent (default: its own)");
    std::string list_format;
    CLI::App& list = *app.add_subcommand("list", "List a project's sessions, with their gates and addresses");
    add_format_option(list, list_format);
    std::string opened;
    CLI::App& open = *app.add_subcommand("open", "Open a document, a session or the project in the app");
    open.add_option("FILE_OR_ID", opened, "A markdown file, or a session's id (default: the project)");
    std::string code_name;
    CLI::App& why = *app.add_subcommand("why", "List the designs and decisions that name a file or a symbol");
    why.add_option("NAME", code_name, "Such as src/booking.py, src/ or Client.send")->required();
    add_format_option(why, list_format);
    for (CLI::App* each : {&mcp, &list, &open, &why}) add_project_options(*each, project);

    stemma::ImportFlags imported;
    CLI::App& importing = *app.add_subcommand("import", "Import sessions, chat exports and markdown files");
    importing
        .add_option("FILE", imported.files,
                    "Stemma JSON, a ChatGPT or Claude.ai export, Word, markdown, or a script-writer graph")
        ->required()
        ->check(CLI::ExistingFile);
    add_data_option(importing, imported.data);
    importing.add_option("--project", imported.project, "The project's folder (default: the one served last)")
        ->check(CLI::ExistingDirectory);
    importing.add_option("--config", imported.config, "A TOML file with limits, if no relay is running")
        ->check(CLI::ExistingFile);
    importing.add_flag("--manuscript", imported.as_manuscript,
                       "Cut markdown and plain text into chapters, as Word files are");
    importing.add_flag("--json", imported.json, "Print the report as JSON");

    stemma::ExportFlags wanted;
    CLI::App& exporting = *app.add_subcommand("export", "Write a session to standard output or to a file");
    exporting.add_option("ID", wanted.session, "The session's id, or its address in the app")->required();
    exporting.add_option("--format", wanted.format, "json, markdown, html or docx; svg or mermaid for the map")
        ->required();
    exporting.add_option("--part", wanted.part,
                         "For markdown and docx: session (default), ideas, manuscript, document, or its id. "
                         "For the map: steps");
    exporting.add_option(
        "--include", wanted.include,
        "For html, with commas between: attachments, reasoning, tools, hidden_ideas, reviews, quoted_code");
    exporting.add_option("-o,--output", wanted.output, "A file, or a folder to put it in");
    add_data_option(exporting, wanted.data);

    stemma::UserFlags about;
    CLI::App& user = *app.add_subcommand("user", "Manage the people who share a relay");
    add_user_commands(user, about);

    stemma::BackupFlags copy;
    CLI::App& backup = *app.add_subcommand("backup", "Copy the database and the settings to a new file");
    backup.add_option("FILE", copy.file, "The file to make")->required();
    backup.add_option("--config", copy.config, "The relay's TOML file, if it is not in the data folder")
        ->check(CLI::ExistingFile);
    CLI::App& restore = *app.add_subcommand("restore", "Put a backup in the database's place, and keep the old one");
    restore.add_option("FILE", copy.file, "A backup or a snapshot")->required()->check(CLI::ExistingFile);
    for (CLI::App* each : {&backup, &restore}) add_data_option(*each, copy.data);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& wrong_call) {
        return app.exit(wrong_call) == 0 ? 0 : 2;
    }

    try {
        if (sodium_init() < 0) throw std::runtime_error("This system offers no source of random numbers.");
        // Standard output carries the one line that says that the relay is ready.
        spdlog::set_default_logger(spdlog::stderr_color_mt("stemma"));
        if (importing) return stemma::import_files(imported) ? 0 : 1;
        if (check) return stemma::run_check(checked, STEMMA_VERSION);
        if (hook) return run_hook(hooked, waiting);
        if (review && *wait) return stemma::wait_for_review(reviewed.file, waiting);
        if (review) return stemma::review_once(reviewed, waiting.agent.local);
        if (eval) return stemma::run_eval(scored);
        if (doctor) return stemma::run_doctor(flags) ? 0 : 1;
        if (serve) stemma::serve(flags);
        if (connect) stemma::run_connect(connected);
        if (mcp) stemma::run_mcp_server(project);
        if (list) stemma::list_project_sessions(project, list_format == "json");
        if (open) stemma::open_in_app(project, opened);
        if (why) stemma::print_code_mentions(project, code_name, list_format == "json");
        if (user) stemma::run_user_command(about);
        if (backup) stemma::run_backup(copy);
        if (restore) stemma::run_restore(copy);
        if (exporting) stemma::run_export(wanted);
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << "stemma: " << failure.what() << '\n';
        return 1;
    }
}
