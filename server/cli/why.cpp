#include "cli/why.hpp"

#include <iostream>

#include <fmt/format.h>

#include "cli/session_list.hpp"
#include "disk/paths.hpp"
#include "encoding/utf8.hpp"
#include "export/escape.hpp"
#include "provenance/code_mentions.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// A file as the shell would find it, from the project's root. Anything else stays as it is.
std::string name_in_project(const std::filesystem::path& root, const std::string& asked) {
    std::error_code failure;
    const std::filesystem::path file = std::filesystem::weakly_canonical(asked, failure);
    const bool is_inside = !failure && file != root && is_within(file.native(), root.native());
    return is_inside ? file.lexically_relative(root).string() : asked;
}

void print_address(const Json& item) {
    if (item.contains("address")) std::cout << "  " << text_member(item, "address") << '\n';
}

void print_mentioning_design(const Json& design) {
    const std::string path = printable(text_member(design, "path"));
    std::cout << printable(text_member(design, "title")) << (path.empty() ? "" : "  (" + path + ')') << '\n';
    const Json& mentions = member(design, "mentions");
    std::int64_t last_line = 0;
    for (const Json& mention : mentions) {
        const auto line = static_cast<std::int64_t>(count_member(mention, "line"));
        if (std::exchange(last_line, line) != line)
            std::cout << fmt::format("  line {}: {}\n", line, printable(text_member(mention, "sentence")));
    }
    if (const auto rest = static_cast<std::size_t>(count_member(design, "count")) - mentions.size(); rest > 0)
        std::cout << fmt::format("  and {} more\n", rest);
    print_address(design);
}

void print_mentioning_decision(const Json& json) {
    const auto decision = or_throw(read_fields<StandingDecision>(json));
    std::cout << fmt::format("{}{}: {}\n  from {}\n", name_of(decision.kind),
                             decision.superseded_by ? ", superseded" : "", printable(one_line(decision.text)),
                             printable(source_of(decision)));
    print_address(json);
}

}  // namespace

Json ask_code_mentions(AgentClient& relay, const CodeName& name) {
    Json found = or_throw(
        relay.call(fmt::format("/api/profiles/{}/why?name={}", relay.project_id(), percent_encode(name.text(), ""))));
    for (const char* list : {"designs", "decisions"}) {
        for (Json& each : found[list]) {
            const SessionId session_id = text_member(each, "session_id");
            if (!session_id.empty()) each["address"] = relay.address_of(session_id, text_member(each, "artifact_id"));
        }
    }
    return found;
}

void print_code_mentions(const AgentFlags& flags, const std::string& asked, bool as_json) {
    AgentFlags project = flags;
    const auto known = flags.relay.empty() ? known_project(flags.local) : std::nullopt;
    project.local.folder = known.value_or(flags.local.project_folder());
    const CodeName name = or_throw(CodeName::read(repair_utf8(name_in_project(project.local.folder, asked))));
    Json found;
    if (known || !flags.relay.empty()) {
        AgentClient relay = or_throw(AgentClient::connect(project));
        found = ask_code_mentions(relay, name);
    } else {
        // A look at a folder does not make it a project.
        found = write_fields(mentions_in_folder(name, project.local.folder, project.local.private_paths({})));
    }
    if (as_json) {
        std::cout << dump_json(found) << '\n';
        return;
    }
    for (const Json& design : member(found, "designs")) print_mentioning_design(design);
    for (const Json& decision : member(found, "decisions")) print_mentioning_decision(decision);
    if (member(found, "designs").empty() && member(found, "decisions").empty())
        std::cout << "No design or decision names " << printable(name.text()) << ".\n";
    if (member(found, "more") == true) std::cout << "There are more. Name a narrower path or a symbol.\n";
}

}  // namespace stemma
