#include "agent/review/implementation.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "agent/playbook.hpp"
#include "agent/review/inquiry.hpp"
#include "agent/review/material.hpp"
#include "base/find.hpp"
#include "disk/paths.hpp"
#include "gate/deviation_answer.hpp"
#include "references/notation.hpp"
#include "references/status.hpp"
#include "text/line_diff.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_listed_bytes = 4000;

class ImplementationReviewer {
public:
    ImplementationReviewer(const HandedOffDesign& design, const ReviewMeans& means, ReferenceBase now, Changes changes)
        : design_(design), means_(means), now_(std::move(now)), changes_(std::move(changes)), inquiry_(means) {
        std::erase_if(changes_.files, [&](const ChangedText& file) {
            return file.path == design.document.path || (!design.folder.empty() && is_within(file.path, design.folder));
        });
        // The files that the design names come first, and prose last.
        std::ranges::stable_sort(changes_.files, {}, [&](const ChangedText& file) {
            return std::pair(is_prose_name(file.path), !is_cited(file.path));
        });
        for (const ChangedText& file : changes_.files)
            patches_.push_back({"changes", "", {file.path}, heading_of(file) + line_diff(file.before, file.after)});
        if (changes_.base.empty()) patches_ = gather_excerpts(now_.references, design.document.text, means);
    }

    Result<ImplementationFindings> review() {
        ImplementationCheck check{
            .base = changes_.base, .commit = now_.commit, .changed_files = changes_.files.size() + changes_.unread};
        if (!changes_.base.empty() && check.changed_files == 0) return ImplementationFindings{check};
        Result<DeviationAnswer> answer = refuse(ErrorCode::context_full);
        for (const Room& room : shrinking_rooms) {
            if (room.code_bytes == 0) break;
            const ShownCode shown = fit_excerpts(patches_, room.code_bytes);
            check.files_left_out = changes_.base.empty() ? 0 : shown.left_out + changes_.unread;
            answer = ask(shown, room);
            if (answer || !inquiry_.was_too_long()) break;
        }
        if (!answer) return propagate(answer);
        check.summary = std::move(answer->summary);
        verify(answer->reports);
        return ImplementationFindings{std::move(check), std::move(answer->reports)};
    }

private:
    [[nodiscard]] bool is_cited(const std::string& path) const {
        return std::ranges::any_of(now_.references, [&](const ResolvedReference& each) {
            return std::ranges::contains(each.targets, path, &ReferenceTarget::path);
        });
    }

    static std::string heading_of(const ChangedText& file) {
        return fmt::format("{}{}:\n", file.path,
                           file.before.empty()  ? ", added"
                           : file.after.empty() ? ", removed"
                                                : "");
    }

    [[nodiscard]] std::string prompt_with(const ShownCode& shown, const ReviewContext& context,
                                          std::size_t max_list_bytes) const {
        std::string names;
        for (const ChangedText& file : changes_.files) {
            if (shown.left_out > 0 && names.size() < max_list_bytes) names += fmt::format("- {}\n", file.path);
        }
        std::string references;
        for (const ResolvedReference& each : now_.references) {
            if (each.status != ReferenceStatus::found && references.size() < max_list_bytes)
                references += fmt::format("- {}\n", one_line(describe(each)));
        }
        std::string known;
        for (const Deviation& each : design_.known) {
            if (!each.is_replaced_by_a_check() && known.size() < max_list_bytes)
                known += fmt::format("- {}\n", one_line(each.description));
        }
        return context.background + tagged("design", design_.document.text) + context.decisions +
               tagged("names_in_the_design", references) + tagged("changed_files", names) + shown.text +
               explained(tagged("known_deviations", known), "check_implementation_known.md");
    }

    Result<DeviationAnswer> ask(const ShownCode& shown, const Room& room) {
        CompletionRequest request{
            std::string(prompt("check_implementation.md")),
            prompt_with(shown, review_context(design_.context, design_.decisions, room.code_bytes),
                        std::min(max_listed_bytes, room.code_bytes / 4)),
            deviations_schema()};
        for (int attempt = 0; attempt < 2; ++attempt) {
            const auto reply = inquiry_.ask(request, shown.paths, room.has_tools && attempt == 0);
            if (!reply) return propagate(reply);
            if (auto answer = read_deviations(*reply)) return std::move(*answer);
            request.prompt += prompt("check_implementation_again.md");
        }
        return refuse(ErrorCode::unreadable_reply);
    }

    /// Code that was removed is quoted from the base, and so has no line.
    void verify(std::vector<DeviationReport>& reports) const {
        EvidenceVerifier now(means_.sources(design_.document.path));
        EvidenceVerifier before([&](const std::string& path) {
            const ChangedText* file = find_by(changes_.files, path, &ChangedText::path);
            return file == nullptr ? std::nullopt : std::optional(file->before);
        });
        for (DeviationReport& report : reports) {
            verify_deviation(report, design_, now);
            for (Evidence& evidence : report.code) {
                if (evidence.verified) continue;
                before.verify(evidence);
                evidence.line.reset();
            }
        }
    }

    const HandedOffDesign& design_;
    const ReviewMeans& means_;
    ReferenceBase now_;
    Changes changes_;
    Inquiry inquiry_;
    std::vector<Excerpt> patches_;
};

}  // namespace

void verify_deviation(DeviationReport& report, const HandedOffDesign& design, EvidenceVerifier& code) {
    report.code = as_claimed(std::move(report.code));
    for (Evidence& evidence : report.code) code.verify(evidence);
    report.design = as_claimed({{design.document.path, report.design.quote}}).at(0);
    EvidenceVerifier([&](const std::string& /*path*/) { return design.document.text; }).verify(report.design);
    if (report.design.verified) return;
    EvidenceVerifier([&](const std::string& /*path*/) {
        return list_decisions(design.decisions);
    }).verify(report.design);
    report.design.line.reset();
}

Result<ImplementationFindings> check_implementation(const HandedOffDesign& design, const ReviewMeans& means) {
    if (!means.shows_code()) {
        return refuse(ErrorCode::not_allowed,
                      "No model may read this project's code. Turn on the tool read_file in Settings.");
    }
    means.on_progress({.step = ReviewProgress::Step::resolving});
    auto now = resolve_references(*means.resolver, design.document, means.options);
    if (!now) return propagate(now);
    auto changes = means.files.changes_since(design.document.base.value_or(ReferenceBase{}).commit, means.options.stop);
    if (!changes) return propagate(changes);
    return ImplementationReviewer(design, means, std::move(*now), std::move(*changes)).review();
}

}  // namespace stemma
