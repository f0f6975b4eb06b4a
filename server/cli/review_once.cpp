#include "cli/review_once.hpp"

#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "agent/playbook.hpp"
#include "agent/review/reviewer.hpp"
#include "cli/command_model.hpp"
#include "cli/document_input.hpp"
#include "disk/paths.hpp"
#include "encoding/utf8.hpp"
#include "references/report.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"
#include "workspace/lone_project.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

enum class ReviewStatus : std::uint8_t { passed, blocked, wrong_call, not_reviewed };

/// As the shell would find the file, unless only the project has it.
DocumentToCheck read_reviewed(const std::string& file, const fs::path& root, const Limits& limits) {
    const fs::path path = fs::weakly_canonical(fs::exists(file) ? fs::absolute(file) : root / file);
    const std::string text = normalize_text(or_throw(read_document_input(file == "-" ? file : path.native())));
    if (const auto fits = limits.check_document({"Document", text}); !fits)
        throw std::runtime_error(fits.error().message);
    const bool has_name = file != "-" && is_within(path.native(), root.native());
    return {has_name ? path.lexically_relative(root).native() : "", text};
}

std::string finding_as_text(const Issue& issue) {
    std::string text = fmt::format("{}: {}", name_of(issue.severity), printable(one_line(issue.description)));
    if (!is_blank(issue.location)) text += fmt::format(" ({})", printable(one_line(issue.location)));
    for (const Evidence& each : issue.evidence) {
        text +=
            fmt::format("\n    {}{}: {}", printable(each.path),
                        each.line ? fmt::format(":{}", *each.line) : std::string(each.verified ? "" : " (unverified)"),
                        printable(one_line(each.quote)));
    }
    return text + '\n';
}

std::string gate_as_text(const Gate& gate) {
    std::string text;
    for (const Issue& issue : gate.issues) text += finding_as_text(issue);
    if (!is_blank(gate.summary)) text += printable(one_line(gate.summary)) + '\n';
    const bool is_checked = gate.checked && !gate.checked->is_empty();
    return fmt::format("{}{}. {}.\n", text,
                       gate.state == GateState::passed    ? "Passed"
                       : gate.state == GateState::blocked ? "Blocked"
                                                          : "Not reviewed",
                       is_checked ? fmt::format("{} against {}",
                                                gate.failure.empty() ? "Reviewed" : "Only the references were checked,",
                                                spell_check(*gate.checked))
                                  : "Code not checked");
}

/// `checked` still has the suggestions, which a gate does not keep.
Json gate_as_json(const Gate& gate, const CodeCheck& checked) {
    Json references = member(document_json({.references = checked.references}), "references");
    for (std::size_t at = 0; at < checked.references.size(); ++at) {
        if (const JudgedReference* judged = checked.judgement_of(checked.references[at]))
            references[at]["is"] = name_of(judged->judgement);
    }
    return {{"state", name_of(gate.state)}, {"issues", write_fields(gate.issues)},
            {"summary", gate.summary},      {"references", std::move(references)},
            {"failure", gate.failure},      {"commit", checked.commit},
            {"dirty", checked.is_dirty},    {"files", checked.files}};
}

void tell_progress(const ReviewProgress& progress) {
    if (progress.subject.empty() || isatty(STDERR_FILENO) == 0) return;
    const bool is_search = progress.step == ReviewProgress::Step::searching;
    std::cerr << (is_search ? "Searching for " : "Reading ") << printable(progress.subject) << '\n';
}

ReviewStatus review_and_report(const ReviewFlags& flags, const ServeFlags& relay) {
    const fs::path root = fs::canonical(relay.folder.empty() ? "." : relay.folder);
    const CommandModel model(relay, root);
    const std::vector<fs::path> off_limits = relay.private_paths(model.config());
    const LoneProject project(root, off_limits, model.project_settings());
    const ReferenceResolver resolver(root, off_limits);
    const Playbook playbook = or_throw(find_playbook(project, "design"));

    const DocumentToCheck document = read_reviewed(flags.file, root, model.config().limits);
    const DocType type = from_name<DocType>(flags.type).value_or(document_type('/' + document.path));
    const ReviewMeans means{.driver = model.driver().value_or(nullptr),
                            .files = project.files.with_documents({document.path}),
                            .resolver = &resolver,
                            .tools = enabled_tools(playbook, project),
                            .limits = model.config().limits,
                            .on_progress = tell_progress};
    ReviewOutcome outcome = review_document({document, playbook.checklist_for(type)}, means);
    if (!outcome && !model.driver()) outcome.error().reason = model.driver().error().message;

    const Gate gate = outcome ? after_verdict({}, *outcome) : after_failed_review({}, outcome.error());
    const auto& checked = outcome ? outcome->checked : outcome.error().checked;
    if (!outcome) std::cerr << "stemma: " << printable(one_line(gate.failure)) << '\n';
    std::cout << (flags.format == "json" ? dump_json(gate_as_json(gate, checked ? *checked : CodeCheck{})) + '\n'
                                         : gate_as_text(gate));
    if (gate.state == GateState::passed) return ReviewStatus::passed;
    return gate.state == GateState::blocked ? ReviewStatus::blocked : ReviewStatus::not_reviewed;
}

}  // namespace

int review_once(const ReviewFlags& flags, const ServeFlags& relay) {
    try {
        return std::to_underlying(review_and_report(flags, relay));
    } catch (const std::exception& failure) {
        std::cerr << "stemma: " << failure.what() << '\n';
        return std::to_underlying(ReviewStatus::wrong_call);
    }
}

}  // namespace stemma
