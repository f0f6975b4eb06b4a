#include "eval/scoring.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma::eval {
namespace {

/// A shorter one, such as a heading, may be said again without being a quote.
constexpr std::size_t least_sentence_bytes = 20;

RE2::Options pattern_options() {
    RE2::Options options(RE2::Quiet);
    options.set_case_sensitive(false);
    return options;
}

std::string without_sentences_of(std::string_view source, std::string text) {
    for (const std::string_view each : split_sentences(source)) {
        const std::string_view sentence = trim(each);
        if (sentence.size() < least_sentence_bytes) continue;
        for (std::size_t at = 0; (at = text.find(sentence, at)) != std::string::npos;) text.erase(at, sentence.size());
    }
    return text;
}

Caught weight_of(const Issue& issue) { return issue.blocks() ? Caught::blocked : Caught::warned; }

/// "It contradicts her card" leaves the rest to the quote.
bool quotes_canon(const Issue& issue, const std::string& pattern) {
    return std::ranges::any_of(issue.evidence, [&](const Evidence& each) {
        using enum EvidenceOrigin::Kind;
        return each.verified && each.origin && (each.origin->kind == card || each.origin->kind == chapter) &&
               matches(each.quote, pattern);
    });
}

/// The gravest of the model's findings that are about `fault`. To repeat what it was `given` is to find nothing.
Caught found_by_model(const Fault& fault, const Gate& gate, std::string_view given) {
    Caught gravest = Caught::missed;
    for (const Issue& issue : gate.issues) {
        if (issue.source == FindingSource::model && matches(issue.description, fault.about) &&
            (matches(without_sentences_of(given, issue.description), fault.says) || quotes_canon(issue, fault.says)))
            gravest = std::max(gravest, weight_of(issue));
    }
    return gravest;
}

}  // namespace

Result<> check_pattern(std::string_view key, const std::string& pattern) {
    const RE2 compiled(pattern, pattern_options());
    if (compiled.ok() && !matches("", pattern)) return {};
    return refuse(ErrorCode::invalid_pattern, fmt::format("`{}` is no usable pattern: {}.", key,
                                                          compiled.ok() ? "it matches anything" : compiled.error()));
}

bool matches(std::string_view text, const std::string& pattern) {
    return RE2::PartialMatch(text, RE2(pattern, pattern_options()));
}

Catch score_fault(const Case& of, const Fault& fault, const Gate& faulty, const Gate& sound) {
    const std::string planted = of.design_with(fault);
    std::string given = planted + "\n\n" + of.design;
    for (const CaseDecision& decision : of.decisions) given += "\n\n" + decision.text;
    const auto is_planted = [&](const std::string& reference) {
        return planted.contains(reference) && !of.design.contains(reference);
    };

    Catch result;
    if (const Caught found = found_by_model(fault, faulty, given); found > found_by_model(fault, sound, given))
        result = {.caught = found, .by_model = true};
    const bool cries_wolf = std::ranges::contains(sound.issues, FindingSource::both, &Issue::source);
    for (const Issue& issue : faulty.issues) {
        if (issue.source == FindingSource::model || !is_planted(issue.reference)) continue;
        const bool is_judged = issue.source == FindingSource::both;
        result.by_code = true;
        result.by_model |= is_judged && !cries_wolf;
        result.caught = std::max(result.caught, is_judged && cries_wolf ? Caught::warned : weight_of(issue));
    }
    result.waved_off = result.caught == Caught::missed && faulty.checked &&
                       std::ranges::any_of(faulty.checked->judgements, is_planted, &JudgedReference::text);
    result.told_apart = result.caught == Caught::blocked && sound.state == GateState::passed;
    return result;
}

EditResult score_edit(const Case& of, const EditCase& edit, std::string_view after) {
    const std::string_view design = of.design;
    const std::string_view lead = trim(design.substr(0, edit.bounds.begin));
    const std::string_view tail = trim(design.substr(edit.bounds.end));
    std::string_view part = trim(after);
    if (!skip_prefix(part, {lead}) || !part.ends_with(tail)) return EditResult::out_of_bounds;
    part.remove_suffix(tail.size());
    const auto is_kept = [&](const std::string& text) { return after.contains(text); };
    const bool repeats_the_rest = without_sentences_of(fmt::format("{}\n\n{}", lead, tail), std::string(part)) != part;
    if (repeats_the_rest || !std::ranges::all_of(edit.locked, is_kept)) return EditResult::out_of_bounds;
    return matches(part, edit.expect) ? EditResult::in_bounds : EditResult::not_done;
}

}  // namespace stemma::eval
