#include "agent/review/reviewer.hpp"

#include <ranges>

#include <spdlog/spdlog.h>

#include "agent/playbook.hpp"
#include "agent/review/inquiry.hpp"
#include "agent/review/material.hpp"
#include "agent/review/quotes.hpp"
#include "gate/parts.hpp"
#include "gate/reference_findings.hpp"
#include "gate/verdict.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_raw_reply_bytes = 8000;
constexpr std::size_t smallest_part_bytes = 1000;
constexpr std::size_t max_parts = 60;

class Reviewer {
public:
    Reviewer(const ReviewSubject& subject, const CodeCheck& checked, const ReviewMeans& means)
        : subject_(subject),
          checked_(checked),
          means_(means),
          inquiry_(means, subject.story.get()),
          material_(subject, checked,
                    inquiry_.offers_tools() && !subject.story
                        ? gather_excerpts(checked.references, subject.document.text, means)
                        : std::vector<Excerpt>()) {}

    ReviewOutcome review() {
        ReviewOutcome outcome = review_whole();
        if (outcome || !inquiry_.was_too_long()) return outcome;
        std::vector<Verdict> verdicts;
        outcome = review_in_parts(verdicts);
        if (outcome) return outcome;
        for (const Issue& issue : verdicts | std::views::transform(&Verdict::issues) | std::views::join) {
            if (issue.severity == Severity::blocker)
                outcome.error().reason.append("\nA part that was read has a blocker: ").append(issue.description);
        }
        // Some of it has not been read, so only a person can open the gate.
        outcome.error().reason.insert(0, "The document is too long for the reviewer, and could not be read in parts. ");
        outcome.error().keeps_closed = true;
        return outcome;
    }

    [[nodiscard]] std::vector<std::string> files() const { return inquiry_.files(); }

private:
    ReviewOutcome review_whole() {
        ReviewOutcome outcome;
        std::pair<std::string, bool> refused;
        for (const Room& room : shrinking_rooms) {
            const bool has_tools = room.has_tools && inquiry_.offers_tools();
            ReviewCall call = material_.whole(room.code_bytes, has_tools);
            if (std::pair(call.request.prompt, has_tools) == refused) continue;
            refused = {call.request.prompt, has_tools};
            outcome = ask(std::move(call), has_tools);
            if (outcome || !inquiry_.was_too_long()) break;
        }
        return outcome;
    }

    ReviewOutcome review_in_parts(std::vector<Verdict>& verdicts) {
        std::string_view rest = subject_.document.text;
        for (std::size_t part_bytes = std::max(smallest_part_bytes, rest.size() * 3 / 5); !rest.empty();) {
            if (verdicts.size() + (rest.size() / part_bytes) >= max_parts)
                return std::unexpected(ReviewFailure{"Choose a reviewer with a larger context, or skip the review."});
            const std::string_view part = first_part(rest, part_bytes);
            ReviewOutcome outcome = ask(material_.part(part));
            if (outcome) {
                verdicts.push_back(std::move(*outcome));
                rest.remove_prefix(part.size());
            } else if (inquiry_.was_too_long() && part.size() > smallest_part_bytes) {
                part_bytes = part.size() / 2;
            } else {
                return outcome;
            }
        }
        return ask(material_.overall(verdicts)).transform([&](Verdict overall) {
            verdicts.push_back(std::move(overall));
            return join_verdicts(verdicts);
        });
    }

    /// Asks once more for a reply that is no verdict, or a refusal without reasons.
    ReviewOutcome ask(ReviewCall call, bool has_tools = false) {
        std::optional<Verdict> refusal;
        ReviewFailure problem{"The reviewer was asked twice and gave no readable verdict."};
        for (int attempt = 0; attempt < 2; ++attempt) {
            const auto reply = inquiry_.ask(call.request, call.files, has_tools && attempt == 0);
            if (!reply) {
                auto begun = read_verdict(whole_characters(inquiry_.so_far(), max_raw_reply_bytes), checked_);
                if (begun && begun->is_bare_refusal) refusal = std::move(begun);
                problem.reason = reply.error().message;
                break;
            }
            auto verdict = read_verdict(*reply, checked_);
            if (verdict && !verdict->is_bare_refusal) return std::move(*verdict);
            call.request.prompt += prompt(verdict ? "review_reasons.md" : "review_again.md");
            problem.raw_reply = whole_characters(*reply, max_raw_reply_bytes);
            if (verdict) refusal = std::move(verdict);
        }
        if (refusal && !means_.options.stop.stop_requested()) return std::move(*refusal);
        return std::unexpected(std::move(problem));
    }

    const ReviewSubject& subject_;
    const CodeCheck& checked_;
    const ReviewMeans& means_;
    Inquiry inquiry_;
    ReviewMaterial material_;
};

/// Nothing if code was not to be checked, or could not be.
std::optional<CodeCheck> check_code(const ReviewSubject& subject, const ReviewMeans& means) {
    if (means.resolver == nullptr || subject.story) return std::nullopt;
    means.on_progress({.step = ReviewProgress::Step::resolving});
    auto base = resolve_references(*means.resolver, subject.document, means.options);
    if (!base) {
        spdlog::warn("a document's references could not be resolved: {}", base.error().message);
        return std::nullopt;
    }
    if (!means.shows_code()) drop_code(*base);
    return CodeCheck{std::move(*base), means.files.has_uncommitted_code(means.options.stop)};
}

std::shared_ptr<const StoryCheck> story_check(const Canon& story, std::vector<std::string> ids,
                                              const std::vector<Issue>& issues) {
    for (const Evidence& each : issues | std::views::transform(&Issue::evidence) | std::views::join) {
        if (each.verified && each.origin) ids.push_back(each.origin->id);
    }
    return std::make_shared<const StoryCheck>(story.check_of(ids));
}

}  // namespace

Result<ReferenceBase> resolve_references(const ReferenceResolver& resolver, const DocumentToCheck& document,
                                         const CheckOptions& options) {
    return resolver.check(std::span(&document, 1), options).transform([](CheckReport report) {
        return ReferenceBase{std::move(report.commit), distinct_claims(std::move(report.documents.front().references))};
    });
}

ReviewOutcome review_document(const ReviewSubject& subject, const ReviewMeans& means) {
    const std::optional<CodeCheck> found = check_code(subject, means);
    CodeCheck checked = found.value_or(CodeCheck{});
    ReviewOutcome outcome = std::unexpected(ReviewFailure{info_of(ErrorCode::no_model).english});
    if (means.driver) {
        Reviewer reviewer(subject, checked, means);
        outcome = reviewer.review();
        checked.files = reviewer.files();
    }
    if (outcome) {
        checked.judgements = answers_to(checked, outcome->judgements);
        verify_quotes(outcome->issues, subject, means);
        if (subject.story) outcome->story = story_check(*subject.story, checked.files, outcome->issues);
    }
    if (found)
        (outcome ? outcome->checked : outcome.error().checked) = std::make_shared<const CodeCheck>(std::move(checked));
    return outcome;
}

}  // namespace stemma
