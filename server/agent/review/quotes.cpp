#include "agent/review/quotes.hpp"

#include <algorithm>

#include "gate/quote.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Each reads the whole manuscript.
constexpr std::size_t max_wide_searches = 20;

class QuoteChecker {
public:
    QuoteChecker(const ReviewSubject& subject, const ReviewMeans& means)
        : subject_(subject), files_(means.sources(subject.document.path)) {}

    void check(Issue& issue) {
        for (Evidence& evidence : issue.evidence) {
            if (++quotes_ <= EvidenceVerifier::max_quotes) check(evidence);
        }
        if (subject_.story) put_own_quote_first(issue);
    }

private:
    void check(Evidence& evidence) {
        const Canon* story = subject_.story.get();
        if (story == nullptr) {
            files_.verify(evidence);
            if (evidence.verified || find_in_decisions(evidence) || !is_blank(evidence.path)) return;
            find_in({.path = subject_.document.path, .text = subject_.document.text}, evidence);
            return;
        }
        if (is_blank(evidence.path) && find_in(story->reviewed(), evidence)) return;
        const std::vector<const CanonText*> meant = story->meant_by(evidence.path);
        const auto has_it = [&](const CanonText& each) { return find_in(each, evidence); };
        if (std::ranges::any_of(meant, [&](const CanonText* each) { return has_it(*each); })) return;
        if (!meant.empty()) return attribute(evidence, *meant.front());
        if (find_in_decisions(evidence)) return;
        if (++wide_searches_ <= max_wide_searches && std::ranges::any_of(story->texts(), has_it)) return;
        if (is_blank(evidence.path)) attribute(evidence, story->reviewed());
    }

    static void attribute(Evidence& evidence, const CanonText& source) {
        evidence.origin = source.origin;
        evidence.path = source.path;
    }

    static bool find_in(const CanonText& source, Evidence& evidence) {
        const auto found = find_quote(source.text, evidence.quote);
        if (!found) return false;
        attribute(evidence, source);
        evidence.verified = true;
        if (source.origin.kind != EvidenceOrigin::Kind::card)
            evidence.line = 1 + std::ranges::count(std::string_view(source.text).substr(0, found->begin), '\n');
        return true;
    }

    bool find_in_decisions(Evidence& evidence) const {
        const auto has_it = [&](const DecisionId& id, const std::string& text, const std::string& line,
                                const std::string& source) {
            // A model may copy the whole line of the list, but the source's name alone proves nothing.
            const bool is_there = find_quote(text, evidence.quote) ||
                                  (find_quote(evidence.quote, text) && find_quote(line, evidence.quote));
            if (is_there) evidence = {source, evidence.quote, {}, true, {{EvidenceOrigin::Kind::decision, id}}};
            return is_there;
        };
        return std::ranges::any_of(subject_.standing,
                                   [&](const StandingDecision& each) {
                                       return has_it(each.id, each.text, line_of(each), source_of(each));
                                   }) ||
               std::ranges::any_of(subject_.decisions, [&](const Decision& each) {
                   return has_it(each.id, each.text, list_decisions({each}), "");
               });
    }

    /// A reviewer may give the words as the location, or twice.
    void put_own_quote_first(Issue& issue) const {
        const auto is_own = [](const Evidence& each) {
            return each.origin && each.origin->kind == EvidenceOrigin::Kind::document;
        };
        std::vector<Evidence>& all = issue.evidence;
        const CanonText& reviewed = subject_.story->reviewed();
        if (!all.empty() && std::ranges::none_of(all, is_own) && quotes_ <= EvidenceVerifier::max_quotes &&
            !find_quote(reviewed.title, issue.location)) {
            if (Evidence located{.quote = issue.location}; find_in(reviewed, located))
                all.push_back(std::move(located));
        }
        std::ranges::stable_partition(all, is_own);
        all.erase(std::ranges::unique(all).begin(), all.end());
    }

    const ReviewSubject& subject_;
    EvidenceVerifier files_;
    std::size_t quotes_ = 0;
    std::size_t wide_searches_ = 0;
};

}  // namespace

void verify_quotes(std::vector<Issue>& issues, const ReviewSubject& subject, const ReviewMeans& means) {
    QuoteChecker checker(subject, means);
    for (Issue& issue : issues) checker.check(issue);
}

}  // namespace stemma
