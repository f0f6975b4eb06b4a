#include "gate/gate.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/names.hpp"
#include "gate/reference_findings.hpp"

namespace stemma {
namespace {

/// The words about a reference change with the code, and with the reviewer's reason.
bool is_same_finding(const Issue& one, const Issue& other) {
    if (one.reference.empty() || other.reference.empty()) return one.description == other.description;
    return one.reference == other.reference;
}

std::size_t index_of_same(const std::vector<Issue>& issues, const Issue& issue) {
    const auto same = std::ranges::find_if(issues, [&](const Issue& each) { return is_same_finding(each, issue); });
    return static_cast<std::size_t>(same - issues.begin());
}

std::shared_ptr<const CodeCheck> for_the_log(CodeCheck checked) {
    drop_code(checked);
    return std::make_shared<const CodeCheck>(std::move(checked));
}

/// In place of code's earlier findings. What a reviewer found stays, since none has looked again.
void renew_code_findings(Gate& gate, const CodeCheck& checked) {
    std::vector<Issue> before = gate.issues;
    before.insert(before.end(), gate.earlier.begin(), gate.earlier.end());
    std::erase_if(gate.issues, [](const Issue& each) { return each.source == FindingSource::code; });
    const std::vector<Issue> kept = gate.issues;
    for (Issue& issue : reference_findings(checked)) {
        if (index_of_same(kept, issue) < kept.size()) continue;
        if (const std::size_t same = index_of_same(before, issue); same < before.size())
            issue.dismissal = before[same].dismissal;
        gate.issues.push_back(std::move(issue));
    }
    gate.checked = for_the_log(checked);
}

}  // namespace

const VersionId& judged_version(const Gate& gate) {
    return gate.issues.empty() || gate.issues.front().found_in.empty() ? gate.version_id : gate.issues.front().found_in;
}

bool has_blocker(const Gate& gate) { return std::ranges::any_of(gate.issues, &Issue::blocks); }

bool is_verdict(const Gate& gate) {
    return gate.state == GateState::blocked || gate.state == GateState::passed ||
           (gate.state == GateState::unavailable && !gate.issues.empty());
}

Gate with_known_blockers(Gate gate, const Gate& last_verdict) {
    if (gate.state == GateState::passed || !gate.issues.empty()) return gate;
    for (const Issue& issue : last_verdict.issues) {
        if (!issue.blocks()) continue;
        Issue& known = gate.issues.emplace_back(issue);
        known.remains = false;
        known.found_in = judged_version(last_verdict);
    }
    if (gate.state == GateState::unavailable && has_blocker(gate)) gate.state = GateState::blocked;
    return gate;
}

std::string list_findings(const std::vector<Issue>& issues) {
    std::string list;
    for (std::size_t number = 0; const Issue& issue : issues) {
        ++number;
        if (issue.source != FindingSource::model) continue;
        list += fmt::format("{}. {} ({}): {}\n", number, name_of(issue.severity), issue.location, issue.description);
    }
    return list;
}

bool is_open(const Gate& gate) {
    return gate.state == GateState::passed || gate.state == GateState::skipped || gate.state == GateState::unavailable;
}

Gate after_review_starts(Gate gate, ReviewId review_id, const Gate& last_verdict) {
    gate.earlier = last_verdict.issues;
    gate.earlier_version_id = judged_version(last_verdict);
    // A review that failed had no list of its own, so the dismissals in the one before it still stand.
    for (const Issue& issue : last_verdict.failure.empty() ? std::vector<Issue>() : last_verdict.earlier) {
        if (!issue.dismissal.empty() && !std::ranges::contains(gate.earlier, issue.description, &Issue::description))
            gate.earlier.push_back(issue);
    }
    gate.state = GateState::reviewing;
    gate.review_id = std::move(review_id);
    gate.failure.clear();
    gate.raw_reply.clear();
    return gate;
}

Gate after_verdict(Gate gate, Verdict verdict) {
    if (verdict.checked) std::ranges::move(reference_findings(*verdict.checked), std::back_inserter(verdict.issues));
    gate.checked = verdict.checked ? for_the_log(*verdict.checked) : nullptr;
    gate.story = std::move(verdict.story);
    std::vector<bool> still_found(gate.earlier.size());
    for (std::size_t i = 0; i < verdict.issues.size(); ++i) {
        Issue& issue = verdict.issues[i];
        std::size_t same = index_of_same(gate.earlier, issue);
        if (same == gate.earlier.size() && verdict.repeats.contains(i)) same = verdict.repeats[i];
        // A finding is repeated once at most, so one dismissal cannot cover two blockers.
        if (same >= gate.earlier.size() || still_found[same]) continue;
        if ((issue.source == FindingSource::model) != (gate.earlier[same].source == FindingSource::model)) continue;
        still_found[same] = true;
        issue.remains = true;
        issue.dismissal = gate.earlier[same].dismissal;
    }
    gate.fixed.clear();
    for (std::size_t i = 0; i < gate.earlier.size(); ++i) {
        if (!still_found[i]) gate.fixed.push_back(gate.earlier[i]);
    }
    gate.issues = std::move(verdict.issues);
    gate.summary = std::move(verdict.summary);
    gate.state = has_blocker(gate) ? GateState::blocked : GateState::passed;
    return gate;
}

Gate after_failed_review(Gate gate, ReviewFailure failure) {
    if (failure.checked && !failure.keeps_closed) renew_code_findings(gate, *failure.checked);
    if (!has_blocker(gate)) gate.story.reset();
    // Otherwise asking again until the reviewer stumbles would open a blocked gate.
    const GateState unjudged = failure.keeps_closed ? GateState::unreviewed : GateState::unavailable;
    gate.state = has_blocker(gate) ? GateState::blocked : unjudged;
    gate.failure = std::move(failure.reason);
    gate.raw_reply = std::move(failure.raw_reply);
    return gate;
}

std::optional<Gate> after_code_changed(Gate gate, std::span<const ResolvedReference> now) {
    if (!is_open(gate) || !gate.checked) return std::nullopt;
    const std::vector<std::string> gone = newly_gone(*gate.checked, now);
    if (gone.empty()) return std::nullopt;
    CodeCheck checked = *gate.checked;
    checked.gone_since.insert(checked.gone_since.end(), gone.begin(), gone.end());
    gate.checked = std::make_shared<const CodeCheck>(std::move(checked));
    gate.state = GateState::unreviewed;
    return gate;
}

Gate after_skip(Gate gate) {
    gate.state = GateState::skipped;
    return gate;
}

Gate after_dismissal(Gate gate, std::size_t issue, std::string reason) {
    gate.issues.at(issue).dismissal = std::move(reason);
    const Issue& dismissed = gate.issues[issue];
    const bool is_from_code_alone = dismissed.source == FindingSource::code && !gate.failure.empty();
    const bool was_reviewed = dismissed.found_in.empty() && !is_from_code_alone;
    if (!has_blocker(gate)) gate.state = was_reviewed ? GateState::passed : GateState::unavailable;
    return gate;
}

}  // namespace stemma
