#include <algorithm>
#include <chrono>
#include <map>

#include <fmt/format.h>

#include "base/names.hpp"
#include "encoding/utf8.hpp"
#include "handoff/external_call.hpp"
#include "system/child_process.hpp"
#include "system/jobs.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Values = std::map<std::string_view, std::string>;

// In one pass, so that a title which holds a placeholder stays as it is.
std::string expand_placeholders(std::string_view pattern, const Values& values) {
    std::string argument;
    while (!pattern.empty()) {
        const auto value =
            std::ranges::find_if(values, [&](const auto& each) { return pattern.starts_with(each.first); });
        argument += value == values.end() ? pattern.substr(0, 1) : std::string_view(value->second);
        pattern.remove_prefix(value == values.end() ? 1 : value->first.size());
    }
    return argument;
}

/// The end of what the program prints, until it exits, the time is up or it is stopped.
std::string watch(ChildProcess& child, Clock::time_point deadline, const std::stop_token& stop) {
    std::string output;
    const auto read = [&] {
        output += child.read(50ms);
        output.erase(0, output.size() - std::min(output.size(), max_output_bytes));
    };
    while (!child.has_exited() && !stop.stop_requested() && Clock::now() < deadline) {
        if (!child.has_input()) child.close_input();
        read();
        if (!child.has_output()) sleep_for(2ms, stop);  // With its pipes closed, reading no longer waits.
    }
    // A child of its own may hold the pipe open.
    for (const auto end = Clock::now() + 500ms; child.has_exited() && child.has_output() && Clock::now() < end;) read();
    return output;
}

}  // namespace

Result<std::vector<std::string>> command_line(const TargetConfig& target, const Package& package) {
    const Values values{{"{title}", package.handoff.issue.title},
                        {"{path}", package.source_path},
                        {"{sha256}", package.sha256},
                        {"{mode}", std::string(name_of(package.handoff.mode))},
                        {"{prompt}", agent_prompt(package)},
                        {"{workflow_id}", package.handoff.handoff_id}};
    std::vector<std::string> command;
    for (const std::string& pattern : target.command) {
        const std::string& argument = command.emplace_back(expand_placeholders(pattern, values));
        if (argument.starts_with('-') && !pattern.starts_with('-')) {
            return refuse(ErrorCode::looks_like_option,
                          fmt::format("{} would take `{}` for an option. Start it with something other than a hyphen.",
                                      target.name, excerpt(argument, 60)));
        }
    }
    return command;
}

CallOutcome run_program(const ProgramCall& call, const std::stop_token& stop) {
    const std::string& program = call.command.front();
    Environment environment = current_environment();
    for (const std::string& name : call.secret_variables) environment.erase(name);
    ChildProcess child;
    if (const auto failure = child.start(call.command, environment, call.folder)) {
        return {Error{
            ErrorCode::program_not_started,
            fmt::format("{} could not be started: {}. Check the relay's config file.", program, failure.message())}};
    }

    child.write(call.input);
    const std::string printed = watch(child, Clock::now() + std::chrono::seconds(call.timeout_seconds), stop);
    const bool has_exited = child.has_exited();
    const int status = child.finish(has_exited ? 200ms : 0ms);
    CallOutcome outcome{.output = repair_utf8(trim(fmt::format("{}\n{}", trim(printed), child.errors())))};
    if (!has_exited) {
        outcome.error =
            stop.stop_requested()
                ? left_in_doubt(ErrorCode::interrupted, info_of(ErrorCode::interrupted).english)
                : left_in_doubt(ErrorCode::timed_out, fmt::format("{} was ended after its `timeout_seconds`, {}.",
                                                                  program, call.timeout_seconds));
    } else if (status != 0) {
        const std::string said = excerpt(repair_utf8(child.errors()), 300);
        outcome.error = {ErrorCode::program_failed,
                         std::string(trim(fmt::format("{} ended with status {}. {}", program, status, said)))};
    }
    return outcome;
}

}  // namespace stemma
