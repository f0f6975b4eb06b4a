#include "references/status.hpp"

#include <algorithm>

#include "references/words.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

bool differs(const Sighting& base, const Sighting& now) {
    return std::ranges::any_of(base.targets, [&](const ReferenceTarget& target) {
        return !target.hash.empty() && !std::ranges::contains(now.targets, target.hash, &ReferenceTarget::hash);
    });
}

bool is_file(const Sighting& seen) {
    return !seen.targets.empty() && (seen.targets.front().end_line == 0 || !seen.targets.front().hash.empty());
}

std::string first_place(const ResolvedReference& reference) {
    return reference.targets.empty() ? "the project" : spell_target(reference.targets.front());
}

std::string describe_removal(const ResolvedReference& reference) {
    const std::string was =
        reference.was && reference.was->path != reference.path ? " from " + reference.was->path : "";
    if (!reference.removal) return " is gone" + was + '.';
    const auto& [commit, subject, is_rename] = *reference.removal;
    return " is gone" + was + ": " +
           (is_rename ? "renamed to `" + reference.suggestion.value_or("") + '`' : "removed") +
           (commit.empty() ? " by a change that is not committed."
                           : " in " + short_commit(commit) + " (" + subject + ").");
}

std::string describe_mismatch(const ResolvedReference& reference) {
    const std::string place = first_place(reference);
    switch (reference.reason.value_or(MismatchReason::none)) {
        case MismatchReason::other_file: return " is defined at " + place + ", not in " + reference.path + '.';
        case MismatchReason::other_parameters:
            return " has other parameters: it is `" + reference.suggestion.value_or("") + "` at " + place + '.';
        case MismatchReason::past_end: return " cites lines past the end of the file, which is at " + place + '.';
        default: return " is no member of `" + reference.owner + "`, which is defined at " + place + '.';
    }
}

}  // namespace

std::string short_commit(const std::string& commit) {
    constexpr std::size_t digits = 7;
    return std::string(whole_characters(commit, digits));
}

std::string spell_target(const ReferenceTarget& target) {
    return target.end_line == 0 ? target.path : target.path + ':' + std::to_string(target.line);
}

Sighting sighting_in(const ResolvedReference& stored) {
    if (stored.status == ReferenceStatus::gone && stored.was) return {stored.proof, {*stored.was}};
    return {stored.proof, stored.targets, stored.reason.value_or(MismatchReason::none)};
}

bool is_lost(const Sighting& before, const Sighting& now) {
    using enum ReferenceProof;
    switch (now.proof) {
        case none: return before.proof > comment;
        case comment: return before.proof > text;
        case text: return before.proof == definition || (before.proof > text && is_file(before));
        case likely: return before.proof > likely;
        default: return false;
    }
}

ReferenceStatus status_between(const Sighting& base, const Sighting& now) {
    using enum ReferenceStatus;
    if (is_lost(base, now)) return gone;
    if (now.mismatch != MismatchReason::none) return mismatch;
    if (now.proof == ReferenceProof::none) return absent;
    const bool was_only_spoken_of = base.proof <= ReferenceProof::text && now.proof == ReferenceProof::definition;
    if (base.proof == ReferenceProof::none || was_only_spoken_of || base.mismatch == MismatchReason::other_file)
        return built;
    return base.mismatch != MismatchReason::none || differs(base, now) ? changed : found;
}

std::string claim_key(const Reference& reference) {
    return reference.text + '\n' + reference.path + '\n' + std::to_string(reference.first_line) + '-' +
           std::to_string(reference.last_line) + (reference.is_link ? " link" : "");
}

bool is_wrong(const ResolvedReference& reference, bool strict) {
    using enum ReferenceStatus;
    const ReferenceStatus status = reference.status;
    return !reference.is_excused && (status == gone || (strict && (status == mismatch || status == absent)));
}

std::string describe(const ResolvedReference& reference) {
    std::string words = '`' + reference.text + '`';
    switch (reference.status) {
        case ReferenceStatus::found: return words + " is at " + first_place(reference) + '.';
        case ReferenceStatus::built: return words + " has been built, at " + first_place(reference) + '.';
        case ReferenceStatus::changed: return words + " has changed, at " + first_place(reference) + '.';
        case ReferenceStatus::gone: words += describe_removal(reference); break;
        case ReferenceStatus::mismatch: words += describe_mismatch(reference); break;
        case ReferenceStatus::absent: words += " is not in the project."; break;
    }
    const bool is_said = (reference.removal && reference.removal->is_rename) ||
                         (reference.reason && reference.reason != MismatchReason::no_such_member);
    return reference.suggestion && !is_said ? words + " Did you mean `" + *reference.suggestion + "`?" : words;
}

std::optional<std::string> mended_text(const ResolvedReference& reference) {
    if (!reference.suggestion || reference.reason == MismatchReason::other_file) return std::nullopt;
    std::string text = reference.text;
    const bool is_symbol = reference.kind == ReferenceKind::symbol;
    const bool is_signature = reference.reason == MismatchReason::other_parameters;
    if (is_symbol && !is_signature && reference.suggestion->contains('.')) {
        const std::size_t owner = text.find(reference.owner);
        if (owner == std::string::npos) return std::nullopt;
        return text.replace(owner, reference.owner.size(), leading_name(*reference.suggestion));
    }
    const std::string& wrong = is_symbol ? reference.name : reference.path;
    const std::size_t at = is_symbol ? text.substr(0, text.find('(')).rfind(wrong) : text.find(wrong);
    if (at == std::string::npos) return std::nullopt;
    return text.replace(at, is_signature ? std::string::npos : wrong.size(), *reference.suggestion);
}

}  // namespace stemma
