#include "agent/review/quotes.hpp"

#include <algorithm>

#include "base/find.hpp"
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
            if (++quotes_ > EvidenceVerifier::max_quotes) return;
            subject_.story ? check_in_story(evidence) : check_in_project(evidence);
        }
        if (subject_.story) put_own_quote_first(issue);
        if (issue.severity == Severity::blocker && rests_on_invention(issue)) issue.severity = Severity::warning;
    }

private:
    static bool is_from(const Evidence& evidence, EvidenceOrigin::Kind kind) {
        return evidence.origin && evidence.origin->kind == kind;
    }
    static bool is_own(const Evidence& evidence) { return is_from(evidence, EvidenceOrigin::Kind::document); }

    /// A contradiction is nothing but its two sides. What is said of code may be true however badly it is quoted.
    [[nodiscard]] bool rests_on_invention(const Issue& issue) const {
        const auto is_decision = [](const Evidence& each) { return is_from(each, EvidenceOrigin::Kind::decision); };
        if (!subject_.story && std::ranges::none_of(issue.evidence, is_decision)) return false;
        const auto is_made_up = [&](bool own) {
            bool has_quote = false;
            for (const Evidence& each : issue.evidence) {
                if (is_own(each) != own || is_blank(each.quote)) continue;
                if (each.verified || is_in_source(each)) return false;
                has_quote = true;
            }
            return has_quote;
        };
        return is_made_up(true) || is_made_up(false);
    }

    /// A name or a colour is too slight to be verified, yet it was not made up.
    [[nodiscard]] bool is_in_source(const Evidence& evidence) const {
        const auto has_it = [quote = ascii_lower(trim(evidence.quote))](std::string_view text) {
            return ascii_lower(text).contains(quote);
        };
        if (!evidence.origin) return false;
        if (is_own(evidence)) return has_it(subject_.document.text);
        if (const StandingDecision* decision = find_by(subject_.standing, evidence.origin->id, &StandingDecision::id))
            return has_it(decision->text);
        return subject_.story && std::ranges::any_of(subject_.story->texts(), [&](const CanonText& each) {
                   return each.origin == evidence.origin && has_it(each.text);
               });
    }

    void check_in_project(Evidence& evidence) {
        if (is_blank(evidence.path)) {
            const CanonText reviewed{.path = subject_.document.path, .text = subject_.document.text};
            if (!find_in(reviewed, evidence) && !find_in_decisions(evidence)) attribute(evidence, reviewed);
            return;
        }
        files_.verify(evidence);
        if (!evidence.verified && !find_in_decisions(evidence)) attribute_to_decision(evidence);
    }

    /// If its path is a standing decision's source, or is worded like one.
    void attribute_to_decision(Evidence& evidence) const {
        const auto named = std::ranges::find_if(subject_.standing, [&](const StandingDecision& each) {
            return (!each.path.empty() && evidence.path.contains(each.path)) ||
                   (!each.topic.empty() &&
                    (evidence.path == each.topic || evidence.path.contains('"' + each.topic + '"')));
        });
        const std::string path = ascii_lower(evidence.path);
        if (named != subject_.standing.end()) {
            evidence.origin = {EvidenceOrigin::Kind::decision, named->id};
        } else if (path.starts_with("session ") || path.starts_with("from session ")) {
            evidence.origin = {EvidenceOrigin::Kind::decision, {}};
        }
    }

    void check_in_story(Evidence& evidence) {
        const Canon* story = subject_.story.get();
        if (is_blank(evidence.path) && find_in(story->reviewed(), evidence)) return;
        const std::vector<const CanonText*> meant = story->meant_by(evidence.path);
        const auto has_it = [&](const CanonText& each) { return find_in(each, evidence); };
        if (std::ranges::any_of(meant, [&](const CanonText* each) { return has_it(*each); })) return;
        if (find_in_decisions(evidence)) return;
        if (!meant.empty()) return attribute(evidence, *meant.front());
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
            evidence.line = 1 + count_line_breaks(std::string_view(source.text).substr(0, found->begin));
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
        std::vector<Evidence>& all = issue.evidence;
        const CanonText& reviewed = subject_.story->reviewed();
        if (!all.empty() && std::ranges::none_of(all, is_own) && !find_quote(reviewed.title, issue.location)) {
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
