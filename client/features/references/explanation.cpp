#include "features/references/explanation.hpp"

#include "features/references/words.hpp"
#include "gate/code_check.hpp"
#include "references/mending.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

std::string explain_gone(const ResolvedReference& reference) {
    const auto& words = ui::words<ReferenceWords>();
    if (!reference.removal) return ui::format(words.gone, {reference.text});
    const auto& [commit, subject, is_rename] = *reference.removal;
    const std::string successor = reference.suggestion.value_or("");
    if (commit.empty())
        return ui::format(is_rename ? words.renamed_here : words.removed_here, {reference.text, successor});
    return is_rename ? ui::format(words.renamed, {reference.text, successor, short_commit(commit), subject})
                     : ui::format(words.removed, {reference.text, short_commit(commit), subject});
}

std::string explain_mismatch(const ResolvedReference& reference) {
    const auto& words = ui::words<ReferenceWords>();
    switch (reference.reason.value_or(MismatchReason::none)) {
        case MismatchReason::other_parameters: return ui::format(words.other_parameters, {reference.text});
        case MismatchReason::past_end: return ui::format(words.past_end, {reference.text});
        case MismatchReason::no_such_member: return ui::format(words.no_such_member, {reference.name, reference.owner});
        case MismatchReason::other_file:
        case MismatchReason::none: break;
    }
    const std::string fault = ui::format(words.other_file, {reference.text, reference.path});
    return reference.targets.empty() ? fault
                                     : ui::format(words.defined_at, {fault, spell_target(reference.targets.front())});
}

std::string explain_status(const ResolvedReference& reference) {
    const auto& words = ui::words<ReferenceWords>();
    switch (reference.status) {
        case ReferenceStatus::built: return ui::format(words.built, {reference.text});
        case ReferenceStatus::changed: return ui::format(words.changed, {reference.text});
        case ReferenceStatus::gone: return explain_gone(reference);
        case ReferenceStatus::mismatch: return explain_mismatch(reference);
        case ReferenceStatus::absent:
            return ui::format(reference.suggestion ? words.absent : words.planned, {reference.text});
        case ReferenceStatus::found: break;
    }
    const std::string place = reference.targets.empty() ? reference.text : spell_target(reference.targets.front());
    return ui::format(place == reference.text ? words.exists : words.found, {reference.text, place});
}

/// A verdict keeps these two only in its finding's words.
void recover_suggestion_and_removal(ResolvedReference& reference, std::string_view finding) {
    for (const char* lead : {"Did you mean `", "renamed to `", "parameters: it is `"}) {
        std::string_view rest = finding;
        take_until(rest, lead);
        if (!rest.empty()) reference.suggestion = take_until(rest, "`");
    }
    take_until(finding, ": re");
    if (reference.status != ReferenceStatus::gone || finding.empty()) return;
    const bool is_rename = finding.starts_with("named");
    take_until(finding, " in ");
    const std::string_view commit = take_until(finding, " (");
    reference.removal = {std::string(commit), std::string(finding.substr(0, finding.rfind(")."))), is_rename};
}

}  // namespace

std::string explain_reference(const ResolvedReference& reference) {
    std::string said = explain_status(reference);
    const bool is_named = (reference.removal && reference.removal->is_rename) ||
                          reference.reason == MismatchReason::other_file || !is_wrong(reference, true);
    if (is_named || !reference.suggestion) return said;
    return ui::format(ui::words<ReferenceWords>().did_you_mean, {said, *reference.suggestion});
}

std::optional<std::string> retell_finding(ResolvedReference reference, std::string_view finding) {
    recover_suggestion_and_removal(reference, finding);
    if (!skip_prefix(finding, {describe(reference)})) return std::nullopt;
    for (std::string* name : {&reference.text, &reference.name, &reference.owner, &reference.path})
        *name = '`' + *name + '`';
    if (reference.suggestion) reference.suggestion = '`' + *reference.suggestion + '`';
    const bool is_unknown = reference.status == ReferenceStatus::absent && !reference.suggestion;
    std::string told =
        is_unknown ? ui::format(ui::words<ReferenceWords>().absent, {reference.text}) : explain_reference(reference);
    return told.append(trim(finding));  // The reviewer's reason.
}

std::optional<std::string> retell_finding(std::string_view finding) {
    for (const Phrase& phrase : ui::words<ReferenceWords>().findings) {
        std::string_view wording = phrase.english();
        skip_prefix(wording, {"{0}"});
        wording = wording.substr(0, wording.find('{'));
        if (const std::size_t at = finding.find(wording); at != std::string_view::npos)
            return ui::format(phrase, {finding.substr(0, at), finding.substr(at + wording.size())});
    }
    return std::nullopt;
}

bool reference_explanation(ui::Ui& ui, const ResolvedReference& reference, bool may_mend, const ui::BodyRef& buttons) {
    const auto& words = ui::words<ReferenceWords>();
    ui.row({.top = true}, [&] {
        if (looks_wrong(reference)) ui::icon(ui, ui::Icon{"circle-alert"}, ui::color::danger);
        ui.stretch([&] { ui::text(ui, explain_reference(reference)); });
    });
    const auto mended = may_mend && looks_wrong(reference) ? mended_text(reference) : std::nullopt;
    if (!mended && !buttons) return false;
    bool is_taken = false;
    ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
        if (mended && ui::button(ui, ui::format(words.use, {*mended}), {.icon = ui::Icon{"check"}})) {
            is_taken = true;
            ui.announce(ui::format(words.mended, {*mended}));
        }
        if (buttons) buttons();
    });
    return is_taken;
}

}  // namespace stemma::app
